package weir.simulator.routing;

import weir.simulator.shapes.KaryTree;

/** Up by any port to a nearest common ancestor, then down. No path turns upwards again, so none can deadlock. */
record TreeWays(KaryTree tree) implements MinimalPaths {
    @Override
    public int variants() {
        return tree.arity();
    }

    /** The offset keeps a packet with one variant from taking the same port on every level. */
    @Override
    public int next(int router, int target, int variant) {
        return tree.towards(router, target, (variant + router + target) % tree.arity());
    }
}
