package weir.advisor.stages;

import static weir.fabric.routing.SinkTree.NONE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weir.advisor.Progress;
import weir.fabric.topology.SwitchGraph;

/**
 * Routes to pass through where the old and the new ones would close a credit loop together. Neighbouring waypoints do
 * not, so there is a safe way from each to the next.
 *
 * <p>It finds a {@link SpanningTree} whose turns fit among the old routes, one that fits among the new, and trees that
 * lead from the first to the second. A destination takes the routes along a tree only where neither its old nor its new
 * ones fit.
 */
final class Waypoints {
    /** The roots that are tried, times the links of the fabric: each try takes time in proportion to those. */
    private static final int EFFORT = 200_000;

    private static final int MIN_ROOTS = 6;
    private static final int MAX_TREES = 24;
    private static final int MAX_WAYS = 3;

    private Waypoints() {}

    /** Some lists of waypoints, in each of which {@code goal} is the last. Neither set of routes may have a credit loop. */
    static Stream<List<int[][]>> between(RouteSets fabric, int[][] start, int[][] goal) {
        List<SpanningTree> firsts = treesAmong(fabric, start);
        List<SpanningTree> lasts = firsts.isEmpty() ? List.of() : treesAmong(fabric, goal);
        return firsts.stream()
                .flatMap(first -> lasts.stream().map(first::wayTo))
                .sorted(Comparator.<List<SpanningTree>>comparingInt(List::size)
                        .thenComparingLong(trees -> trees.stream()
                                .mapToLong(SpanningTree::totalDistance)
                                .sum()))
                .limit(MAX_WAYS)
                .flatMap(trees -> along(fabric, start, trees, goal).stream());
    }

    private static List<SpanningTree> treesAmong(RouteSets fabric, int[][] routes) {
        TransitionTurns turns = TransitionTurns.of(fabric, routes);
        return Arrays.stream(fabric.graph().byCentrality())
                .limit(Math.max(
                        MIN_ROOTS, EFFORT / (1 + fabric.graph().topology().linkCount())))
                .mapToObj(root -> grow(fabric, turns, root))
                .flatMap(Optional::stream)
                .sorted(Comparator.comparingLong(SpanningTree::totalDistance))
                .limit(MAX_TREES)
                .toList();
    }

    /** Grows breadth first, by cables whose turns fit. Switches that no host's packet must pass may hang anywhere. */
    private static Optional<SpanningTree> grow(RouteSets fabric, TransitionTurns turns, int root) {
        Progress.stopIfInterrupted("planning the stages");
        SwitchGraph graph = fabric.graph();
        int[] up = new int[graph.size()];
        Arrays.fill(up, NONE);
        BitSet joined = new BitSet();
        int mark = turns.mark();
        boolean joinsHosts = true;
        for (int first = root; joinsHosts && first < up.length; first = joined.nextClearBit(0)) {
            List<Integer> queue = new ArrayList<>(List.of(first));
            joined.set(first);
            for (boolean fitting : new boolean[] {true, false}) {
                for (int head = 0; head < queue.size(); head++) {
                    int at = queue.get(head);
                    for (int link : graph.links(at)) {
                        int peer = graph.target(link);
                        if (!joined.get(peer) && (!fitting || fits(graph, turns, up, at, link))) {
                            joinsHosts &= fitting || !graph.hasHosts(peer);
                            up[peer] = graph.topology().reverse(link);
                            joined.set(peer);
                            queue.add(peer);
                        }
                    }
                }
            }
        }
        turns.undo(mark);
        turns.reconsider();
        return joinsHosts ? Optional.of(new SpanningTree(graph, up)) : Optional.empty();
    }

    /** Holds the turns between this cable and the switch's other cables on the tree, or none. */
    private static boolean fits(SwitchGraph graph, TransitionTurns turns, int[] up, int at, int link) {
        int mark = turns.mark();
        for (int other : graph.links(at)) {
            int back = graph.topology().reverse(other);
            if ((up[at] == other || up[graph.target(other)] == back)
                    && !(turns.add(back, link) && turns.add(graph.topology().reverse(link), other))) {
                turns.undo(mark);
                return false;
            }
        }
        return true;
    }

    private static Optional<List<int[][]>> along(
            RouteSets fabric, int[][] start, List<SpanningTree> trees, int[][] goal) {
        List<int[][]> all = new ArrayList<>();
        all.add(start);
        trees.forEach(tree -> all.add(fabric.routes(tree)));
        all.add(goal);
        List<TransitionTurns> legs = IntStream.range(1, all.size())
                .mapToObj(leg -> TransitionTurns.of(fabric, all.get(leg - 1), all.get(leg)))
                .toList();
        if (legs.stream().anyMatch(TransitionTurns::allowsAny)) {
            return Optional.empty();
        }
        for (int point = 1; point <= trees.size(); point++) {
            TransitionTurns before = legs.get(point - 1);
            TransitionTurns after = legs.get(point);
            for (int index = 0; index < goal.length; index++) {
                int destination = index;
                Stream<int[]> choices = 2 * point <= trees.size() && fabric.isHost(index)
                        ? Stream.of(start[index], goal[index])
                        : Stream.of(goal[index], start[index]);
                all.get(point)[index] = choices.filter(steps -> fabric.deliversLike(steps, goal[destination])
                                && holdBoth(before, after, destination, steps))
                        .findFirst()
                        .orElse(all.get(point)[index]);
            }
        }
        return Optional.of(all.subList(1, all.size()));
    }

    private static boolean holdBoth(TransitionTurns one, TransitionTurns other, int index, int[] steps) {
        int mark = one.mark();
        boolean fits = one.hold(index, steps) && other.hold(index, steps);
        if (!fits) {
            one.undo(mark);
        }
        return fits;
    }
}
