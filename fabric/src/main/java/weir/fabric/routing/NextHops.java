package weir.fabric.routing;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.fabric.Lid;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/** What the tables and the cables say of a switch's ways to an adapter's port, which is named by the link that leaves it. */
final class NextHops {
    private final Topology topology;
    private final ForwardingTable[] tables;
    private final int[] lids;
    private final int[] @Nullable [] hopsTo;

    NextHops(Topology topology, ForwardingTables bySwitch) {
        this.topology = topology;
        tables = topology.nodes().stream()
                .map(node -> bySwitch.orUnread(node.guid()))
                .toArray(ForwardingTable[]::new);
        lids = IntStream.range(0, topology.linkCount())
                .map(link -> topology.isSwitch(topology.source(link))
                        ? 0
                        : topology.node(topology.source(link))
                                .lid(topology.portNumber(link))
                                .map(Lid::value)
                                .orElse(0))
                .toArray();
        hopsTo = new int[topology.nodeCount()][];
    }

    int staticPort(int atSwitch, int destination) {
        return tables[atSwitch].port(lids[destination]);
    }

    /**
     * The links of the table's group, and failing that all that lead nearer. Detours in a group are left out: they carry
     * little, and would make the route a cycle.
     */
    int[] group(int atSwitch, int destination) {
        int[] nearer = nearer(atSwitch, destination);
        List<Integer> ports = tables[atSwitch].group(lids[destination]);
        if (ports.isEmpty()) {
            return nearer;
        }
        int[] allowed = Arrays.stream(nearer)
                .filter(link -> ports.contains(topology.portNumber(link)))
                .toArray();
        return allowed.length > 0 ? allowed : nearer;
    }

    int[] nearer(int atSwitch, int destination) {
        int last = topology.target(destination);
        if (atSwitch == last) {
            return new int[] {topology.reverse(destination)};
        }
        SwitchGraph graph = topology.switches();
        int at = graph.switchOf(atSwitch);
        if (at == Topology.ABSENT || !topology.isSwitch(last)) {
            return new int[0];
        }
        int[] hops = hopsTo[last] != null
                ? hopsTo[last]
                : graph.search(graph.switchOf(last)).hops();
        hopsTo[last] = hops;
        return Arrays.stream(graph.links(at))
                .filter(link -> hops[graph.target(link)] < hops[at])
                .toArray();
    }
}
