package weir.analytics.health;

import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import weir.fabric.PortId;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;

/**
 * One end of a cable, as an operator finds it in the rack. Port 0 stands for a whole node.
 *
 * @param label the port's number on the front panel
 * @param location from the cabling plan, such as {@code rack B4, U17}
 * @param serial of the cable or module
 */
public record CableEnd(
        PortId port,
        NodeKind kind,
        String name,
        @Nullable String label,
        @Nullable String location,
        @Nullable String serial) {

    static CableEnd of(PortId port, Topology topology, Racks racks, Diagnostics diagnostics) {
        Node node = topology.node(port.guid()).orElseThrow();
        return new CableEnd(
                port,
                node.kind(),
                node.displayName(),
                node.port(port.port()).map(Port::label).orElse(null),
                racks.locationOf(port.guid()),
                diagnostics.of(port).map(PortDiagnostics::serial).orElse(null));
    }

    /** What it remembers of a node that has left the topology. */
    public Node node() {
        return new Node(port.guid(), kind, name, 0, null, List.of());
    }

    /** As in {@code leaf3 port 17 (1/9/1; rack C1, U40; serial X17)}. */
    @Override
    public String toString() {
        StringJoiner hints = new StringJoiner("; ", " (", ")").setEmptyValue("");
        if (label != null && !label.equals(Integer.toString(port.port()))) {
            hints.add(label);
        }
        if (location != null) {
            hints.add(location);
        }
        if (serial != null) {
            hints.add("serial " + serial);
        }
        return name + (port.port() == 0 ? "" : " port " + port.port()) + hints;
    }
}
