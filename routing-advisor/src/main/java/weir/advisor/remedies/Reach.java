package weir.advisor.remedies;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import weir.fabric.topology.Node;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/** Which hosts' adapters can still talk. Of a fabric in pieces, the piece with the most of them counts as the fabric. */
final class Reach {
    private Reach() {}

    /** The adapters that are in the fabric with the full cables, and not with the reduced ones. */
    static List<Node> cutOff(Topology full, Topology reduced) {
        Set<Node> kept = new HashSet<>(connected(reduced));
        return connected(full).stream().filter(node -> !kept.contains(node)).toList();
    }

    private static List<Node> connected(Topology topology) {
        SwitchGraph graph = topology.switches();
        return graph.parts(SwitchGraph.Edges.ALL).stream()
                .map(part -> Arrays.stream(part)
                        .flatMap(at -> Arrays.stream(graph.hostLinks(at)))
                        .map(topology::target)
                        .distinct()
                        .mapToObj(topology::node)
                        .toList())
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of());
    }
}
