package weir.json.topology;

import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.topology.Node;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;

/**
 * One end of a cable, as an operator would find it in the rack.
 *
 * @param label the port's number on the front panel
 */
public record EndJson(
        Guid guid, int port, String name, @Nullable String label) {
    /** The end at which the link starts. */
    public static EndJson of(Topology topology, int link) {
        Node node = topology.node(topology.source(link));
        int port = topology.portNumber(link);
        return new EndJson(
                node.guid(),
                port,
                node.displayName(),
                node.port(port).map(Port::label).orElse(null));
    }
}
