package weir.simulator.shapes;

import weir.simulator.flit.Network;

/** A network, with what is known of its structure. Immutable. */
public abstract sealed class Shape permits Grid, HyperX, Dragonfly, KaryTree, Multistage, Cabled {
    private final String name;

    Shape(String name) {
        this.name = name;
    }

    /** As it is written after {@code --network}. */
    public final String name() {
        return name;
    }

    public abstract Network network();

    /** The group of a router that has terminals: a dragonfly's group, a row of a lattice, or else the router alone. */
    public int group(int router) {
        return router;
    }
}
