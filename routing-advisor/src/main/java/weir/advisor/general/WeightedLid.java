package weir.advisor.general;

import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import weir.advisor.Progress;
import weir.advisor.check.ChannelDependencies;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.jobs.Hosts;
import weir.fabric.routing.Destination;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.SinkTree;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * One LID of a destination, which has routes of its own.
 *
 * @param weight its port's weight if it is the first LID of the range, else 0
 */
public record WeightedLid(Destination destination, int lid, double weight) {
    /** Every LID that a switch can deliver, in the order of the nodes' names. */
    public static List<WeightedLid> allOf(Topology topology, double[] weightByLink) {
        if (weightByLink.length != topology.linkCount()) {
            throw new IllegalArgumentException(
                    weightByLink.length + " weights do not fit a fabric of " + topology.linkCount() + " links");
        }
        List<String> names = topology.nodes().stream()
                .map(node -> Hosts.naturalOrder(node.name()))
                .toList();
        return Destination.allOf(topology).stream()
                .filter(to -> to.at() != Topology.ABSENT)
                .sorted(Comparator.<Destination, String>comparing(to -> names.get(to.node()))
                        .thenComparing(Destination::port))
                .flatMap(to -> IntStream.range(to.lid(), to.endLid())
                        .filter(lid ->
                                topology.owner(new Lid(lid)).orElseThrow().equals(to.port()))
                        .mapToObj(lid -> new WeightedLid(
                                to,
                                lid,
                                lid == to.lid() && !to.isSwitch() ? checked(weightByLink[to.link()], to.port()) : 0)))
                .toList();
    }

    /** The turns that the routes to these LIDs take: all, or only those of packets between hosts. */
    public static ChannelDependencies turns(
            SwitchGraph graph, List<WeightedLid> lids, boolean hostsOnly, IntFunction<int[]> stepsByIndex) {
        ChannelDependencies turns = new ChannelDependencies(graph.topology());
        int[] sources = hostsOnly ? graph.leaves() : graph.all().toArray();
        for (int index = 0; index < lids.size(); index++) {
            Progress.stopIfInterrupted("following the routes");
            if (!hostsOnly || lids.get(index).destination.isHost()) {
                SinkTree.visitTurns(graph, stepsByIndex.apply(index), sources, turns::add);
            }
        }
        return turns;
    }

    public int at() {
        return destination.at();
    }

    WeightedLid heavierBy(double more) {
        return new WeightedLid(destination, lid, weight + more);
    }

    /** The port that a switch's table needs for this LID, if the routes to it are that tree. */
    public int portAt(int atSwitch, int[] tree, Topology topology) {
        return switch (tree[atSwitch]) {
            case SinkTree.HERE -> destination.exitPort();
            case SinkTree.NONE, SinkTree.UNKNOWN -> ForwardingTable.NO_ROUTE;
            default -> topology.portNumber(tree[atSwitch]);
        };
    }

    private static double checked(double weight, PortId port) {
        if (!Double.isFinite(weight) || weight < 0) {
            throw new IllegalArgumentException("port " + port + " cannot have the weight " + weight);
        }
        return weight;
    }
}
