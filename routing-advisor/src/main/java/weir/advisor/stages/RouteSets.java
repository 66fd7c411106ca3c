package weir.advisor.stages;

import static weir.fabric.routing.SinkTree.HERE;
import static weir.fabric.routing.SinkTree.NONE;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import weir.advisor.check.ChannelDependencies;
import weir.advisor.general.WeightedLid;
import weir.fabric.Guid;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.SinkTree;
import weir.fabric.routing.TableWalk;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * Turns tables into <em>routes</em> and back. Routes hold the steps of a {@link SinkTree} for each destination. They never
 * circle. A destination's steps are shared between stages and never written to.
 */
final class RouteSets {
    private final SwitchGraph graph;
    private final List<WeightedLid> destinations;

    RouteSets(Topology topology) {
        graph = topology.switches();
        destinations = WeightedLid.allOf(graph.topology(), new double[topology.linkCount()]);
    }

    SwitchGraph graph() {
        return graph;
    }

    boolean isHost(int index) {
        return destinations.get(index).destination().isHost();
    }

    /** The switches where hosts' packets for a destination enter. */
    int[] sources(int index) {
        return isHost(index) ? graph.leaves() : new int[0];
    }

    /** The turns of hosts' packets on any of these routes. */
    ChannelDependencies turns(int[][]... sets) {
        ChannelDependencies turns = new ChannelDependencies(graph.topology());
        for (int[][] routes : sets) {
            for (int index = 0; index < routes.length; index++) {
                SinkTree.visitTurns(graph, routes[index], sources(index), turns::add);
            }
        }
        return turns;
    }

    int[][] routes(ForwardingTables tables) {
        TableWalk walk = new TableWalk(graph.topology(), tables);
        return destinations.stream()
                .map(to -> withoutCircles(walk.steps(to.destination(), to.lid())))
                .toArray(int[][]::new);
    }

    int[][] routes(SpanningTree tree) {
        Map<Integer, int[]> bySwitch = new HashMap<>();
        return destinations.stream()
                .map(to -> bySwitch.computeIfAbsent(to.at(), tree::to))
                .toArray(int[][]::new);
    }

    private int[] withoutCircles(int[] steps) {
        for (int end : SinkTree.ends(graph, steps)) {
            for (int at = end; steps[at] >= 0; ) {
                int next = graph.target(steps[at]);
                steps[at] = NONE;
                at = next;
            }
        }
        return steps;
    }

    /** Whether the steps deliver from every switch from which the others do. */
    boolean deliversLike(int[] steps, int[] others) {
        int[] ends = SinkTree.fates(graph, steps);
        int[] otherEnds = SinkTree.fates(graph, others);
        return IntStream.range(0, ends.length).allMatch(at -> ends[at] == HERE || otherEnds[at] != HERE);
    }

    /** These routes written over {@code base}, which keeps its entries for LIDs that are not in the fabric. */
    ForwardingTables tables(int[][] routes, ForwardingTables base) {
        Map<Guid, ForwardingTable> tables = new HashMap<>(base.bySwitch());
        for (int at = 0; at < graph.size(); at++) {
            ForwardingTable.Builder table = base.orUnread(graph.guid(at)).toBuilder();
            for (int index = 0; index < routes.length; index++) {
                WeightedLid to = destinations.get(index);
                table.route(to.lid(), to.portAt(at, routes[index], graph.topology()));
            }
            tables.put(graph.guid(at), table.build());
        }
        return new ForwardingTables(tables);
    }
}
