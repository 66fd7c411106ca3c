package weir.advisor.remedies;

import java.util.Arrays;
import java.util.BitSet;
import weir.fabric.topology.SwitchGraph;

/**
 * Each switch's distance from the nearest root, as OpenSM's {@code updn} and {@code ftree} rank them. Their routes go
 * towards the roots and then away from them, so two switches are joined only if some switch is above both.
 */
record Ranks(SwitchGraph graph, int[] roots, int[] rank, int[] order) {
    static Ranks from(SwitchGraph graph, int... roots) {
        SwitchGraph.Search search = graph.search(roots);
        return new Ranks(graph, roots, search.hops(), search.order());
    }

    /** With such a cable, a switch may send a packet up that came down to it, since it knows only the fewest hops. */
    boolean haveCableWithinARank() {
        return Arrays.stream(order)
                .anyMatch(at -> Arrays.stream(graph.neighbours(at)).anyMatch(peer -> rank[peer] == rank[at]));
    }

    long sum() {
        return Arrays.stream(rank).asLongStream().sum();
    }

    /** Whether each of some switches has a route with each of the others. All must be ranked. */
    boolean join(int[] some, int[] others) {
        BitSet[] rootsAbove = new BitSet[rank.length];
        for (int at : order) {
            BitSet above = new BitSet();
            above.set(at, rank[at] == 0);
            Arrays.stream(graph.neighbours(at))
                    .filter(peer -> rank[peer] < rank[at])
                    .forEach(peer -> above.or(rootsAbove[peer]));
            rootsAbove[at] = above;
        }
        return Arrays.stream(some)
                .allMatch(
                        one -> Arrays.stream(others).allMatch(other -> rootsAbove[one].intersects(rootsAbove[other])));
    }
}
