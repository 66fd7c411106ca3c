package weir.advisor.stages;

import static weir.advisor.general.SwitchGraph.HERE;
import static weir.advisor.general.SwitchGraph.NONE;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import weir.advisor.general.Destination;
import weir.advisor.general.SwitchGraph;
import weir.fabric.Guid;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Topology;

/**
 * Turns tables into <em>routes</em> and back. Routes hold a step for each destination and switch: a link to another
 * switch, {@code HERE} where the packet is delivered, {@code NONE} where it is dropped, or {@link #UNKNOWN}. They never
 * circle. A destination's steps are shared between stages and never written to.
 */
final class Fabric {
    static final int UNKNOWN = -3;

    private final SwitchGraph graph;
    private final List<Destination> destinations;
    private final int[] leaves;

    Fabric(Topology topology) {
        graph = new SwitchGraph(topology);
        destinations = Destination.allOf(graph, new double[topology.linkCount()]);
        leaves = IntStream.range(0, graph.size()).filter(graph::hasHosts).toArray();
    }

    SwitchGraph graph() {
        return graph;
    }

    Destination destination(int index) {
        return destinations.get(index);
    }

    /** The switches where hosts' packets enter. */
    int[] leaves() {
        return leaves;
    }

    int[][] routes(ForwardingTables tables) {
        int[][] routes = new int[destinations.size()][graph.size()];
        for (int at = 0; at < graph.size(); at++) {
            ForwardingTable table = tables.bySwitch().get(graph.guid(at));
            for (int index = 0; index < routes.length; index++) {
                routes[index][at] = table == null ? NONE : step(at, destinations.get(index), table);
            }
        }
        Arrays.stream(routes).forEach(this::dropCircles);
        return routes;
    }

    int[][] routes(SpanningTree tree) {
        Map<Integer, int[]> bySwitch = new HashMap<>();
        return destinations.stream()
                .map(to -> bySwitch.computeIfAbsent(to.at(), tree::to))
                .toArray(int[][]::new);
    }

    private int step(int at, Destination to, ForwardingTable table) {
        int port = table.port(to.lid());
        if (port == ForwardingTable.UNKNOWN) {
            return UNKNOWN;
        }
        if (at == to.at() && port == to.port()) {
            return HERE;
        }
        int link = graph.topology().link(graph.node(at), port);
        return link != Topology.ABSENT && graph.joinsTwoSwitches(link) ? link : NONE;
    }

    private void dropCircles(int[] steps) {
        int[] walk = new int[steps.length];
        for (int start = 0; start < steps.length; start++) {
            int at = start;
            for (; walk[at] == 0 && steps[at] >= 0; at = graph.target(steps[at])) {
                walk[at] = start + 1;
            }
            while (walk[at] == start + 1 && steps[at] >= 0) {
                int next = graph.target(steps[at]);
                steps[at] = NONE;
                at = next;
            }
        }
    }

    /** How the route from each switch ends: {@code HERE}, {@code NONE} or {@link #UNKNOWN}. */
    int[] ends(int[] steps) {
        int[] ends = steps.clone();
        for (int start = 0; start < ends.length; start++) {
            int last = start;
            while (ends[last] >= 0) {
                last = graph.target(steps[last]);
            }
            for (int at = start; ends[at] >= 0; at = graph.target(steps[at])) {
                ends[at] = ends[last];
            }
        }
        return ends;
    }

    /** Whether the steps deliver from every switch from which the others do. */
    boolean deliversLike(int[] steps, int[] others) {
        int[] ends = ends(steps);
        int[] otherEnds = ends(others);
        return IntStream.range(0, ends.length).allMatch(at -> ends[at] == HERE || otherEnds[at] != HERE);
    }

    /** These routes written over {@code base}, which keeps its entries for LIDs that are not in the fabric. */
    ForwardingTables tables(int[][] routes, ForwardingTables base) {
        Map<Guid, ForwardingTable> tables = new HashMap<>(base.bySwitch());
        for (int at = 0; at < graph.size(); at++) {
            ForwardingTable.Builder table =
                    base.of(graph.guid(at)).map(ForwardingTable::toBuilder).orElseGet(ForwardingTable.Builder::new);
            for (int index = 0; index < routes.length; index++) {
                Destination to = destinations.get(index);
                table.route(
                        to.lid(),
                        routes[index][at] == UNKNOWN
                                ? ForwardingTable.NO_ROUTE
                                : to.portAt(at, routes[index], graph.topology()));
            }
            tables.put(graph.guid(at), table.build());
        }
        return new ForwardingTables(tables);
    }
}
