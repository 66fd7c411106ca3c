package weir.advisor.stages;

import static weir.fabric.routing.SinkTree.NONE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import weir.fabric.routing.SinkTree;
import weir.fabric.topology.SwitchGraph;

/**
 * A spanning tree of the switches, or one for each part of a split fabric. The routes along it take few turns, and have
 * no credit loop. Neither have those of two trees together, if some order of the switches puts parents before their
 * children in both: every such route goes up the order and then down it.
 */
final class SpanningTree {
    private final SwitchGraph graph;
    /** Each switch's link to its parent, or {@code NONE} at a root. */
    private final int[] up;

    SpanningTree(SwitchGraph graph, int[] up) {
        this.graph = graph;
        this.up = up;
    }

    /** The steps along the tree to a switch. */
    int[] to(int last) {
        return SinkTree.along(graph, up, last);
    }

    /** The hops between all pairs of switches. Long routes take many stages to turn round. */
    long totalDistance() {
        long[] below = new long[up.length];
        for (int first : up) {
            for (int link = first; link != NONE; link = up[graph.target(link)]) {
                below[graph.source(link)]++;
            }
        }
        return Arrays.stream(below).map(count -> count * (up.length - count)).sum();
    }

    /** The same cables, with these roots. */
    private SpanningTree rootedLike(SpanningTree other) {
        int[] turned = up.clone();
        IntStream.range(0, up.length).filter(at -> other.up[at] == NONE).forEach(root -> {
            turned[root] = NONE;
            for (int link = up[root]; link != NONE; link = up[graph.target(link)]) {
                turned[graph.target(link)] = graph.topology().reverse(link);
            }
        });
        return new SpanningTree(graph, turned);
    }

    /** Trees from this one to that one, both included, of which each shares an order with the next. */
    List<SpanningTree> wayTo(SpanningTree last) {
        List<SpanningTree> way = new ArrayList<>(List.of(rootedLike(last)));
        while (!Arrays.equals(way.get(way.size() - 1).up, last.up)) {
            way.add(way.get(way.size() - 1).towards(last));
        }
        return way;
    }

    /**
     * Places the switches in an order that suits this tree, each after its parent in the goal if it can wait for that.
     * One that cannot hangs on its earliest neighbour, which makes the next round freer.
     */
    private SpanningTree towards(SpanningTree goal) {
        int[] place = new int[up.length];
        int[] next = up.clone();
        int placed = 0;
        while (placed < up.length) {
            int before = placed;
            for (int at = 0; at < up.length; at++) {
                if (place[at] == 0 && isPlaced(up[at], place) && isPlaced(goal.up[at], place)) {
                    next[at] = goal.up[at];
                    place[at] = ++placed;
                }
            }
            if (placed == before) {
                int at = firstObstacle(goal, place);
                for (int link : graph.links(at)) {
                    if (isPlaced(link, place) && place[graph.target(link)] < place[graph.target(next[at])]) {
                        next[at] = link;
                    }
                }
                place[at] = ++placed;
            }
        }
        return new SpanningTree(graph, next);
    }

    /** The topmost ancestor without a place of some switch that waits only for its ancestors in this tree. */
    private int firstObstacle(SpanningTree goal, int[] place) {
        int at = IntStream.range(0, up.length)
                .filter(waiting -> place[waiting] == 0 && isPlaced(goal.up[waiting], place))
                .findFirst()
                .orElseThrow();
        while (!isPlaced(up[at], place)) {
            at = graph.target(up[at]);
        }
        return at;
    }

    private boolean isPlaced(int link, int[] place) {
        return link == NONE || place[graph.target(link)] > 0;
    }
}
