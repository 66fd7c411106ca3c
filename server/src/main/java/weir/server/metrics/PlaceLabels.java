package weir.server.metrics;

import io.prometheus.metrics.model.snapshots.Labels;
import weir.fabric.PortId;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;

/** The labels that name a port. They are the same in every series, so that queries can join on them. */
final class PlaceLabels {
    private PlaceLabels() {}

    static Labels of(Topology topology, PortId port) {
        return Labels.of(
                "guid", port.guid().toString(),
                "port", String.valueOf(port.port()),
                "name", topology.node(port.guid()).map(Node::name).orElse(""));
    }
}
