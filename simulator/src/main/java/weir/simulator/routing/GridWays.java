package weir.simulator.routing;

import weir.simulator.SimulationException;
import weir.simulator.shapes.Grid;
import weir.simulator.shapes.Radix;

/**
 * Dimension order on a mesh or a torus. On a ring, a packet takes the upper class for the whole dimension if it enters
 * above its target's coordinate. In each direction, one class then never crosses the wrap-around link and the other
 * always does, within half a ring, so neither closes the ring.
 */
record GridWays(Grid grid) implements MinimalPaths {
    private static final int TIE_BITS = 5;

    GridWays {
        if (grid.wraps() && 2 * grid.coordinates().places() > MAX_MARK) {
            throw new SimulationException("a torus may have at most " + MAX_MARK / 2 + " dimensions");
        }
    }

    @Override
    public int variants() {
        return grid.wraps() ? 1 << Math.min(grid.coordinates().places(), TIE_BITS) : 1;
    }

    @Override
    public int next(int router, int target, int variant) {
        int dimension = grid.coordinates().firstDifference(router, target);
        return grid.towards(router, target, dimension, (variant >> (dimension % TIE_BITS) & 1) == 0);
    }

    @Override
    public int classes() {
        return grid.wraps() ? 2 : 1;
    }

    @Override
    public int mark(int trunk, int target, int previousMark) {
        if (!grid.wraps()) {
            return 1;
        }
        int router = grid.network().source(trunk);
        int dimension = grid.coordinates().firstDifference(router, target);
        return ringMark(grid, router, target, dimension, dimension, previousMark);
    }

    /** The mark of a hop in the dimension that a packet takes as its {@code turn}th. */
    static int ringMark(Grid grid, int router, int target, int dimension, int turn, int previousMark) {
        if (previousMark != NO_MARK && (previousMark - 1) / 2 == turn) {
            return previousMark;
        }
        Radix coordinates = grid.coordinates();
        return 2 * turn + (coordinates.digit(router, dimension) > coordinates.digit(target, dimension) ? 2 : 1);
    }

    @Override
    public int laneClass(int mark) {
        return (mark - 1) % 2;
    }
}
