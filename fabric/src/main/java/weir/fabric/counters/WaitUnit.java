package weir.fabric.counters;

import weir.fabric.topology.Topology;

/**
 * The bytes of link time that one count of PortXmitWait stands for, by the table in NVIDIA's ibdiagnet manual. Its two
 * families of chips follow different rules, so no other Tick of PortSamplesControl is guessed at.
 */
public final class WaitUnit {
    /** Quantum's, which is taken for a chip that is not in the table. */
    public static final int USUAL_BYTES = 8;

    static final int QUANTUM_TICK = 7;
    static final int SWITCH_IB_TICK = 31;

    /** The two counters of a port are not read at the same moment, so their shares may add up to a little over 1. */
    private static final double MOST_BUSY = 1.05;

    private WaitUnit() {}

    /** The unit of a port that reports this Tick, or 0 if unknown. */
    public static int ofTick(int tick, int lanes) {
        return switch (tick) {
            case QUANTUM_TICK -> tick + 1;
            case SWITCH_IB_TICK -> (tick + 1) * lanes;
            default -> 0;
        };
    }

    /** The unit of the chip that a link leaves, by its device id, or 0 if unknown. */
    public static int ofChip(Topology topology, int link) {
        int tick = SwitchChip.tickOf(topology.node(topology.source(link)).deviceId());
        return ofTick(tick, topology.rate(link).lanes());
    }

    /** @param reported the unit that the link's port gave, or 0, in which case the result is an estimate */
    public static int of(Topology topology, int link, int reported) {
        int known = reported > 0 ? reported : ofChip(topology, link);
        return known > 0 ? known : USUAL_BYTES;
    }

    /**
     * A stall whose unit is an estimate, cut to the time in which the link was not sending.
     *
     * @param utilization NaN if unknown
     */
    public static double bounded(double stall, double utilization) {
        double sending = Double.isNaN(utilization) ? 0 : Math.min(1, utilization);
        return stall + sending > MOST_BUSY ? 1 - sending : stall;
    }
}
