package weir.formats.runs;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import weir.fabric.PortId;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.formats.draft.ModelledRun;
import weir.formats.input.WarningLog;
import weir.formats.runs.Samples.Name;
import weir.formats.runs.Samples.Sample;

/**
 * Turns a run's rows into the counters that its ports would have shown, in time linear in the rows but for sorting.
 *
 * <p>A missing row of per-interval values is lost traffic, which a counter cannot express. So each port has a clock of
 * its own that runs only through the intervals it has rows for, and the next figure is not thinned by the gap.
 */
final class RunCounters implements ModelledRun {
    private static final int WAIT_BYTES = 8;
    private static final long CLOCK_EPOCH = 1;

    private final String file;
    private final Map<Name, List<Sample>> byPort;
    private final boolean cumulative;
    private final Samples.Stall stall;
    private final NavigableSet<Long> times = new TreeSet<>();
    private final long usualStep;
    private final long delay;

    RunCounters(String file, Map<Name, List<Sample>> byPort, boolean cumulative, Samples.Stall stall) {
        this.file = file;
        this.byPort = byPort;
        this.stall = stall;
        byPort.values().forEach(rows -> rows.forEach(row -> times.add(row.nanos())));
        this.cumulative = cumulative;
        long[] steps = byPort.values().stream()
                .flatMapToLong(rows -> IntStream.range(1, rows.size())
                        .mapToLong(i -> rows.get(i).nanos() - rows.get(i - 1).nanos()))
                .sorted()
                .toArray();
        usualStep = steps.length > 0 ? steps[(steps.length - 1) / 2] : times.isEmpty() ? 1 : Math.max(1, times.first());
        // Nothing can have been sent by time 0, so rows that say so are dated by the start of their interval.
        boolean datedByStart = !cumulative
                && byPort.values().stream()
                        .anyMatch(
                                rows -> rows.get(0).nanos() == 0 && rows.get(0).bytes() > 0);
        delay = datedByStart ? usualStep : 0;
    }

    @Override
    public List<Sweep> sweeps(FabricState state, WarningLog problems) {
        Topology topology = state.topology();
        ModelPorts ports = new ModelPorts(topology, byPort.keySet().stream().anyMatch(name -> name.port() == 0));
        Map<Long, Readings.Builder> readings = new TreeMap<>();
        Set<PortId> seen = new HashSet<>();
        Set<String> doubts = new LinkedHashSet<>();
        byPort.forEach((name, rows) -> {
            PortId port = ports.find(name);
            int link = topology.link(port);
            if (link == Topology.ABSENT && topology.linkCount() > 0) {
                if (rows.stream().anyMatch(row -> row.bytes() > 0)) {
                    problems.add(
                            file,
                            0,
                            "port " + name.port() + " of " + WarningLog.quote(name.node())
                                    + " has no cable in the topology, and is left out");
                }
            } else if (seen.add(port)) {
                double gbps = link == Topology.ABSENT ? Double.NaN : topology.gbps(link);
                if (link != Topology.ABSENT && Double.isNaN(gbps)) {
                    doubts.add(
                            "links without a rate have no utilization or stall; add a line such as '# rate: 100 Gb/s' to the edge list");
                }
                String which = "port " + name.port() + " of " + WarningLog.quote(name.node());
                if (isPatchy(rows, Sample::stall)) {
                    doubts.add(which + " lacks a stall in some rows, so its stall is unknown");
                }
                if (isPatchy(rows, Sample::marked)) {
                    doubts.add(which + " lacks ecn in some rows, so its share of marked packets is unknown");
                }
                count(new Track(port, gbps, rows, readings), rows, doubts);
            }
        });
        doubts.forEach(doubt -> problems.add(file, 0, doubt));
        List<Sweep> sweeps = new ArrayList<>();
        readings.forEach(
                (nanos, rows) -> sweeps.add(new Sweep(new Slot(nanos, usualStep), state, rows.build(), List.of())));
        return sweeps;
    }

    private static boolean isPatchy(List<Sample> rows, ToDoubleFunction<Sample> column) {
        return !isFull(rows, column) && rows.stream().mapToDouble(column).anyMatch(Double::isFinite);
    }

    private static boolean isFull(List<Sample> rows, ToDoubleFunction<Sample> column) {
        return rows.stream().mapToDouble(column).noneMatch(Double::isNaN);
    }

    private void count(Track track, List<Sample> rows, Set<String> doubts) {
        Sample before = null;
        for (Sample row : rows) {
            long nanos = row.nanos() + delay;
            long span = before == null
                    ? Math.min(nanos, interval(row, Long.MAX_VALUE))
                    : cumulative ? row.nanos() - before.nanos() : interval(row, row.nanos() - before.nanos());
            // Totals count from time 0, which is worth a sweep only if the rows start about there.
            boolean opens = before == null && span > 0 && (!cumulative || span == nanos);
            if (opens) {
                track.record(nanos - span);
            }
            double bytes = row.bytes() - (cumulative && before != null ? before.bytes() : 0);
            double stalled =
                    row.stall() - (cumulative && before != null && stall != Samples.Stall.SHARE ? before.stall() : 0);
            double stalledBytes = switch (stall) {
                case BYTES -> stalled;
                case NANOS -> stalled * track.bytesPerNano;
                case SHARE -> stalled * span * track.bytesPerNano;
            };
            if ((opens || before != null) && Math.max(bytes, stalledBytes) > 1.5 * span * track.bytesPerNano) {
                doubts.add(
                        "some rows hold more bytes or stall than their link has time for; check the rate, and name units in the headings, as in time_us");
            }
            double packets = row.packets() - (cumulative && before != null ? before.packets() : 0);
            double marked = row.marked() - (cumulative && before != null ? before.marked() : 0);
            if (packets >= 0 && marked > packets) {
                doubts.add("some rows hold more in ecn than in packets; ecn counts the packets that a port marked");
            }
            track.advance(span, bytes, stalledBytes, packets, marked);
            track.record(nanos);
            before = row;
        }
    }

    /** The time that a row of per-interval values covers, given the time since its port's last row. */
    private long interval(Sample row, long sinceOwn) {
        Long earlier = times.lower(row.nanos());
        long step = earlier == null ? usualStep : row.nanos() - earlier;
        return Math.min(sinceOwn, step % usualStep == 0 ? usualStep : Math.max(step, usualStep));
    }

    /** One port's running totals. */
    private static final class Track {
        private final PortId port;
        private final double bytesPerNano;
        private final boolean hasStall;
        private final boolean hasPackets;
        private final boolean hasMarks;
        private final Map<Long, Readings.Builder> readings;
        private long clock;
        private double bytes;
        private double stalledBytes;
        private double packets;
        private double markedPackets;

        Track(PortId port, double gbps, List<Sample> rows, Map<Long, Readings.Builder> readings) {
            this.port = port;
            this.bytesPerNano = gbps / Byte.SIZE;
            this.hasStall = isFull(rows, Sample::stall);
            this.hasPackets = isFull(rows, Sample::packets);
            this.hasMarks = isFull(rows, Sample::marked);
            this.readings = readings;
        }

        void advance(long nanos, double sent, double stalled, double sentPackets, double marked) {
            clock += nanos;
            bytes += sent;
            stalledBytes += stalled;
            packets += sentPackets;
            markedPackets += marked;
        }

        void record(long nanos) {
            Readings.Builder out = readings.computeIfAbsent(nanos, first -> new Readings.Builder(1));
            int row = out.add(port, new ReadTime(nanos, clock, CLOCK_EPOCH));
            out.set(row, Counter.XMIT_DATA.extended(), Math.round(bytes / Counter.BYTES_PER_DATA_WORD));
            if (hasPackets) {
                out.set(row, Counter.XMIT_PACKETS.extended(), Math.round(packets));
            }
            if (hasMarks) {
                out.set(row, Counter.MARKED_PACKETS.extended(), Math.round(markedPackets));
            }
            if (hasStall && !Double.isNaN(bytesPerNano)) {
                out.set(row, Counter.XMIT_WAIT.extended(), Math.round(stalledBytes / WAIT_BYTES))
                        .waitBytes(row, WAIT_BYTES);
            }
        }
    }
}
