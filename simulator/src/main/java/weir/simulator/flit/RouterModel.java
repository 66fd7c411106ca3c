package weir.simulator.flit;

import weir.simulator.SimulationException;

/**
 * What every router of a network is like.
 *
 * @param lanes virtual channels on each channel
 * @param bufferFlits in each lane
 * @param speedup steps inside a router for each cycle of its links
 * @param routerDelay cycles that a flit spends in each router on top of the steps
 * @param linkDelay the latency of every channel, or {@link #OWN_DELAYS}
 * @param impactWindow TPR's h: the cycles over which DestC and Port_thr are counted
 */
public record RouterModel(
        int lanes,
        int bufferFlits,
        Switching switching,
        int speedup,
        int routerDelay,
        int linkDelay,
        int impactWindow) {
    /** Each channel keeps the latency that its network gave it. */
    public static final int OWN_DELAYS = 0;

    public static final int MAX_BUFFER_FLITS = 1 << 16;

    /** The router that is checked against BookSim. */
    public static final RouterModel REFERENCE = new RouterModel(4, 32, Switching.WORMHOLE, 4, 0, OWN_DELAYS, 50);

    public RouterModel {
        check("the number of virtual channels", lanes, 1, Hop.MAX_LANES);
        check("the flits in a buffer", bufferFlits, 1, MAX_BUFFER_FLITS);
        check("the speedup", speedup, 1, 16);
        check("the router delay", routerDelay, 0, Network.MAX_LATENCY);
        check("the link delay", linkDelay, OWN_DELAYS, Network.MAX_LATENCY);
        check("TPR's window", impactWindow, 1, 10_000);
    }

    private static void check(String what, int value, int least, int most) {
        if (value < least || value > most) {
            throw new SimulationException(what + " must be " + least + " to " + most + ", not " + value);
        }
    }

    public RouterModel withBuffers(int otherLanes, int otherFlits) {
        return new RouterModel(otherLanes, otherFlits, switching, speedup, routerDelay, linkDelay, impactWindow);
    }

    public int latency(Network network, int channel) {
        return linkDelay == OWN_DELAYS ? network.latency(channel) : linkDelay;
    }

    /** Refuses a packet that these routers could never forward. */
    public void checkPacket(int flits) {
        check("the flits in a packet", flits, 1, Packet.MAX_FLITS);
        if (switching.buffersWholePackets() && flits > bufferFlits) {
            throw new SimulationException("this switching keeps a whole packet in one buffer, and a packet of " + flits
                    + " flits does not fit in " + bufferFlits);
        }
    }
}
