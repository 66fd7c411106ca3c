package weir.simulator.flow;

import weir.fabric.routing.Forwarding;
import weir.fabric.routing.Route;
import weir.fabric.routing.TableForwarding;
import weir.fabric.topology.Topology;

/**
 * Traffic from one adapter to another. Each is named by the link that leaves it.
 *
 * @param share the part of the sending adapter's traffic for this job
 */
public record Flow(int fromUplink, int toUplink, double share) {
    /** @throws IllegalArgumentException if the flow does not arrive, or meets a switch whose table has no entry for it */
    Route route(Forwarding forwarding) {
        Topology topology = forwarding.topology();
        int at = topology.target(fromUplink);
        Route route = forwarding.between(at, toUplink);
        boolean guessed = false;
        for (int link : route.links()) {
            guessed = forwarding instanceof TableForwarding tables && !tables.hasEntry(at, toUplink);
            if (guessed) {
                break;
            }
            at = topology.target(link);
        }
        if (guessed || !route.isDelivered()) {
            throw new IllegalArgumentException("no route from "
                    + topology.node(topology.source(fromUplink)).displayName() + " to "
                    + topology.node(topology.source(toUplink)).displayName() + ": "
                    + (route.outcome() == Route.Outcome.LOOPING
                            ? "the tables loop"
                            : topology.node(at).displayName() + " drops the traffic"));
        }
        return route;
    }
}
