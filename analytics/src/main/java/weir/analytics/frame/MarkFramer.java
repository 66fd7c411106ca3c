package weir.analytics.frame;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;
import weir.fabric.topology.Topology;

/** The part of {@link Framer} that makes {@link Marks}. It costs nothing until a sweep has a counter for them. */
final class MarkFramer {
    /** Where packets are not counted they are taken as full ones, so the share is an estimate, and a low one. */
    private static final double WORDS_PER_PACKET = 4096.0 / Counter.BYTES_PER_DATA_WORD;

    /** The two counters are not read at the same moment, so one may run somewhat ahead. */
    private static final double MAX_PLAUSIBLE_SHARE = 2;

    /** Each figure's counters. The first that a port has stands. */
    private static final List<Counter> MARKED = List.of(Counter.MARKED_PACKETS);

    private static final List<Counter> NOTIFIED = List.of(Counter.NOTIFICATIONS_HANDLED, Counter.RCV_BECN);
    private static final List<Counter> ARRIVED = List.of(Counter.RCV_MARKED_PACKETS, Counter.RCV_FECN);

    private final Map<Counter, Ratio> ratios = new EnumMap<>(Counter.class);

    void remap(LinkMapping mapping) {
        ratios.values().forEach(ratio -> ratio.remap(mapping));
    }

    Marks next(Topology topology, Readings readings) {
        for (Register register : readings.registers()) {
            Counter counter = register.counter();
            if (MARKED.contains(counter) || NOTIFIED.contains(counter) || ARRIVED.contains(counter)) {
                ratios.computeIfAbsent(counter, first -> new Ratio(counter, topology));
            }
        }
        return new Marks(
                figure(MARKED, topology, readings),
                figure(NOTIFIED, topology, readings),
                figure(ARRIVED, topology, readings));
    }

    private Shares figure(List<Counter> counters, Topology topology, Readings readings) {
        List<Ratio> seen =
                counters.stream().filter(ratios::containsKey).map(ratios::get).toList();
        if (seen.isEmpty()) {
            return Shares.NONE;
        }
        Shares out = new Shares(topology.linkCount());
        Shares scratch = new Shares(topology.linkCount());
        for (int row = 0; row < readings.size(); row++) {
            int link = topology.link(readings.portId(row));
            if (link == Topology.ABSENT) {
                continue;
            }
            int described = counters.equals(ARRIVED) ? topology.reverse(link) : link;
            out.setGap(described, Gap.UNSUPPORTED);
            // A switch only passes notifications on.
            if (counters.equals(NOTIFIED) && topology.isSwitch(topology.source(link))) {
                continue;
            }
            for (Ratio ratio : seen) {
                if (ratio.events.isIn(readings, row)) {
                    ratio.advance(link, readings, row, scratch, out, described);
                    break;
                } else if (ratio.events.wasEverRead(link)) {
                    out.setGap(described, Gap.MISSED);
                }
            }
        }
        return out;
    }

    /** A counter with those of the packets that it is a share of. They advance together, so they cover one time. */
    private static final class Ratio {
        private final CounterTrack events;
        private final CounterTrack packets;
        private final CounterTrack words;

        Ratio(Counter counter, Topology topology) {
            boolean arriving = ARRIVED.contains(counter);
            events = new CounterTrack(counter);
            packets = new CounterTrack(arriving ? Counter.RCV_PACKETS : Counter.XMIT_PACKETS);
            words = new CounterTrack(arriving ? Counter.RCV_DATA : Counter.XMIT_DATA);
            remap(new LinkMapping(Topology.EMPTY, topology));
        }

        void remap(LinkMapping mapping) {
            List.of(events, packets, words).forEach(track -> track.remap(mapping));
        }

        void advance(int link, Readings readings, int row, Shares scratch, Shares out, int described) {
            boolean counted = packets.isIn(readings, row) || packets.wasEverRead(link);
            (counted ? packets : words).advancePerSecond(link, readings, row, scratch);
            double packetRate = scratch.asCounted(link) / (counted ? 1 : WORDS_PER_PACKET);
            Gap packetGap = scratch.gap(link).orElse(null);
            events.advancePerSecond(link, readings, row, scratch);
            double eventRate = scratch.asCounted(link);
            Gap gap = scratch.gap(link).orElse(packetGap);
            if (gap != null) {
                out.setGap(described, gap);
            } else if (counted && eventRate > MAX_PLAUSIBLE_SHARE * packetRate) {
                out.setGap(described, Gap.IMPLAUSIBLE);
            } else {
                double ofRate = counted ? packetRate : Math.max(packetRate, eventRate);
                double seconds = scratch.seconds(link);
                out.setOfPackets(described, ofRate > 0 ? eventRate / ofRate : 0, ofRate * seconds, seconds, !counted);
            }
        }
    }
}
