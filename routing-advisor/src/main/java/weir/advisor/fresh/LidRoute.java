package weir.advisor.fresh;

import weir.fabric.routing.Destination;
import weir.fabric.topology.Topology;

/**
 * The routes to one LID of a destination.
 *
 * @param next by the {@link Tree}'s switch numbers, the link to take, or {@link Topology#ABSENT}
 */
record LidRoute(Destination destination, int lid, int[] next) {}
