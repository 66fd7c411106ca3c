package weir.advisor.fresh;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import weir.fabric.Guid;
import weir.fabric.routing.Destination;
import weir.fabric.topology.Levels;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * The tree within a fabric: its switches, numbered from the bottom up, and the links that lead up and down from each.
 *
 * <p>Switches that merely hang from the tree are put below its leaves, whatever their distance from hosts suggests. A
 * cable within one level is left out, unless it joins switches with nothing above them, as between two trees.
 */
final class Tree {
    /** A switch above at most this many leaves, where others are above far more, is no spine. */
    private static final int FEW_LEAVES = 2;

    private final SwitchGraph graph;
    private final int[][] up;
    private final int[][] down;
    private final int[] leaves;

    private Tree(SwitchGraph whole, int[] heights) {
        int[] rising = whole.all()
                .boxed()
                .sorted(Comparator.comparingInt(at -> heights[at]))
                .mapToInt(Integer::intValue)
                .toArray();
        graph = whole.only(rising);
        int[] height = Arrays.stream(rising).map(at -> heights[at]).toArray();
        IntPredicate isTop = at -> neighbours(graph, at).noneMatch(other -> height[other] > height[at]);
        IntPredicate used =
                link -> height[from(link)] != height[to(link)] || (isTop.test(from(link)) && isTop.test(to(link)));
        up = links(used.and(this::rises));
        down = links(used.and(link -> !rises(link)));
        leaves = Arrays.stream(graph.leaves()).filter(at -> height[at] == 1).toArray();
    }

    private int[][] links(IntPredicate wanted) {
        return graph.all()
                .mapToObj(at -> Arrays.stream(graph.links(at)).filter(wanted).toArray())
                .toArray(int[][]::new);
    }

    /** Empty unless most switches of this connected fabric stand in a tree. */
    static Optional<Tree> within(Topology topology, Levels levels) {
        SwitchGraph graph = topology.switches();
        int[] height = graph.all().map(graph::node).map(levels::of).toArray();
        int widest = graph.all()
                .filter(at -> height[at] == 2)
                .map(at -> graph.neighbours(at).length)
                .max()
                .orElse(0);
        BitSet hanging = new BitSet();
        graph.all()
                .filter(at -> height[at] == 2 && neighbours(graph, at).allMatch(other -> height[other] == 1))
                .filter(at -> graph.neighbours(at).length <= Math.min(FEW_LEAVES, (widest - 1) / 2))
                .forEach(hanging::set);
        graph.all()
                .filter(at -> height[at] <= 1)
                .filter(at -> neighbours(graph, at).noneMatch(other -> height[other] > 1 && !hanging.get(other)))
                .forEach(hanging::set);
        if (3L * hanging.cardinality() > graph.size()) {
            return Optional.empty();
        }
        for (int depth = 0; !hanging.isEmpty(); depth--) {
            int[] rim = hanging.stream()
                    .filter(at -> neighbours(graph, at).anyMatch(other -> !hanging.get(other)))
                    .toArray();
            for (int at : rim) {
                height[at] = depth;
                hanging.clear(at);
            }
        }
        return Optional.of(new Tree(graph, height));
    }

    private static IntStream neighbours(SwitchGraph graph, int at) {
        return Arrays.stream(graph.neighbours(at));
    }

    int size() {
        return graph.size();
    }

    int linkCount() {
        return graph.topology().linkCount();
    }

    Guid guid(int at) {
        return graph.guid(at);
    }

    int home(Destination destination) {
        return graph.switchOf(graph.topology().switches().node(destination.at()));
    }

    /** The switches of the tree's lowest level that have hosts. */
    int[] leaves() {
        return leaves;
    }

    int[] hostLinks(int at) {
        return graph.hostLinks(at);
    }

    int[] up(int at) {
        return up[at];
    }

    int[] down(int at) {
        return down[at];
    }

    int from(int link) {
        return graph.source(link);
    }

    int to(int link) {
        return graph.target(link);
    }

    int reverse(int link) {
        return graph.topology().reverse(link);
    }

    boolean rises(int link) {
        return graph.target(link) > graph.source(link);
    }
}
