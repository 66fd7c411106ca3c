package weir.advisor.check;

import java.util.Comparator;
import java.util.List;
import weir.fabric.routing.Destination;
import weir.fabric.topology.Planes;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/** The routes that tables owe: which switches must reach each destination, and for how many hosts. */
final class HostPairs {
    private final SwitchGraph graph;
    private final Planes planes;
    private final int[] hostPorts;
    private final List<Destination> destinations;

    HostPairs(Topology topology) {
        graph = topology.switches();
        hostPorts = graph.all().map(graph::hostPorts).toArray();
        planes = new Planes(topology);
        // Neighbouring LIDs lie together in every table, so this order keeps the walk within the processor's cache.
        destinations = Destination.allOf(topology).stream()
                .sorted(Comparator.comparingInt(Destination::lid))
                .toList();
    }

    List<Destination> destinations() {
        return destinations;
    }

    /** How many hosts' ports on this switch may send to the destination as one host to another. */
    int senders(int at, Destination to) {
        return !to.isHost() || isInAnotherPlane(at, to) ? 0 : hostPorts[at] - (to.at() == at ? 1 : 0);
    }

    boolean isInAnotherPlane(int at, Destination to) {
        return to.at() != Topology.ABSENT && planes.areApart(graph.node(at), graph.node(to.at()));
    }
}
