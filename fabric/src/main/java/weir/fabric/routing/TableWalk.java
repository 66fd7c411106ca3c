package weir.fabric.routing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * Follows static routes from all switches to one LID at a time, in time linear in the switches. It takes the tables at
 * their word: a switch without one delivers nothing, and an entry that was not read is not guessed at.
 */
public final class TableWalk {
    private final Topology topology;
    private final SwitchGraph graph;
    private final ForwardingTable[] tables;
    private final boolean[] lacksTable;
    private final int[][] stepOfPort;

    public TableWalk(Topology topology, ForwardingTables bySwitch) {
        this.topology = topology;
        graph = topology.switches();
        tables = graph.all().mapToObj(at -> bySwitch.orUnread(graph.guid(at))).toArray(ForwardingTable[]::new);
        lacksTable = new boolean[graph.size()];
        stepOfPort = new int[graph.size()][ForwardingTable.NO_ROUTE + 1];
        for (int at = 0; at < graph.size(); at++) {
            lacksTable[at] = bySwitch.of(graph.guid(at)).isEmpty();
            int[] steps = stepOfPort[at];
            Arrays.fill(steps, SinkTree.NONE);
            topology.links(graph.node(at))
                    .filter(topology::isTrunk)
                    .forEach(link -> steps[topology.portNumber(link)] = link);
        }
    }

    public ForwardingTable table(int at) {
        return tables[at];
    }

    /** The switch's entry for the LID. */
    public int port(int at, int lid) {
        return lacksTable[at] ? ForwardingTable.NO_ROUTE : tables[at].port(lid);
    }

    /** Each switch's step, as {@link SinkTree} has them. A cable from a switch to itself is a step too. */
    public int[] steps(Destination to, int lid) {
        int[] steps = new int[tables.length];
        for (int at = 0; at < steps.length; at++) {
            int port = port(at, lid);
            steps[at] = port == ForwardingTable.UNKNOWN ? SinkTree.UNKNOWN : stepOfPort[at][port];
        }
        if (to.at() != Topology.ABSENT && port(to.at(), lid) == to.exitPort()) {
            steps[to.at()] = SinkTree.HERE;
        }
        return steps;
    }

    /** Names a route between the hosts on these switches that is not known to deliver, if there is one. */
    public Optional<String> undelivered(int[] switches) {
        int[] leaves = Arrays.stream(switches).filter(graph::hasHosts).sorted().toArray();
        for (Destination to : Destination.allOf(topology)) {
            if (to.isHost() && Arrays.binarySearch(leaves, to.at()) >= 0) {
                if (to.lids() == 0) {
                    return Optional.of(topology.node(to.node()).displayName() + " has no LID");
                }
                int[] fates = SinkTree.fates(graph, steps(to, to.lid()));
                for (int from : leaves) {
                    if (fates[from] != SinkTree.HERE) {
                        return Optional.of("from " + failure(from, to, to.lid()));
                    }
                }
            }
        }
        return Optional.empty();
    }

    /** Names the failing route from this switch, and says where it ends. */
    public String failure(int from, Destination to, int lid) {
        String route = graph.name(from) + " to " + address(to, lid) + ": ";
        int[] steps = steps(to, lid);
        List<Integer> passed = new ArrayList<>();
        int at = from;
        for (; steps[at] >= 0 && !passed.contains(at); at = graph.target(steps[at])) {
            passed.add(at);
        }
        if (steps[at] < 0) {
            return route + drop(at, lid);
        }
        return passed.subList(passed.indexOf(at), passed.size()).stream()
                .map(graph::name)
                .collect(Collectors.joining(" -> ", route + "packets circle ", " -> " + graph.name(at)));
    }

    public String address(Destination to, int lid) {
        return topology.node(to.node()).displayName() + " (LID " + lid + ")";
    }

    /** Says why this switch's own step loses the packet. */
    public String drop(int at, int lid) {
        int port = port(at, lid);
        int link = topology.link(graph.node(at), port);
        return graph.name(at)
                + switch (port) {
                    case ForwardingTable.UNKNOWN -> " has no entry";
                    case ForwardingTable.NO_ROUTE -> lacksTable[at] ? " has no table" : " has no route";
                    case 0 -> " takes the LID for its own";
                    default ->
                        " sends it to port " + port
                                + (link == Topology.ABSENT
                                        ? ", which has no cable"
                                        : ", which leads to " + topology.portName(topology.reverse(link)));
                };
    }
}
