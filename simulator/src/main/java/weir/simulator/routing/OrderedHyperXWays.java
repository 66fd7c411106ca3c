package weir.simulator.routing;

import weir.simulator.shapes.HyperX;
import weir.simulator.shapes.Radix;

/** One hop in each dimension, the lowest first. The order alone prevents deadlock. */
final class OrderedHyperXWays implements MinimalPaths {
    private final HyperX shape;
    private final int bundle;

    OrderedHyperXWays(HyperX shape) {
        this.shape = shape;
        bundle = shape.widestBundle();
    }

    @Override
    public int variants() {
        return bundle;
    }

    @Override
    public int next(int router, int target, int variant) {
        return shape.towards(router, target, shape.coordinates().firstDifference(router, target), variant);
    }

    /** A dimension that the packet need not cross is not worth a detour. */
    @Override
    public int narrowDetour(int drawn, int source, int target) {
        Radix coordinates = shape.coordinates();
        int via = drawn;
        for (int dimension = 0; dimension < coordinates.places(); dimension++) {
            if (coordinates.digit(source, dimension) == coordinates.digit(target, dimension)) {
                via = coordinates.withDigit(via, dimension, coordinates.digit(source, dimension));
            }
        }
        return via;
    }

    @Override
    public boolean cutsDetoursShort() {
        return true;
    }
}
