package weir.fabric.counters;

import weir.fabric.topology.LinkRate;
import weir.fabric.topology.Topology;

/**
 * The bytes of link time that one count of PortXmitWait stands for, by the table in NVIDIA's ibdiagnet manual. Its two
 * families of chips follow different rules, so no other Tick of PortSamplesControl is guessed at.
 */
public final class WaitUnit {
    private static final int QUANTUM_TICK = 7;
    private static final int SWITCH_IB_TICK = 31;
    private static final int USUAL_LANES = 4;

    private WaitUnit() {}

    /** The unit of a port that reports this Tick, or 0 if unknown. */
    public static int ofTick(int tick, int lanes) {
        return switch (tick) {
            case QUANTUM_TICK -> tick + 1;
            case SWITCH_IB_TICK -> (tick + 1) * lanes;
            default -> 0;
        };
    }

    /** The likely unit of a link whose port reported none: that of its chip, and for any other chip Quantum's. */
    public static int estimate(Topology topology, int link) {
        LinkRate rate = topology.rate(link);
        return ofTick(
                isBeforeQuantum(topology.node(topology.source(link)).deviceId()) ? SWITCH_IB_TICK : QUANTUM_TICK,
                rate.lanes() > 0 ? rate.lanes() : USUAL_LANES);
    }

    private static boolean isBeforeQuantum(int deviceId) {
        return switch (deviceId) {
            case 0xC738, 0xC739, 0xC73A, 0xC73B -> true; // SwitchX
            case 0xCB20, 0xCF08 -> true; // Switch-IB and Switch-IB 2
            case 0x1B02, 0x1B50, 0x1BA0, 0x1BD0, 0x1BD1, 0x1BD2, 0x1BD3, 0x1BD4, 0x1BD5 -> true; // The same from Bull
            default -> false;
        };
    }
}
