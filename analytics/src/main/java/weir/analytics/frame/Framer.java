package weir.analytics.frame;

import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;
import weir.fabric.counters.WaitUnit;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;

/**
 * Turns one fabric's sweeps, given in order, into frames, in time linear in the number of ports.
 *
 * <p>Each port is compared with its own last reading, over its own interval. Uneven timing therefore costs nothing,
 * and the first reading after missed sweeps covers them, since the counters kept counting.
 *
 * <p>The far end of a cable counts the same bytes as they arrive. It stands in for a port that has no figure, provided
 * that the two agreed when both were last read, or that the port has never been read at all.
 */
public final class Framer {
    /** The two ends of a cable are read at different moments, so they agree only roughly. */
    private static final double AGREEMENT = 0.25;

    private final OptionalInt waitBytes;
    private final CounterTrack sent = new CounterTrack(Counter.XMIT_DATA);
    private final CounterTrack received = new CounterTrack(Counter.RCV_DATA);
    private final CounterTrack waited = new CounterTrack(Counter.XMIT_WAIT);
    private final MarkFramer marking = new MarkFramer();
    private final Map<Counter, CounterTrack> impactTracks = new EnumMap<>(Counter.class);
    private boolean[] endsAgree = new boolean[0];
    private boolean[] farEndStoodIn = new boolean[0];
    private Topology topology = Topology.EMPTY;
    private @Nullable Slot lastSlot;

    /** @param waitBytes overrides the wait unit that each port reports */
    public Framer(OptionalInt waitBytes) {
        this.waitBytes = waitBytes;
    }

    /** Whether frames depend on the counter. */
    public static boolean uses(Counter counter) {
        return counter.kind() == Counter.Kind.TRAFFIC
                || counter.kind() == Counter.Kind.IMPACT
                || MarkFramer.makesAFigure(counter);
    }

    /** The unit that overrides the ports' own, if any. */
    public OptionalInt waitBytes() {
        return waitBytes;
    }

    /** The frame that ends with this sweep. The first sweep has none. */
    public Optional<Frame> next(Sweep sweep) {
        adopt(sweep.state().topology());
        Shares utilization = new Shares(topology.linkCount());
        Shares arrivals = new Shares(topology.linkCount());
        Shares stall = new Shares(topology.linkCount());
        BitSet estimated = new BitSet();

        Readings readings = sweep.readings();
        for (int row = 0; row < readings.size(); row++) {
            int link = topology.link(readings.portId(row));
            if (link == Topology.ABSENT) {
                continue;
            }
            double gbps = topology.gbps(link);
            sent.advance(link, readings, row, Counter.BYTES_PER_DATA_WORD, gbps, utilization);
            received.advance(link, readings, row, Counter.BYTES_PER_DATA_WORD, gbps, arrivals);
            estimated.set(link, advanceWait(link, readings, row, stall));
            // A small wait count can be cleared and pass its old value unseen, but the data counter gives it away.
            if (stall.isKnown(link) && utilization.gap(link).orElse(null) == Gap.CLEARED) {
                stall.setGap(link, Gap.CLEARED);
            }
        }
        for (int link = 0; link < topology.linkCount(); link++) {
            consultFarEnd(link, utilization, arrivals);
        }
        estimated.stream().forEach(link -> stall.estimate(link, utilization));

        Map<Counter, Shares> impacts = impacts(readings);
        Marks marks = marking.next(topology, readings);
        Slot before = lastSlot;
        lastSlot = sweep.slot();
        if (before == null) {
            return Optional.empty();
        }
        long end = sweep.slot().startNanos();
        long start = before.startNanos() < end
                ? before.startNanos()
                : end - sweep.slot().lengthNanos();
        return Optional.of(new Frame(sweep.state(), start, end, utilization, stall, marks, impacts));
    }

    private Map<Counter, Shares> impacts(Readings readings) {
        Map<Counter, Shares> impacts = new HashMap<>();
        for (Register register : readings.registers()) {
            if (register.counter().kind() != Counter.Kind.IMPACT) {
                continue;
            }
            CounterTrack track = impactTracks.computeIfAbsent(register.counter(), this::newTrack);
            Shares shares = new Shares(topology.linkCount());
            for (int row = 0; row < readings.size(); row++) {
                int link = topology.link(readings.portId(row));
                if (link != Topology.ABSENT) {
                    track.advance(link, readings, row, Counter.BYTES_PER_DATA_WORD, topology.gbps(link), shares);
                }
            }
            impacts.put(register.counter(), shares);
        }
        return Map.copyOf(impacts);
    }

    private CounterTrack newTrack(Counter counter) {
        CounterTrack track = new CounterTrack(counter);
        track.remap(new LinkMapping(Topology.EMPTY, topology));
        return track;
    }

    /** Returns whether the unit is an estimate. */
    private boolean advanceWait(int link, Readings readings, int row, Shares stall) {
        int given = waitBytes.orElse(readings.waitBytes(row));
        int unit = WaitUnit.of(topology, link, given);
        boolean guessed = given == 0 && WaitUnit.ofChip(topology, link) == 0;
        waited.advance(link, readings, row, unit, guessed ? 1 : unit, topology.gbps(link), stall);
        return given == 0;
    }

    private void consultFarEnd(int link, Shares utilization, Shares arrivals) {
        int far = topology.reverse(link);
        if (!arrivals.isKnown(far)) {
            farEndStoodIn[link] = false;
            return;
        }
        double there = arrivals.unclamped(far);
        if (utilization.isKnown(link) && !farEndStoodIn[link]) {
            double here = utilization.unclamped(link);
            if (here > 0 || there > 0) {
                endsAgree[link] = Math.abs(here - there) <= AGREEMENT * Math.max(here, there);
            }
        } else if (farEndStoodIn[link] || endsAgree[link] || !sent.wasEverRead(link)) {
            // The port's own first figure after that is passed over too: it reaches back over time already counted.
            farEndStoodIn[link] = !utilization.isKnown(link);
            utilization.set(link, there, arrivals.seconds(far));
        }
    }

    private void adopt(Topology next) {
        if (!next.equals(topology)) {
            LinkMapping mapping = new LinkMapping(topology, next);
            List.of(sent, received, waited).forEach(track -> track.remap(mapping));
            impactTracks.values().forEach(track -> track.remap(mapping));
            marking.remap(mapping);
            endsAgree = mapping.carry(endsAgree, new boolean[mapping.size()]);
            farEndStoodIn = mapping.carry(farEndStoodIn, new boolean[mapping.size()]);
        }
        topology = next;
    }
}
