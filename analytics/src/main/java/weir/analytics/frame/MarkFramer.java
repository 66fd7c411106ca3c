package weir.analytics.frame;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;
import weir.fabric.counters.WaitUnit;
import weir.fabric.topology.Topology;

/**
 * The part of {@link Framer} that makes {@link Marks}. It costs nothing until a sweep has a counter for them.
 *
 * <p>InfiniBand counts no marks, but the time in which a port was congested. What the port could send in that time
 * bounds what it marked. No source gives that counter's unit, so it is taken for the port's own tick, as of PortXmitWait.
 */
final class MarkFramer {
    /** Where packets are not counted they are taken as full ones, so the share is an estimate, and a high one. */
    private static final double WORDS_PER_PACKET = 4096.0 / Counter.BYTES_PER_DATA_WORD;

    /** The two counters are not read at the same moment, so one may run somewhat ahead. */
    private static final double MAX_PLAUSIBLE_SHARE = 2;

    /** Each figure's counters. The first that a port has stands. */
    private static final List<Counter> MARKED = List.of(Counter.MARKED_PACKETS, Counter.XMIT_TIME_CONGESTED);

    private static final List<Counter> NOTIFIED = List.of(Counter.NOTIFICATIONS_HANDLED, Counter.RCV_BECN);
    private static final List<Counter> ARRIVED = List.of(Counter.RCV_MARKED_PACKETS, Counter.RCV_FECN);

    private final Map<Counter, Ratio> ratios = new EnumMap<>(Counter.class);

    static boolean makesAFigure(Counter counter) {
        return MARKED.contains(counter) || NOTIFIED.contains(counter) || ARRIVED.contains(counter);
    }

    void remap(LinkMapping mapping) {
        ratios.values().forEach(ratio -> ratio.remap(mapping));
    }

    Marks next(Topology topology, Readings readings) {
        for (Register register : readings.registers()) {
            if (makesAFigure(register.counter())) {
                ratios.computeIfAbsent(register.counter(), counter -> new Ratio(counter, topology));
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
        boolean ofFarEnd = counters.equals(ARRIVED);
        // A switch only passes notifications on.
        boolean ofAdapters = counters.equals(NOTIFIED);
        Shares out = new Shares(topology.linkCount());
        Shares scratch = new Shares(topology.linkCount());
        for (int row = 0; row < readings.size(); row++) {
            int link = topology.link(readings.portId(row));
            if (link == Topology.ABSENT) {
                continue;
            }
            int described = ofFarEnd ? topology.reverse(link) : link;
            out.setGap(described, Gap.UNSUPPORTED);
            if (ofAdapters && topology.isSwitch(topology.source(link))) {
                continue;
            }
            for (Ratio ratio : seen) {
                if (ratio.events.isIn(readings, row)) {
                    ratio.advance(link, readings, row, ratio.packetsPerCount(topology, link, readings, row), scratch);
                    out.copy(described, scratch, link);
                    break;
                } else if (ratio.events.wasEverRead(link)) {
                    out.setGap(described, Gap.MISSED);
                    break;
                }
            }
        }
        return out;
    }

    /** A counter with those of the packets that it is a share of. They advance together, so they cover one time. */
    private static final class Ratio {
        private final boolean countsTime;
        private final CounterTrack events;
        private final CounterTrack packets;
        private final CounterTrack words;

        Ratio(Counter counter, Topology topology) {
            boolean arriving = ARRIVED.contains(counter);
            countsTime = counter == Counter.XMIT_TIME_CONGESTED;
            events = new CounterTrack(counter);
            packets = new CounterTrack(arriving ? Counter.RCV_PACKETS : Counter.XMIT_PACKETS);
            words = new CounterTrack(arriving ? Counter.RCV_DATA : Counter.XMIT_DATA);
            remap(new LinkMapping(Topology.EMPTY, topology));
        }

        void remap(LinkMapping mapping) {
            List.of(events, packets, words).forEach(track -> track.remap(mapping));
        }

        double packetsPerCount(Topology topology, int link, Readings readings, int row) {
            return countsTime
                    ? WaitUnit.of(topology, link, readings.waitBytes(row))
                            / (WORDS_PER_PACKET * Counter.BYTES_PER_DATA_WORD)
                    : 1;
        }

        void advance(int link, Readings readings, int row, double packetsPerCount, Shares out) {
            boolean counted = !countsTime && (packets.isIn(readings, row) || packets.wasEverRead(link));
            (counted ? packets : words).advancePerSecond(link, readings, row, out);
            double packetRate = out.asCounted(link) / (counted ? 1 : WORDS_PER_PACKET);
            Gap packetGap = out.gap(link).orElse(null);
            events.advancePerSecond(link, readings, row, out);
            double eventRate = out.asCounted(link) * packetsPerCount;
            Gap gap = out.gap(link).orElse(packetGap);
            if (gap != null) {
                out.setGap(link, gap);
            } else if (counted && eventRate > MAX_PLAUSIBLE_SHARE * packetRate) {
                out.setGap(link, Gap.IMPLAUSIBLE);
            } else {
                double share = packetRate > 0 ? eventRate / packetRate : 0;
                double seconds = out.seconds(link);
                out.setOfPackets(link, counted ? share : Math.min(1, share), packetRate * seconds, seconds, !counted);
            }
        }
    }
}
