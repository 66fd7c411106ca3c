package weir.simulator.experiment;

import java.util.Arrays;
import weir.simulator.SimulationException;
import weir.simulator.flit.Network;
import weir.simulator.flit.RouterModel;

/** How many cycles a run warms up, and how many it then measures. It drains for at most as long as it measured. */
public record Schedule(int warmUp, int measured) {
    public static final int MAX_CYCLES = 10_000_000;

    /** Enough for a mean latency within about 0.5%. */
    private static final int WANTED_PACKETS = 40_000;

    public Schedule {
        if (warmUp < 0 || warmUp > MAX_CYCLES || measured < SteadyState.BATCHES || measured > MAX_CYCLES) {
            throw new SimulationException("a run warms up for 0 to " + MAX_CYCLES + " cycles and measures for "
                    + SteadyState.BATCHES + " to " + MAX_CYCLES + ", not " + warmUp + " and " + measured);
        }
    }

    /**
     * Warms up for 1,000 to 10,000 cycles, the fewer the more terminals there are to average over, and longer where
     * paths or packets are long. Measures for twice that, or at a low load until enough packets have been seen.
     */
    public static Schedule suited(Network network, RouterModel model, double load, int packetFlits) {
        long bySize = Math.max(1_000, Math.min(10_000, 2_000_000 / network.terminals()));
        long warmUp = Math.min(MAX_CYCLES / 2, Math.max(bySize, settling(network, model, packetFlits)));
        double byPackets = (double) WANTED_PACKETS * packetFlits / (load * network.terminals());
        return new Schedule((int) warmUp, (int) Math.max(2.0 * (double) warmUp, Math.min(byPackets, 500_000)));
    }

    /** The least time in which a lightly loaded network forgets that it began empty: a few crossings or packets. */
    public static long settling(Network network, RouterModel model, int packetFlits) {
        return Math.max(5 * crossing(network, model), 100L * packetFlits);
    }

    /** The longest delay from the first terminal to any router, over paths of fewest hops. */
    private static long crossing(Network network, RouterModel model) {
        long[] delay = new long[network.routers()];
        delay[network.entry(0)] = 2L * (model.latency(network, network.injection(0)) + 1) + model.routerDelay();
        for (int router : network.search(network.entry(0)).order()) {
            for (int port = 0; port < network.degree(router); port++) {
                int trunk = network.trunk(router, port);
                if (delay[network.target(trunk)] == 0) {
                    delay[network.target(trunk)] =
                            delay[router] + model.latency(network, trunk) + 1 + model.routerDelay();
                }
            }
        }
        return Arrays.stream(delay).max().orElseThrow();
    }
}
