package weir.advisor.check;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import weir.fabric.topology.Topology;

/** The channel dependence graph: a link waits for the credits of each link that its packets take next. */
final class ChannelDependencies {
    private static final byte UNSEEN = 0;
    private static final byte ON_PATH = 1;
    private static final byte DONE = 2;

    private final Topology topology;

    /** Each link has a row of bits, one for each link of the node that it leads to. */
    private final int[] row;

    /** Added to a next link's index, this gives its bit in the row. */
    private final int[] offset;

    private final BitSet waits;

    ChannelDependencies(Topology topology) {
        this.topology = topology;
        row = new int[topology.linkCount() + 1];
        offset = new int[topology.linkCount()];
        for (int link = 0; link < offset.length; link++) {
            int node = topology.target(link);
            offset[link] = row[link] - topology.firstLink(node);
            row[link + 1] = offset[link] + topology.endLink(node);
        }
        waits = new BitSet(row[offset.length]);
    }

    /** Takes two steps of {@link Hops} in a row. An end of a route waits for nothing, and is passed over. */
    void add(int step, int nextStep) {
        if (step >= 0 && nextStep >= 0) {
            waits.set(offset[step] + nextStep);
        }
    }

    /** The links of one cycle in order, or none. No cycle through its first link is shorter. */
    List<Integer> cycle() {
        int start = linkOnCycle();
        if (start == Topology.ABSENT) {
            return List.of();
        }
        Map<Integer, Integer> cameFrom = new HashMap<>();
        Deque<Integer> queue = new ArrayDeque<>(List.of(start));
        while (!cameFrom.containsKey(start)) {
            int link = queue.remove();
            topology.links(topology.target(link)).forEach(next -> {
                if (waits.get(offset[link] + next) && cameFrom.putIfAbsent(next, link) == null) {
                    queue.add(next);
                }
            });
        }
        Deque<Integer> cycle = new ArrayDeque<>();
        int link = start;
        do {
            link = Objects.requireNonNull(cameFrom.get(link));
            cycle.addFirst(link);
        } while (link != start);
        return List.copyOf(cycle);
    }

    /** A depth-first search on a stack of its own, since a path may pass every link. */
    private int linkOnCycle() {
        byte[] state = new byte[offset.length];
        int[] nextBit = row.clone();
        int[] path = new int[offset.length];
        for (int root = 0; root < offset.length; root++) {
            int depth = 0;
            if (state[root] == UNSEEN) {
                path[depth++] = root;
            }
            while (depth > 0) {
                int link = path[depth - 1];
                state[link] = ON_PATH;
                int bit = nextBit[link]++;
                if (bit == row[link + 1]) {
                    state[link] = DONE;
                    depth--;
                } else if (waits.get(bit)) {
                    int next = bit - offset[link];
                    if (state[next] == ON_PATH) {
                        return next;
                    }
                    if (state[next] == UNSEEN) {
                        path[depth++] = next;
                    }
                }
            }
        }
        return Topology.ABSENT;
    }
}
