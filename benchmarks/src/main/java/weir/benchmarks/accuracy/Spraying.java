package weir.benchmarks.accuracy;

import java.util.stream.IntStream;
import weir.simulator.flit.Hop;
import weir.simulator.flit.Network;
import weir.simulator.flit.Routing;
import weir.simulator.flit.Senses;

/**
 * Stands in for adaptive routing on a fat tree: a switch deals the packets for each destination to its shortest paths in
 * turn. Choosing at random would not do, since chance alone then slows the jobs of a sound fabric by a third. Unlike
 * other routings it keeps state, and so serves one run.
 */
final class Spraying implements Routing {
    private static final int UNDER_WAY = FRESH + 1;

    private final Network network;
    private final int[][] hopsTo;
    private final int[][] turns;

    Spraying(Network network) {
        this.network = network;
        hopsTo = IntStream.range(0, network.routers())
                .mapToObj(router -> network.search(router).hops())
                .toArray(int[][]::new);
        turns = new int[network.routers()][network.terminals()];
    }

    @Override
    public long route(int router, int destination, int state, Senses senses) {
        int[] hops = hopsTo[network.exit(destination)];
        if (hops[router] == 0) {
            return Hop.of(network.ejection(destination), 0, 1, UNDER_WAY);
        }
        int trunk;
        do {
            trunk = network.trunk(router, (destination + turns[router][destination]++) % network.degree(router));
        } while (hops[network.target(trunk)] >= hops[router]);
        return Hop.of(trunk, 0, 1, UNDER_WAY);
    }
}
