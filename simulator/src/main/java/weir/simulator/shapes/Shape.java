package weir.simulator.shapes;

import weir.simulator.flit.Network;

/** A network, with what is known of its structure. Immutable. */
public sealed interface Shape permits Grid, HyperX, Dragonfly, KaryTree, Multistage, Cabled {
    /** As it is written after {@code --network}. */
    String name();

    Network network();

    /** The group of a router that has terminals: a dragonfly's group, a row of a lattice, or else the router alone. */
    default int group(int router) {
        return router;
    }
}
