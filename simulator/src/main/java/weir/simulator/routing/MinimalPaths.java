package weir.simulator.routing;

/**
 * A network's minimal paths, with lane classes under which they cannot deadlock. A <em>variant</em> picks one of several
 * equal paths. A <em>mark</em>, from 1 to {@link #MAX_MARK}, is what a packet must remember of its last hop to know the
 * class of the next; it is {@link #NO_MARK} before the first.
 */
interface MinimalPaths {
    int NO_MARK = 0;
    int MAX_MARK = 31;

    default int variants() {
        return 1;
    }

    /** A trunk on a minimal path between two different routers. */
    int next(int router, int target, int variant);

    default int classes() {
        return 1;
    }

    default int mark(int trunk, int target, int previousMark) {
        return 1;
    }

    default int laneClass(int mark) {
        return mark - 1;
    }

    /** An intermediate router for an adaptive routing, given one drawn from all that have terminals. */
    default int narrowDetour(int drawn, int source, int target) {
        return drawn;
    }

    /** Whether a packet that was sent on a detour blindly leaves it on touching its destination. */
    default boolean cutsDetoursShort() {
        return false;
    }

    /** Whether progressive routing decides again after this first hop. */
    default boolean mayRevise(int trunk, int target) {
        return true;
    }

    /** Whether a packet enters on a random lane and leaves in its last class, where others may use any lane. */
    default boolean fixesTerminalLanes() {
        return false;
    }
}
