package weir.formats.runs;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;

/** Finds the ports that a simulator's statistics name, in an edge list or in any other topology. */
final class ModelPorts {
    private final Topology topology;
    private final boolean fromZero;
    private final Map<String, Guid> named = new HashMap<>();

    ModelPorts(Topology topology, boolean fromZero) {
        this.topology = topology;
        this.fromZero = fromZero;
        for (Node node : topology.nodes()) {
            // A name that two nodes share leads to neither.
            named.merge(node.displayName().toLowerCase(Locale.ROOT), node.guid(), (first, second) -> new Guid(0));
            named.put(node.guid().toString(), node.guid());
        }
    }

    PortId find(Samples.Name name) {
        Guid ofModel = ModelNetwork.guidOf(name.node());
        // An edge list that gives ports keeps its own numbers as labels, and they decide.
        int shift = topology.node(ofModel).stream()
                .flatMap(node -> node.ports().stream())
                .filter(port -> port.label() != null)
                .findFirst()
                .map(port -> Integer.toString(port.number()).equals(port.label()) ? 0 : 1)
                .orElse(fromZero ? 1 : 0);
        return new PortId(named.getOrDefault(name.node(), ofModel), name.port() + shift);
    }
}
