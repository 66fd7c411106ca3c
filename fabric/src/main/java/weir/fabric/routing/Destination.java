package weir.fabric.routing;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.topology.Port;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * A port that packets can be addressed to: a switch's own, or an adapter's that has a cable.
 *
 * @param link the link that leaves the adapter, or {@link Topology#ABSENT} for a switch
 * @param at the switch that delivers to it, in {@link Topology#switches}; absent if its cable leads to none
 * @param exitPort the port by which that switch delivers
 * @param lids how many LIDs it answers to, from {@code lid} up; both are 0 if the topology gives it none
 */
public record Destination(PortId port, int node, int link, int at, int exitPort, boolean isHost, int lid, int lids) {
    /** Each switch followed by the adapters on it, and last the adapters that are cabled to each other. */
    public static List<Destination> allOf(Topology topology) {
        SwitchGraph graph = topology.switches();
        List<Destination> all = new ArrayList<>();
        for (int at = 0; at < graph.size(); at++) {
            all.add(of(topology, new PortId(graph.guid(at), 0)));
            topology.links(graph.node(at))
                    .filter(link -> !topology.isTrunk(link))
                    .forEach(link -> all.add(of(topology, topology.portId(topology.reverse(link)))));
        }
        IntStream.range(0, topology.linkCount())
                .filter(link -> graph.source(link) == Topology.ABSENT && graph.target(link) == Topology.ABSENT)
                .forEach(link -> all.add(of(topology, topology.portId(link))));
        return all;
    }

    private static Destination of(Topology topology, PortId id) {
        int node = topology.indexOf(id.guid());
        boolean own = topology.isSwitch(node);
        int link = own ? Topology.ABSENT : topology.link(id);
        Optional<Port> port = topology.node(node).port(id.port());
        int lid = port.map(Port::lid).map(Lid::value).orElse(0);
        return new Destination(
                id,
                node,
                link,
                topology.switches().switchOf(own ? node : topology.target(link)),
                own ? 0 : topology.portNumber(topology.reverse(link)),
                topology.isHost(node),
                lid,
                lid == 0 ? 0 : Math.min(1 << port.orElseThrow().lmc(), Lid.MAX_UNICAST + 1 - lid));
    }

    public boolean isSwitch() {
        return link == Topology.ABSENT;
    }

    public int endLid() {
        return lid + lids;
    }
}
