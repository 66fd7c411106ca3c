package weir.json.topology;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.Frame;
import weir.fabric.topology.Topology;

/**
 * A node with its cables and their loads.
 *
 * @param portCount how many ports it declares
 */
public record NodePortsJson(NodeJson node, @Nullable Integer portCount, List<CabledPortJson> ports) {
    /** One cable, as seen from this node. */
    public record CabledPortJson(String rate, NodeJson peer, LinkJson sending, LinkJson receiving) {}

    public static NodePortsJson of(Frame frame, int node) {
        Topology topology = frame.topology();
        int declared = topology.node(node).portCount();
        return new NodePortsJson(
                NodeJson.of(topology.node(node)),
                declared == 0 ? null : declared,
                topology.links(node)
                        .mapToObj(link -> new CabledPortJson(
                                topology.rate(link).toString(),
                                NodeJson.of(topology.node(topology.target(link))),
                                LinkJson.of(frame, link),
                                LinkJson.of(frame, topology.reverse(link))))
                        .toList());
    }
}
