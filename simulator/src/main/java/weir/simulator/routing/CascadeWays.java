package weir.simulator.routing;

import weir.simulator.shapes.HyperX;

/** Row and column in either order, over any link of a bundle. Each hop has a class of its own. */
final class CascadeWays implements MinimalPaths {
    private final HyperX shape;
    private final int bundle;

    CascadeWays(HyperX shape) {
        this.shape = shape;
        bundle = shape.widestBundle();
    }

    @Override
    public int variants() {
        return 2 * bundle;
    }

    @Override
    public int next(int router, int target, int variant) {
        int first = variant & 1;
        boolean differs =
                shape.coordinates().digit(router, first) != shape.coordinates().digit(target, first);
        return shape.towards(router, target, differs ? first : 1 - first, variant >> 1);
    }

    @Override
    public int classes() {
        return 2;
    }

    @Override
    public int mark(int trunk, int target, int previousMark) {
        return previousMark + 1;
    }
}
