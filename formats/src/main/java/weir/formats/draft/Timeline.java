package weir.formats.draft;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.formats.Dating;
import weir.formats.UnusableInputException;
import weir.formats.input.InputFile;
import weir.formats.input.Timestamps;
import weir.formats.input.WarningLog;

/**
 * Gives each pass its time: the one stated in its file, else in the file's name, else in its folder's name, else, if the
 * user says so, the file's modification time. Passes without one can only be, or be part of, a single sweep.
 */
final class Timeline {
    record Entry(Pass pass, long nanos) {}

    private final List<Pass> passes;
    private final List<Entry> dated = new ArrayList<>();
    private final List<Entry> undated = new ArrayList<>();

    Timeline(List<Pass> passes, Dating dating) {
        this.passes = passes;
        Map<String, List<Pass>> byFolder =
                passes.stream().collect(Collectors.groupingBy(pass -> pass.log.file.folder()));
        Map<String, OptionalLong> folderTimes = new HashMap<>();
        List<Pass> rest = new ArrayList<>();
        for (Pass pass : passes) {
            InputFile file = pass.log.file;
            OptionalLong time = pass.statedNanos.isPresent() ? pass.statedNanos : Timestamps.inName(file.baseName());
            if (time.isEmpty()) {
                time = folderTimes.computeIfAbsent(
                        file.folder(), folder -> folderTime(folder, byFolder.getOrDefault(folder, List.of())));
            }
            if (time.isPresent() || dating.fileTimes()) {
                dated.add(new Entry(pass, time.orElse(file.modifiedNanos())));
            } else {
                rest.add(pass);
            }
        }
        dated.sort(Comparator.comparingLong(Entry::nanos));
        long nanos = dated.isEmpty() ? dating.undatedNanos() : dated.get(0).nanos();
        rest.forEach(pass -> undated.add(new Entry(pass, nanos)));
    }

    boolean isUndated() {
        return dated.isEmpty() && !undated.isEmpty();
    }

    /** Oldest first. Those without a time come before all, and those of one time stay in the order read. */
    List<Entry> all() {
        return Stream.concat(undated.stream(), dated.stream()).toList();
    }

    /**
     * Those that can be made into sweeps.
     *
     * @param alone whether there are no sweeps besides these
     * @throws UnusableInputException if there are several sweeps, and none has a time
     */
    List<Entry> forSweeps(boolean alone, WarningLog problems) {
        if (undated.isEmpty() || (alone && !repeats(passes))) {
            return all();
        }
        if (alone && dated.isEmpty()) {
            throw new UnusableInputException("The sweeps have no times, so they give no rates ("
                    + undated.get(0).pass().log.file.name() + " is the first). " + Dating.WAYS);
        }
        for (Entry entry : undated) {
            problems.add(
                    entry.pass().log.file.name(),
                    entry.pass().line(0),
                    "these counters have no time, and are left out. " + Dating.WAYS);
        }
        return dated;
    }

    /** A folder in which a reading repeats is named for the start of a whole run, not for one sweep. */
    private static OptionalLong folderTime(String folder, List<Pass> passes) {
        OptionalLong time = Timestamps.inName(folder.substring(folder.lastIndexOf('/') + 1));
        return time.isEmpty() || repeats(passes) ? OptionalLong.empty() : time;
    }

    private static boolean repeats(List<Pass> passes) {
        Map<PortAddress, BitSet> seen = new HashMap<>();
        for (Pass pass : passes) {
            for (int row = 0; row < pass.rows(); row++) {
                BitSet known = seen.computeIfAbsent(pass.address(row), address -> new BitSet());
                BitSet registers = pass.registers(row);
                if (known.intersects(registers)) {
                    return true;
                }
                known.or(registers);
            }
        }
        return false;
    }
}
