package weir.analytics.incidents;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import weir.analytics.Finding;
import weir.analytics.health.CableEnd;
import weir.analytics.health.Fault;
import weir.fabric.PortId;
import weir.fabric.jobs.HostRule;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;

/** Names the places of one sweep. Its faults still know a cable or a node that has left the topology. */
final class Places {
    private final Topology topology;
    private final HostRule hostRule;
    private final Map<PortId, Fault> faultAt = new HashMap<>();

    Places(Topology topology, HostRule hostRule, List<Fault> faults) {
        this.topology = topology;
        this.hostRule = hostRule;
        faults.forEach(fault -> faultAt.putIfAbsent(fault.port(), fault));
    }

    IncidentPlace at(PortId port) {
        if (port.equals(Finding.WHOLE_FABRIC)) {
            return new IncidentPlace(port, "the whole fabric", null, null, null);
        }
        Optional<Fault> fault = Optional.ofNullable(faultAt.get(port));
        int link = topology.link(port);
        Optional<PortId> farEnd = link == Topology.ABSENT
                ? fault.map(Fault::peer).map(CableEnd::port)
                : Optional.of(topology.portId(topology.reverse(link)));
        Optional<Node> near = node(port, fault.map(Fault::end));
        Optional<Node> far = farEnd.flatMap(end -> node(end, fault.map(Fault::peer)));
        return new IncidentPlace(
                port,
                near.map(Node::displayName).orElse(port.guid().toString()),
                farEnd.orElse(null),
                far.map(Node::displayName).orElse(null),
                Stream.concat(near.stream(), far.stream())
                        .flatMap(node -> hostRule.hostOf(node).stream())
                        .findFirst()
                        .orElse(null));
    }

    private Optional<Node> node(PortId port, Optional<CableEnd> former) {
        return topology.node(port.guid())
                .or(() -> former.map(end -> new Node(port.guid(), end.kind(), end.name(), 0, null, List.of())));
    }
}
