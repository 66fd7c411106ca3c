package weir.simulator.flit;

/**
 * Chooses a packet's way, one router at a time. A routing keeps nothing of its own: what it remembers of a packet
 * travels in the packet, and all chance and all knowledge of load come through {@link Senses}. So one instance serves
 * any number of runs at once, and its channel dependence graph can be had by trying every answer of the senses.
 */
public interface Routing {
    /** The state of a packet at its first router. A routing never hands it on. */
    int FRESH = 0;

    /**
     * @param destination a terminal
     * @param state {@link #FRESH}, or what this routing gave the packet at the router before
     * @return a {@link Hop} over a channel that leaves the router
     */
    long route(int router, int destination, int state, Senses senses);

    /** Whether it asks for TPR's impacts, which take time to keep. */
    default boolean usesImpacts() {
        return false;
    }

    /** Whether it asks for {@link Senses#pastQueue}, and if so how many cycles old that is; otherwise 0. */
    default int newsDelay() {
        return 0;
    }

    /** Whether a terminal draws a packet's lane at random, and waits if it is full, instead of taking one with room. */
    default boolean injectsAtRandom() {
        return false;
    }
}
