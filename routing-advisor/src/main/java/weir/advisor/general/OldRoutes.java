package weir.advisor.general;

import static weir.fabric.routing.SinkTree.HERE;
import static weir.fabric.routing.SinkTree.NONE;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import weir.fabric.Guid;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.TableWalk;
import weir.fabric.topology.SwitchGraph;

/** Tables that were made for an earlier topology, read against the cables of the present one. */
final class OldRoutes {
    private final SwitchGraph graph;
    private final TableWalk walk;

    OldRoutes(SwitchGraph graph, ForwardingTables before) {
        this.graph = graph;
        walk = new TableWalk(graph.topology(), before);
    }

    /** Each switch's old link for the destination, where that still leads to another switch. They need not deliver. */
    int[] links(WeightedLid destination) {
        int[] links = walk.steps(destination.destination(), destination.lid());
        Arrays.setAll(links, at -> links[at] >= 0 && graph.target(links[at]) != at ? links[at] : NONE);
        links[destination.at()] = HERE;
        return links;
    }

    /** Whether some entry names a port that leads nowhere now, as opposed to entries that are only missing. */
    boolean hasDeadEnd(WeightedLid destination, int[] links) {
        return IntStream.range(0, links.length)
                .anyMatch(at -> links[at] == NONE && isRoute(walk.table(at).port(destination.lid())));
    }

    /**
     * The old tables with these trees written over them. If that moves a route, the entries for LIDs that are gone are
     * dropped: were those to return, their old routes could close a credit loop with the new ones.
     */
    ForwardingTables with(List<WeightedLid> destinations, int[][] trees) {
        List<ForwardingTable.Builder> builders = graph.all()
                .mapToObj(walk::table)
                .map(ForwardingTable::toBuilder)
                .toList();
        boolean moved = false;
        for (int at = 0; at < graph.size(); at++) {
            ForwardingTable.Builder table = builders.get(at);
            for (int index = 0; index < trees.length; index++) {
                WeightedLid destination = destinations.get(index);
                int port = destination.portAt(at, trees[index], graph.topology());
                int old = table.port(destination.lid());
                if (port != old && (isRoute(port) || isRoute(old))) {
                    set(table, walk.table(at), destination.lid(), port);
                    moved |= isRoute(old);
                }
            }
        }
        BitSet present = new BitSet();
        destinations.forEach(destination -> present.set(destination.lid()));
        Map<Guid, ForwardingTable> result = new HashMap<>();
        for (int at = 0; at < graph.size(); at++) {
            for (int lid = present.nextClearBit(1);
                    moved && lid < walk.table(at).lidLimit();
                    lid = present.nextClearBit(lid + 1)) {
                if (isRoute(walk.table(at).port(lid))) {
                    set(builders.get(at), walk.table(at), lid, ForwardingTable.NO_ROUTE);
                }
            }
            result.put(graph.guid(at), builders.get(at).build());
        }
        return new ForwardingTables(result);
    }

    /** An adaptive group that was there shrinks to the new port, since its other ports are not known to be safe. */
    private static void set(ForwardingTable.Builder table, ForwardingTable old, int lid, int port) {
        table.route(lid, port);
        if (!old.group(lid).isEmpty()) {
            table.group(lid, isRoute(port) ? List.of(port) : List.of());
        }
    }

    private static boolean isRoute(int port) {
        return port != ForwardingTable.UNKNOWN && port != ForwardingTable.NO_ROUTE;
    }
}
