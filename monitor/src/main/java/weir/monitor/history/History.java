package weir.monitor.history;

import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Framer;
import weir.analytics.frame.PeakedFrame;
import weir.analytics.frame.Period;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.monitor.FabricStatus;
import weir.monitor.Interpretation;
import weir.monitor.RefusedException;
import weir.monitor.TimeRange;
import weir.store.SlotSample;
import weir.store.Store;

/**
 * The past of every fabric, as frames made from stored sweeps in the same way as live ones.
 *
 * <p>A period with too many sweeps or port readings is thinned to evenly spaced sweeps, and the others are not read.
 * Counters are cumulative, so means stay right and frames only get longer. Frames of a long period, or of one whose
 * sweeps are gone, come from rollups.
 */
public final class History {
    /** The most sweeps behind one question. */
    public static final int MAX_SWEEPS = 20_000;

    /** About the most port readings behind one question about a whole fabric. */
    public static final long MAX_PORT_READINGS = 50_000_000;

    /** Means and charts of a longer period come from rollups even while its sweeps are kept. */
    private static final Duration LONGEST_RAW = Duration.ofHours(3);

    /** The same for a fabric's frames one by one, whose percentiles are the better the shorter they are. */
    private static final Duration LONGEST_RAW_COURSE = Duration.ofDays(2);

    private static final int CHART_SWEEPS = 500;
    private static final int CHART_NODE_READINGS = 200_000;
    private static final int ROSTER_SWEEPS = 16;

    private final Store store;
    private final StoredSweeps stored;
    private final Interpretation interpretation;
    private final OldestSweeps beginnings;
    private final RolledHistory rolled;

    public History(Store store, Interpretation interpretation) {
        this(store, new StoredSweeps(store), interpretation);
    }

    public History(Store store, StoredSweeps stored, Interpretation interpretation) {
        this.store = store;
        this.stored = stored;
        this.interpretation = interpretation;
        rolled = new RolledHistory(store, interpretation);
        beginnings = new OldestSweeps(store);
    }

    /** How far back the fabric's history reaches. Does not depend on the database being there. */
    public long firstSweepNanos(FabricStatus fabric) {
        return beginnings.of(fabric);
    }

    /**
     * Gives the period's sweeps with their ends, oldest first, starting with the one at or before its start.
     *
     * @param maxSweeps at least 2, since the first and the last are always given
     * @return one sweep was read out of so many
     */
    public long sweeps(FabricId fabric, TimeRange range, int maxSweeps, BiConsumer<Sweep, List<Message.SweepEnd>> out) {
        SlotSample sample = store.slots(fabric, range.fromNanos(), range.toNanos(), maxSweeps, MAX_PORT_READINGS);
        stored.replay(fabric, sample, out);
        return sample.stride();
    }

    /** The same without thinning, however long the period. */
    public void everySweep(FabricId fabric, TimeRange range, BiConsumer<Sweep, List<Message.SweepEnd>> out) {
        stored.replay(
                fabric,
                store.slots(fabric, range.fromNanos(), range.toNanos(), Integer.MAX_VALUE, Long.MAX_VALUE),
                out);
    }

    /** The ends of the last sweep at or before a time, if there is one. */
    public List<Message.SweepEnd> lastEnds(FabricId fabric, long atOrBeforeNanos) {
        return store.latestSweepEnds(fabric, atOrBeforeNanos, 1);
    }

    /**
     * Gives the frames that end in the period, oldest first. A rollup is one frame.
     *
     * @return one sweep was read out of so many
     */
    public long frames(FabricId fabric, TimeRange range, Consumer<Frame> out) {
        return peakedFrames(fabric, range, frame -> out.accept(frame.mean()));
    }

    /** The same with the peaks that rollups have. */
    public long peakedFrames(FabricId fabric, TimeRange range, Consumer<PeakedFrame> out) {
        return frames(fabric, range, LONGEST_RAW_COURSE, out);
    }

    private long frames(FabricId fabric, TimeRange range, Duration longestRaw, Consumer<PeakedFrame> out) {
        Optional<RolledPeriod> plan =
                rolled.plan(fabric, range, longestRaw, minute -> MAX_PORT_READINGS / rolled.links(minute));
        plan.ifPresent(period -> rolled.frames(period, out));
        return rawPart(range, plan)
                .map(raw ->
                        sweeps(fabric, raw, MAX_SWEEPS, framing((sweep, frame) -> out.accept(PeakedFrame.of(frame)))))
                .orElse(1L);
    }

    /** The whole period as one frame. */
    public Frame mean(FabricId fabric, TimeRange range) {
        Period period = new Period();
        frames(fabric, range, LONGEST_RAW, frame -> period.add(frame.mean()));
        return period.mean().orElseThrow(() -> tooFewSweeps(fabric, range));
    }

    /** None if the port had no cable in any frame of the period. */
    public Optional<LinkHistory> link(FabricId fabric, PortId port, TimeRange range) {
        return link(fabric, port, range, MAX_SWEEPS);
    }

    Optional<LinkHistory> link(FabricId fabric, PortId port, TimeRange range, int maxSweeps) {
        Optional<RolledPeriod> plan = rolled.plan(fabric, range, LONGEST_RAW, minute -> Long.MAX_VALUE);
        Period period = new Period();
        List<LinkHistory.Point> points = new ArrayList<>();
        cableFrames(fabric, port::equals, range, plan, maxSweeps, (peaked, start) -> {
            // The chart shows time in which nobody swept, even where the mean bridges it.
            Frame frame = peaked.mean();
            long reached = points.isEmpty()
                    ? frame.startNanos()
                    : points.get(points.size() - 1).endNanos();
            if (start > reached) {
                points.add(LinkHistory.Point.missed(reached, start));
            }
            points.add(LinkHistory.Point.of(peaked, port, start));
            if (frame.topology().linkCount() > 0) {
                period.add(frame);
            }
        });
        return period.mean().map(mean -> new LinkHistory(mean, points, plan.map(RolledPeriod::resolution)));
    }

    /** What these nodes did together, oldest first. Time in which nobody swept has no point. */
    public List<NodeTraffic> traffic(FabricId fabric, Set<Guid> nodes, TimeRange range) {
        int sweeps = Math.max(CHART_SWEEPS / 10, Math.min(CHART_SWEEPS, CHART_NODE_READINGS / (nodes.size() + 1)));
        List<NodeTraffic> points = new ArrayList<>();
        cableFrames(
                fabric,
                port -> nodes.contains(port.guid()),
                range,
                rolled.plan(fabric, range, LONGEST_RAW, minute -> sweeps),
                sweeps,
                (peaked, start) -> points.add(NodeTraffic.of(peaked.mean(), nodes, start)));
        return points;
    }

    /** The error counters at both ends of the cable at a port. */
    public List<ErrorCounts.Count> errors(FabricId fabric, PortId port, TimeRange range) {
        ErrorCounts counts = new ErrorCounts();
        stored.replayCables(fabric, port::equals, sample(fabric, range, CHART_SWEEPS), (sweep, ends) -> {
            Topology cable = sweep.state().topology();
            counts.add(sweep.readings(), end -> cable.link(end) != Topology.ABSENT);
        });
        return counts.all();
    }

    /** From evenly spaced sweeps, so a job that is short beside the period may be missing. */
    public NodesAndJobs roster(FabricStatus fabric, TimeRange range) {
        List<FabricState> states =
                new ArrayList<>(stored.states(fabric.id(), sample(fabric.id(), range, ROSTER_SWEEPS)));
        // The store lags behind the latest sweep.
        if (states.isEmpty() || range.toNanos() >= fabric.slot().startNanos()) {
            states.add(fabric.state());
        }
        return NodesAndJobs.of(states, range);
    }

    /** Gives the frames of the cables at some ports, each with the time from which it is to be drawn. */
    private void cableFrames(
            FabricId fabric,
            Predicate<PortId> wanted,
            TimeRange range,
            Optional<RolledPeriod> plan,
            int maxSweeps,
            ObjLongConsumer<PeakedFrame> out) {
        plan.ifPresent(period -> rolled.cables(
                period, wanted, frame -> out.accept(frame, frame.mean().startNanos())));
        rawPart(range, plan).ifPresent(raw -> {
            SlotSample sample = sample(fabric, raw, maxSweeps);
            stored.replayCables(
                    fabric,
                    wanted,
                    sample,
                    framing((sweep, frame) ->
                            out.accept(PeakedFrame.of(frame), startAfterSilence(sample, sweep, frame))));
        });
    }

    private static Optional<TimeRange> rawPart(TimeRange range, Optional<RolledPeriod> plan) {
        return plan.isPresent() ? plan.get().rest() : Optional.of(range);
    }

    private SlotSample sample(FabricId fabric, TimeRange range, int maxSweeps) {
        return store.slots(fabric, range.fromNanos(), range.toNanos(), maxSweeps, Long.MAX_VALUE);
    }

    /** A frame's start, or that of its last step if nobody swept for most of it. */
    private static long startAfterSilence(SlotSample sample, Sweep sweep, Frame frame) {
        long step = sample.stride() * sweep.slot().lengthNanos();
        long lastStep = frame.endNanos() - step;
        return lastStep - frame.startNanos() > 2 * step ? lastStep : frame.startNanos();
    }

    /** Turns sweeps into the frames that they end. Simulated and real counters are never compared with each other. */
    private BiConsumer<Sweep, List<Message.SweepEnd>> framing(BiConsumer<Sweep, Frame> out) {
        Map<Provenance, Framer> framers = new EnumMap<>(Provenance.class);
        return (sweep, ends) -> framers.computeIfAbsent(FabricStatus.provenanceOf(ends), interpretation::framer)
                .next(sweep)
                .ifPresent(frame -> out.accept(sweep, frame));
    }

    /** The answer to a question about a period that has no frame. */
    public static RefusedException tooFewSweeps(FabricId fabric, TimeRange range) {
        return RefusedException.notFound("Fabric " + fabric + " has fewer than two sweeps from " + range + ".");
    }
}
