package weir.simulator.routing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import weir.simulator.SimulationException;
import weir.simulator.flit.Hop;
import weir.simulator.flit.Network;
import weir.simulator.flit.Routing;
import weir.simulator.flit.Senses;
import weir.simulator.shapes.Grid;
import weir.simulator.shapes.Radix;

/**
 * Randomised source routing over virtual networks, after the Avici router's torus. The source draws a packet's whole
 * path: the order of the dimensions, and the direction wherever both are as short. The lanes are cut into virtual
 * networks, and each destination has one, so a jam at one destination holds up only those that share its network.
 * Within a network, the class rises with each dimension that the packet turns to.
 */
final class SourceRoutes implements Routing {
    private static final int MAX_DIMENSIONS = 6;
    private static final int TIES = 5;
    private static final int ORDER = TIES + MAX_DIMENSIONS;

    private final Grid grid;
    private final Network network;
    private final int lanes;
    private final int classes;
    private final int networks;
    private final List<int[]> orders = new ArrayList<>();

    SourceRoutes(Grid grid, int lanes) {
        this.grid = grid;
        this.network = grid.network();
        this.lanes = lanes;
        classes = classes(grid);
        networks = lanes / classes;
        addOrders(new int[0]);
    }

    /** The lanes of one virtual network. */
    static int classes(Grid grid) {
        if (grid.coordinates().places() > MAX_DIMENSIONS) {
            throw new SimulationException("source routing takes at most " + MAX_DIMENSIONS + " dimensions");
        }
        return grid.coordinates().places() * (grid.wraps() ? 2 : 1);
    }

    private void addOrders(int[] start) {
        if (start.length == grid.coordinates().places()) {
            orders.add(start);
        }
        IntStream.range(0, grid.coordinates().places())
                .filter(dimension -> Arrays.stream(start).noneMatch(taken -> taken == dimension))
                .forEach(dimension -> addOrders(IntStream.concat(Arrays.stream(start), IntStream.of(dimension))
                        .toArray()));
    }

    @Override
    public long route(int router, int destination, int state, Senses senses) {
        int target = network.exit(destination);
        if (router == target) {
            return Hop.inClass(network.ejection(destination), destination % networks, networks, lanes, 1);
        }
        Radix coordinates = grid.coordinates();
        int path = state != FRESH
                ? state & ~MinimalPaths.MAX_MARK
                : senses.random(orders.size()) << ORDER | senses.random(1 << coordinates.places()) << TIES;
        int[] order = orders.get(path >> ORDER);
        int turn = 0;
        while (coordinates.digit(router, order[turn]) == coordinates.digit(target, order[turn])) {
            turn++;
        }
        int dimension = order[turn];
        int trunk = grid.towards(router, target, dimension, (path >> (TIES + dimension) & 1) == 0);
        int mark = grid.wraps()
                ? GridWays.ringMark(grid, router, target, dimension, turn, state & MinimalPaths.MAX_MARK)
                : turn + 1;
        return Hop.inClass(trunk, destination % networks * classes + mark - 1, networks * classes, lanes, path | mark);
    }
}
