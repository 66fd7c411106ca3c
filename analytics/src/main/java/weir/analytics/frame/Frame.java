package weir.analytics.frame;

import java.util.Map;
import weir.fabric.Nanos;
import weir.fabric.counters.Counter;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;

/**
 * The whole fabric over one interval, by the link indices of its topology.
 *
 * @param utilization the share of the time that each link was sending
 * @param stall the share of the time that each link had data but no credit
 * @param marks what congestion control did
 * @param impacts the rates of the {@link Counter.Kind#IMPACT} counters, which only a simulation has
 */
public record Frame(
        FabricState state,
        long startNanos,
        long endNanos,
        Shares utilization,
        Shares stall,
        Marks marks,
        Map<Counter, Shares> impacts) {
    public Frame(FabricState state, long startNanos, long endNanos, Shares utilization, Shares stall) {
        this(state, startNanos, endNanos, utilization, stall, Map.of());
    }

    public Frame(
            FabricState state,
            long startNanos,
            long endNanos,
            Shares utilization,
            Shares stall,
            Map<Counter, Shares> impacts) {
        this(state, startNanos, endNanos, utilization, stall, Marks.NONE, impacts);
    }

    /** The slot of a sweep that has no other to be compared with. */
    public static Frame unknown(Sweep sweep) {
        Shares none = new Shares(sweep.state().topology().linkCount());
        return new Frame(
                sweep.state(),
                sweep.slot().startNanos() - sweep.slot().lengthNanos(),
                sweep.slot().startNanos(),
                none,
                none);
    }

    /** See {@link Marks#marked}. */
    public Shares marked() {
        return marks.marked();
    }

    /** See {@link Marks#notified}. */
    public Shares notified() {
        return marks.notified();
    }

    /** See {@link Marks#arrivedMarked}. */
    public Shares arrivedMarked() {
        return marks.arrivedMarked();
    }

    public Topology topology() {
        return state.topology();
    }

    public double seconds() {
        return Nanos.toSeconds(endNanos - startNanos);
    }

    /** What the link carried, or 0 if that is unknown. */
    public double gbpsOrZero(int link) {
        double gbps = utilization.orZero(link) * topology().gbps(link);
        return Double.isNaN(gbps) ? 0 : gbps;
    }
}
