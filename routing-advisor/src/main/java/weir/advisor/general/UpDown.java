package weir.advisor.general;

import static weir.fabric.routing.SinkTree.NONE;

import java.util.Arrays;
import weir.fabric.routing.SinkTree;
import weir.fabric.topology.SwitchGraph;

/**
 * An order of the switches outwards from a root, in which each has a neighbour before it. Routes that go up the order
 * and then down it have no credit loop (up*&#47;down* routing). Those along its spanning tree are the <em>escape
 * routes</em>, which join any two switches. In a split fabric each part has a root of its own.
 */
final class UpDown {
    /** Which switch comes next. */
    enum Growth {
        /** The nearest to the root, which suits trees and meshes. */
        NEAREST,
        /** The one with the most cables to those before it, which keeps the groups of a dragonfly together. */
        BEST_CONNECTED
    }

    private final SwitchGraph graph;
    private final int[] place;
    private final int[] upLink;

    /** @param roots all switches; the first of each part of the fabric becomes its root */
    UpDown(SwitchGraph graph, int[] roots, Growth growth) {
        this.graph = graph;
        place = new int[graph.size()];
        upLink = new int[graph.size()];
        Arrays.fill(place, NONE);
        double[] cost = new double[graph.size()];
        boolean[] seen = new boolean[graph.size()];
        SwitchQueue queue = new SwitchQueue(graph.size());
        int placed = 0;
        for (int root : roots) {
            if (!seen[root]) {
                seen[root] = true;
                upLink[root] = NONE;
                queue.offer(root, 0);
            }
            while (!queue.isEmpty()) {
                int at = queue.poll();
                place[at] = placed++;
                for (int link : graph.links(at)) {
                    int peer = graph.target(link);
                    if (!seen[peer]) {
                        seen[peer] = true;
                        upLink[peer] = graph.topology().reverse(link);
                        cost[peer] = placed;
                    } else if (growth == Growth.BEST_CONNECTED) {
                        cost[peer] -= graph.size();
                    }
                    if (place[peer] == NONE) {
                        queue.offer(peer, cost[peer]);
                    }
                }
            }
        }
    }

    /** A graph that holds the turns of all escape routes. */
    AcyclicDependencies dependencies() {
        int[] height = new int[graph.topology().nodeCount()];
        for (int at = 0; at < graph.size(); at++) {
            height[graph.node(at)] = graph.size() - place[at];
        }
        AcyclicDependencies dependencies = new AcyclicDependencies(graph.topology(), height);
        forEachTurn(true, dependencies::add);
        return dependencies;
    }

    /** Visits the turns of the escape routes, or all that do not go down and then up. */
    void forEachTurn(boolean escapeOnly, SinkTree.TurnVisitor visitor) {
        for (int at = 0; at < graph.size(); at++) {
            int[] links = Arrays.stream(graph.links(at))
                    .filter(link -> !escapeOnly || isOnTree(link))
                    .toArray();
            for (int back : links) {
                for (int out : links) {
                    int from = graph.target(back);
                    int to = graph.target(out);
                    if (from != to && (place[from] > place[at] || place[to] > place[at])) {
                        visitor.visit(graph.topology().reverse(back), out);
                    }
                }
            }
        }
    }

    private boolean isOnTree(int link) {
        int back = graph.topology().reverse(link);
        return upLink[graph.target(link)] == back || upLink[graph.target(back)] == link;
    }

    /** The escape routes to a switch. */
    int[] escapeTo(int root) {
        return SinkTree.along(graph, upLink, root);
    }
}
