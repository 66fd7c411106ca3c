package weir.simulator.routing;

import weir.simulator.SimulationException;
import weir.simulator.flit.Network;

/**
 * All shortest paths of any network whose links run both ways. Routers are ranked by their distance from the terminals,
 * and then by number. Paths that rise and then fall in rank cannot deadlock (up/down routing), so a packet moves to the
 * next class only where it falls and then rises again. A fat tree needs one class. Takes a breadth-first search for each
 * router with terminals.
 */
final class ShortestWays implements MinimalPaths {
    private static final long MAX_PAIRS = 1L << 26;

    private final Network network;
    private final int[] height;
    private final short[][] distanceTo;
    private int variants = 1;
    private int classes = 1;

    ShortestWays(Network network) {
        this.network = network;
        int[] ends = network.exits();
        if ((long) ends.length * network.routers() > MAX_PAIRS) {
            throw new SimulationException("shortest paths are kept for at most " + MAX_PAIRS
                    + " pairs of switches, and " + network.routers() + " switches make more");
        }
        height = network.search(ends).hops();
        distanceTo = new short[network.routers()][];
        for (int target : ends) {
            Network.Search search = network.search(target);
            distanceTo[target] = new short[network.routers()];
            for (int router = 0; router < network.routers(); router++) {
                distanceTo[target][router] = (short) search.hops()[router];
            }
            survey(target, search.order());
        }
        if (2 * classes > MAX_MARK) {
            throw new SimulationException("the shortest paths of this network would need " + classes
                    + " classes of virtual channels, and the limit is " + MAX_MARK / 2);
        }
    }

    /** Finds the most equal choices at one router, and the most valleys on one path, on the way to a target. */
    private void survey(int target, int[] order) {
        int[] afterRising = new int[network.routers()];
        int[] afterFalling = new int[network.routers()];
        for (int router : order) {
            for (int port = 0; port < network.degree(router); port++) {
                int trunk = network.trunk(router, port);
                if (leadsTo(trunk, target)) {
                    int valleys = (rises(trunk) ? afterRising : afterFalling)[network.target(trunk)];
                    afterRising[router] = Math.max(afterRising[router], valleys);
                    afterFalling[router] = Math.max(afterFalling[router], valleys + (rises(trunk) ? 1 : 0));
                }
            }
            variants = Math.max(variants, choices(router, target));
            classes = Math.max(classes, height[router] == 0 ? afterRising[router] + 1 : 1);
        }
    }

    @Override
    public int variants() {
        return variants;
    }

    @Override
    public int next(int router, int target, int variant) {
        int skipped = (variant + router + target) % choices(router, target);
        for (int trunk = network.trunk(router, 0); ; trunk++) {
            if (leadsTo(trunk, target) && skipped-- == 0) {
                return trunk;
            }
        }
    }

    @Override
    public int classes() {
        return classes;
    }

    /** Odd after a rise and even after a fall. */
    @Override
    public int mark(int trunk, int target, int previousMark) {
        boolean wasRising = previousMark % 2 == 1;
        if (previousMark == NO_MARK) {
            return rises(trunk) ? 1 : 2;
        }
        return rises(trunk) == wasRising ? previousMark : previousMark + 1;
    }

    @Override
    public int laneClass(int mark) {
        return (mark - 1) / 2;
    }

    /** A path that is begun afresh above the terminals could have a valley more than any that was surveyed. */
    @Override
    public boolean mayRevise(int trunk, int target) {
        return height[network.target(trunk)] == 0;
    }

    private int choices(int router, int target) {
        int count = 0;
        for (int port = 0; port < network.degree(router); port++) {
            count += leadsTo(network.trunk(router, port), target) ? 1 : 0;
        }
        return count;
    }

    private boolean leadsTo(int trunk, int target) {
        return distanceTo[target][network.target(trunk)] < distanceTo[target][network.source(trunk)];
    }

    private boolean rises(int trunk) {
        int from = network.source(trunk);
        int to = network.target(trunk);
        return height[to] != height[from] ? height[to] > height[from] : to > from;
    }
}
