package weir.advisor.general;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.jobs.Hosts;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;

/**
 * One LID, and where it hangs on the switches.
 *
 * @param at the switch that delivers it
 * @param port that switch's port for it; 0 for the switch's own LIDs
 * @param offset its place in its port's LMC range
 * @param weight its port's weight if it is the first LID of the range, else 0
 */
public record Destination(int lid, int at, int port, int offset, boolean isHost, double weight) {
    /** Every LID that a switch can deliver, in the order of the nodes' names. */
    public static List<Destination> allOf(SwitchGraph graph, double[] weightByLink) {
        Topology topology = graph.topology();
        if (weightByLink.length != topology.linkCount()) {
            throw new IllegalArgumentException(
                    weightByLink.length + " weights do not fit a fabric of " + topology.linkCount() + " links");
        }
        List<Destination> all = new ArrayList<>();
        for (int node : byName(topology)) {
            for (Port port : topology.node(node).ports()) {
                int link = topology.link(node, port.number());
                if (topology.isSwitch(node)) {
                    for (int lid : port.number() == 0 ? lids(topology, node, port) : new int[0]) {
                        all.add(new Destination(lid, graph.switchOf(node), 0, 0, false, 0));
                    }
                } else if (link != Topology.ABSENT && graph.target(link) != SwitchGraph.NONE) {
                    int[] lids = lids(topology, node, port);
                    int lastPort = topology.portNumber(topology.reverse(link));
                    for (int i = 0; i < lids.length; i++) {
                        double weight = i == 0 ? checked(weightByLink[link], topology.portId(link)) : 0;
                        all.add(new Destination(
                                lids[i], graph.target(link), lastPort, i, topology.isHost(node), weight));
                    }
                }
            }
        }
        return all;
    }

    Destination heavierBy(double more) {
        return new Destination(lid, at, port, offset, isHost, weight + more);
    }

    /** The port that a switch's table needs for this LID, if the routes to it are that tree. */
    public int portAt(int atSwitch, int[] tree, Topology topology) {
        return switch (tree[atSwitch]) {
            case SwitchGraph.HERE -> port;
            case SwitchGraph.NONE -> ForwardingTable.NO_ROUTE;
            default -> topology.portNumber(tree[atSwitch]);
        };
    }

    private static double checked(double weight, PortId port) {
        if (!Double.isFinite(weight) || weight < 0) {
            throw new IllegalArgumentException("port " + port + " cannot have the weight " + weight);
        }
        return weight;
    }

    private static int[] lids(Topology topology, int node, Port port) {
        Lid base = port.lid();
        Optional<PortId> self = Optional.of(new PortId(topology.node(node).guid(), port.number()));
        return base == null
                ? new int[0]
                : IntStream.range(base.value(), base.value() + (1 << port.lmc()))
                        .filter(lid -> Lid.isUnicast(lid)
                                && topology.owner(new Lid(lid)).equals(self))
                        .toArray();
    }

    private static List<Integer> byName(Topology topology) {
        List<String> keys = topology.nodes().stream()
                .map(node -> Hosts.naturalOrder(node.name()))
                .toList();
        return IntStream.range(0, keys.size())
                .boxed()
                .sorted(Comparator.comparing(keys::get))
                .toList();
    }
}
