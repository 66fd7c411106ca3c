package weir.monitor;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Framer;
import weir.analytics.frame.Period;
import weir.fabric.FabricId;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Sweep;
import weir.store.SlotSample;
import weir.store.Store;

/**
 * The past of every fabric, as frames made from stored sweeps in the same way as live ones.
 *
 * <p>A period with too many sweeps or port readings is thinned to evenly spaced sweeps, and the others are not read.
 * Counters are cumulative, so means stay right and frames only get longer.
 */
public final class History {
    /** The most sweeps behind one question. */
    public static final int MAX_SWEEPS = 20_000;

    /** About the most port readings behind one question about a whole fabric. */
    public static final long MAX_PORT_READINGS = 50_000_000;

    private final Store store;
    private final StoredSweeps stored;
    private final Interpretation interpretation;
    private final Beginnings beginnings;

    History(Store store, StoredSweeps stored, Interpretation interpretation) {
        this.store = store;
        this.stored = stored;
        this.interpretation = interpretation;
        beginnings = new Beginnings(store);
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
     * Gives the frames that end in the period, oldest first.
     *
     * @return one sweep was read out of so many
     */
    public long frames(FabricId fabric, TimeRange range, Consumer<Frame> out) {
        return sweeps(fabric, range, MAX_SWEEPS, framing((sweep, frame) -> out.accept(frame)));
    }

    /** The whole period as one frame. */
    public Frame mean(FabricId fabric, TimeRange range) {
        Period period = new Period();
        frames(fabric, range, period::add);
        return period.mean().orElseThrow(() -> tooFewSweeps(fabric, range));
    }

    /** None if the port had no cable in any frame of the period. */
    public Optional<LinkHistory> link(FabricId fabric, PortId port, TimeRange range) {
        return link(fabric, port, range, MAX_SWEEPS);
    }

    Optional<LinkHistory> link(FabricId fabric, PortId port, TimeRange range, int maxSweeps) {
        SlotSample sample = store.slots(fabric, range.fromNanos(), range.toNanos(), maxSweeps, Long.MAX_VALUE);
        Period period = new Period();
        List<LinkHistory.Point> points = new ArrayList<>();
        stored.replayCable(fabric, port, sample, framing((sweep, frame) -> {
            // The mean bridges time in which nobody swept, but the chart shows that nobody did.
            long step = sample.stride() * sweep.slot().lengthNanos();
            long lastStep = frame.endNanos() - step;
            boolean afterSilence = lastStep - frame.startNanos() > 2 * step;
            if (afterSilence) {
                points.add(LinkHistory.Point.missed(frame.startNanos(), lastStep));
            }
            points.add(LinkHistory.Point.of(frame, port, afterSilence ? lastStep : frame.startNanos()));
            if (frame.topology().linkCount() > 0) {
                period.add(frame);
            }
        }));
        return period.mean().map(mean -> new LinkHistory(mean, points));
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
