package weir.advisor.fresh;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import weir.advisor.AdviceException;
import weir.fabric.Lid;
import weir.fabric.Names;
import weir.fabric.PortId;
import weir.fabric.routing.Destination;
import weir.fabric.topology.Node;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/** Refuses a fabric in which some ports can have no routes. */
final class Routability {
    private static final int MOST_NAMED = 8;

    private Routability() {}

    static void requireOwnLids(Topology topology, List<Destination> destinations) {
        List<String> withoutLid = destinations.stream()
                .filter(to -> to.lids() == 0)
                .map(to -> name(topology, to.port()))
                .toList();
        if (!withoutLid.isEmpty()) {
            throw new AdviceException("these ports have no LID: " + Names.some(withoutLid, MOST_NAMED)
                    + ". Let a subnet manager run, then read the topology again");
        }
        List<String> clashing = destinations.stream()
                .flatMap(to -> IntStream.range(to.lid(), to.endLid())
                        .mapToObj(lid -> topology.owner(new Lid(lid)).orElseThrow())
                        .filter(owner -> !owner.equals(to.port()))
                        .map(owner -> name(topology, owner) + " and " + name(topology, to.port())))
                .distinct()
                .toList();
        if (!clashing.isEmpty()) {
            throw new AdviceException("these ports share a LID: " + Names.some(clashing, MOST_NAMED));
        }
    }

    static void requireOnePiece(Topology topology) {
        SwitchGraph graph = topology.switches();
        if (graph.size() == 0) {
            throw new AdviceException("the topology has no switch, so there are no tables to make");
        }
        BitSet main = new BitSet();
        for (int at : graph.parts(SwitchGraph.Edges.ALL).get(0)) {
            main.set(graph.node(at));
            topology.links(graph.node(at)).map(topology::target).forEach(main::set);
        }
        List<String> apart = IntStream.range(0, topology.nodeCount())
                .filter(node -> !main.get(node))
                .mapToObj(topology::node)
                .sorted(Comparator.comparing(node -> !node.isSwitch()))
                .map(Routability::name)
                .toList();
        if (!apart.isEmpty()) {
            throw new AdviceException(
                    "the fabric is split: no path leads from its largest part to " + Names.some(apart, MOST_NAMED));
        }
    }

    private static String name(Topology topology, PortId port) {
        return name(topology.node(port.guid()).orElseThrow()) + " port " + port.port();
    }

    private static String name(Node node) {
        return node.displayName() + " (" + node.guid() + ")";
    }
}
