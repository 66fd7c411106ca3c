package weir.advisor.remedies;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import weir.fabric.topology.Topology;

/**
 * Each switch's distance from the nearest root, as OpenSM's {@code updn} and {@code ftree} rank them. Their routes go
 * towards the roots and then away from them, so two switches are joined only if some switch is above both.
 */
final class Ranks {
    private static final int UNRANKED = -1;

    private final Topology topology;
    private final List<Integer> roots;
    private final int[] rank;
    /** The ranked switches, from the roots down. */
    private final List<Integer> order;

    Ranks(Topology topology, List<Integer> roots) {
        this.topology = topology;
        this.roots = roots;
        rank = new int[topology.nodeCount()];
        Arrays.fill(rank, UNRANKED);
        roots.forEach(root -> rank[root] = 0);
        order = new ArrayList<>(roots);
        for (int head = 0; head < order.size(); head++) {
            int node = order.get(head);
            neighbours(node).filter(peer -> rank[peer] == UNRANKED).forEach(peer -> {
                rank[peer] = rank[node] + 1;
                order.add(peer);
            });
        }
    }

    List<Integer> roots() {
        return roots;
    }

    int of(int node) {
        return rank[node];
    }

    boolean reachAllSwitches() {
        return IntStream.range(0, rank.length).noneMatch(node -> topology.isSwitch(node) && rank[node] == UNRANKED);
    }

    /** With such a cable, a switch may send a packet up that came down to it, since it knows only the fewest hops. */
    boolean haveCableWithinARank() {
        return order.stream()
                .anyMatch(node -> neighbours(node).anyMatch(peer -> peer != node && rank[peer] == rank[node]));
    }

    long sum() {
        return order.stream().mapToLong(node -> rank[node]).sum();
    }

    /** Whether each of some switches has a route with each of the others. All must be ranked. */
    boolean join(int[] some, int[] others) {
        BitSet[] rootsAbove = new BitSet[rank.length];
        for (int node : order) {
            BitSet above = new BitSet();
            if (rank[node] == 0) {
                above.set(roots.indexOf(node));
            }
            neighbours(node).filter(peer -> rank[peer] < rank[node]).forEach(peer -> above.or(rootsAbove[peer]));
            rootsAbove[node] = above;
        }
        return Arrays.stream(some)
                .allMatch(
                        one -> Arrays.stream(others).allMatch(other -> rootsAbove[one].intersects(rootsAbove[other])));
    }

    private IntStream neighbours(int node) {
        return topology.links(node).filter(topology::isTrunk).map(topology::target);
    }
}
