package weir.advisor.remedies;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import weir.fabric.topology.Levels;
import weir.fabric.topology.Node;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * Who can still talk when cables are lost. A fabric may be in parts by design, as rails or planes are, so each part is
 * judged alone: of its pieces, the one with the most hosts counts as the part.
 *
 * @param cutOff the adapters that are left with no cable to such a piece
 * @param apart the switches of the other pieces, but for one that has failed
 */
record Reach(List<Node> cutOff, List<Node> apart) {
    /** @param failed the index in {@code full} of a switch that is gone, or absent */
    static Reach of(Topology full, Topology reduced, int failed) {
        SwitchGraph before = full.switches();
        SwitchGraph after = reduced.switches();
        List<int[]> pieces = after.parts(SwitchGraph.Edges.ALL);
        int[] pieceOf = after.membership(pieces);
        Set<Node> kept = new HashSet<>();
        List<Node> apart = new ArrayList<>();
        for (int[] part : before.parts(SwitchGraph.Edges.ALL)) {
            int[] left = Arrays.stream(part)
                    .filter(at -> before.node(at) != failed)
                    .map(at -> reduced.indexOf(before.guid(at)))
                    .filter(node -> node != Topology.ABSENT)
                    .map(after::switchOf)
                    .toArray();
            int main = Arrays.stream(left).map(at -> pieceOf[at]).min().orElse(0);
            for (int at : left) {
                if (pieceOf[at] == main) {
                    kept.addAll(adapters(after, IntStream.of(at)));
                } else {
                    apart.add(reduced.node(after.node(at)));
                }
            }
        }
        return new Reach(
                adapters(before, before.all()).stream()
                        .filter(adapter -> !kept.contains(adapter))
                        .toList(),
                List.copyOf(apart));
    }

    /**
     * Two leaves of a tree that no switch above both joins any more. Cables may still connect them, down and up again,
     * but {@code ftree} and {@code updn} take no such route.
     *
     * @param reduced has the same nodes
     */
    static Optional<String> partedLeaves(Topology full, Topology reduced, Levels levels, int failed) {
        SwitchGraph graph = full.switches();
        BitSet[] before = above(graph, levels);
        BitSet[] after = above(reduced.switches(), levels);
        int[] leaves = Arrays.stream(graph.leaves())
                .filter(at -> levels.of(graph.node(at)) == 1 && graph.node(at) != failed)
                .toArray();
        for (int one : leaves) {
            for (int other : before[one].equals(after[one]) ? new int[0] : leaves) {
                if (!after[one].intersects(after[other]) && before[one].intersects(before[other])) {
                    return Optional.of("no switch above both would join " + graph.name(one) + " and "
                            + graph.name(other) + ", so ftree and updn would find no route between them");
                }
            }
        }
        return Optional.empty();
    }

    /** Each switch, and those that it reaches by going only up. */
    private static BitSet[] above(SwitchGraph graph, Levels levels) {
        BitSet[] above = new BitSet[graph.size()];
        graph.all()
                .boxed()
                .sorted(Comparator.comparingInt(at -> -levels.of(graph.node(at))))
                .forEachOrdered(at -> {
                    above[at] = new BitSet();
                    above[at].set(at);
                    Arrays.stream(graph.neighbours(at))
                            .filter(peer -> levels.of(graph.node(peer)) > levels.of(graph.node(at)))
                            .forEach(peer -> above[at].or(above[peer]));
                });
        return above;
    }

    private static List<Node> adapters(SwitchGraph graph, IntStream switches) {
        return switches.flatMap(at -> Arrays.stream(graph.hostLinks(at)))
                .map(graph.topology()::target)
                .distinct()
                .mapToObj(graph.topology()::node)
                .toList();
    }
}
