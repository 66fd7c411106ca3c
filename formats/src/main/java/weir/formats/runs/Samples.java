package weir.formats.runs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weir.formats.draft.ModelledRun;
import weir.formats.draft.Room;
import weir.formats.input.WarningLog;

/** The rows of one run by port, and what its files say or its values show of their meaning. */
final class Samples {
    /** The last three are NaN if unknown. */
    record Sample(long nanos, double bytes, double stall, double packets, double marked) {}

    /** A port as the simulator names it. */
    record Name(String node, int port) {}

    /** What a stall is given in. */
    enum Stall {
        NANOS,
        BYTES,
        SHARE
    }

    private final String file;
    private final Room room;
    private final Set<Long> times = new HashSet<>();
    private final Map<Name, List<Sample>> byPort = new LinkedHashMap<>();
    private @Nullable Boolean cumulative;
    private Stall stall = Stall.NANOS;
    private double unstatedUnit = Double.NaN;

    Samples(String file, Room room) {
        this.room = room;
        this.file = file;
    }

    void add(String node, int port, Sample sample) {
        if (times.add(sample.nanos())) {
            room.take(Room.Item.SWEEP);
        }
        byPort.computeIfAbsent(new Name(node.toLowerCase(Locale.ROOT), port), name -> {
                    room.take(Room.Item.COUNTED_PORT);
                    return new ArrayList<>();
                })
                .add(sample);
    }

    void cumulative(boolean stated) {
        cumulative = stated;
    }

    void stallIs(Stall stated) {
        stall = stated;
    }

    /** The heading names no unit, and stalls have been multiplied by that of the time. */
    void stallMayBeShare(double nanosPerUnit) {
        unstatedUnit = nanosPerUnit;
    }

    /** Orders the rows, and decides what was not stated. */
    ModelledRun settle(WarningLog problems) {
        byPort.replaceAll((name, rows) -> {
            Map<Long, Sample> byTime = new TreeMap<>();
            for (Sample row : rows) {
                if (byTime.putIfAbsent(row.nanos(), row) != null) {
                    problems.add(
                            file,
                            0,
                            "port " + name.port() + " of " + WarningLog.quote(name.node()) + " has two rows at "
                                    + row.nanos() + " ns; keeping the first");
                }
            }
            return List.copyOf(byTime.values());
        });
        double[] stalls = byPort.values().stream()
                .flatMap(List::stream)
                .mapToDouble(row -> row.stall() / unstatedUnit)
                .filter(value -> value > 0)
                .toArray();
        // In seconds, a stalled time below 1 is as likely as a share.
        boolean shares = unstatedUnit == 1
                && Arrays.stream(stalls).allMatch(value -> value <= 1)
                && Arrays.stream(stalls).anyMatch(value -> value < 1);
        return new RunCounters(
                file,
                byPort,
                cumulative != null ? cumulative : looksCumulative(problems),
                shares ? Stall.SHARE : stall);
    }

    /** Totals never fall, and somewhere they rise. */
    private boolean looksCumulative(WarningLog problems) {
        boolean rises = false;
        boolean doubtful = byPort.values().stream().allMatch(rows -> rows.size() < 3);
        for (List<Sample> rows : byPort.values()) {
            for (int i = 1; i < rows.size(); i++) {
                double step = rows.get(i).bytes() - rows.get(i - 1).bytes();
                if (step < 0) {
                    return false;
                }
                rises |= step > 0;
                doubtful |= step == 0 && rows.get(i).bytes() > 0;
            }
        }
        if (rises && doubtful) {
            problems.add(
                    file,
                    0,
                    "no port's bytes ever fall, so they are read as totals; add the line '# values: cumulative' or '# values: per interval'");
        }
        return rises;
    }
}
