package weir.formats.runs;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Numbers the ports of an edge list that has none, and joins the two directions of a cable. Takes linear time. */
final class Pairing {
    /** A cable, and the line that lists it from its other end, if any. */
    record Pair(Edge forth, @Nullable Edge back) {}

    private Pairing() {}

    /** The n-th line from a to b goes with the n-th from b to a. */
    static List<Pair> pairs(List<Edge> edges) {
        List<Pair> pairs = new ArrayList<>();
        Map<List<String>, Deque<Integer>> waiting = new HashMap<>();
        for (Edge edge : edges) {
            Deque<Integer> opposite = waiting.get(List.of(edge.b(), edge.a()));
            if (opposite == null || opposite.isEmpty()) {
                waiting.computeIfAbsent(List.of(edge.a(), edge.b()), ends -> new ArrayDeque<>(1))
                        .add(pairs.size());
                pairs.add(new Pair(edge, null));
            } else {
                int index = opposite.remove();
                pairs.set(index, new Pair(pairs.get(index).forth(), edge));
            }
        }
        return pairs;
    }

    /**
     * The lines with ports from 1. If every cable is listed both ways, a node's ports follow the lines that start with
     * it; otherwise they follow the cables that touch it.
     */
    static List<Edge> numbered(List<Edge> edges) {
        List<Pair> pairs = pairs(edges);
        boolean bothWays = 2 * pairs.size() == edges.size();
        Map<String, Integer> used = new HashMap<>();
        Map<Edge, Integer> ownPort = new HashMap<>();
        if (bothWays) {
            edges.forEach(edge -> ownPort.put(edge, used.merge(edge.a(), 1, Integer::sum)));
        }
        List<Edge> numbered = new ArrayList<>();
        for (Pair pair : pairs) {
            Edge forth = pair.forth();
            int from = bothWays ? Objects.requireNonNull(ownPort.get(forth)) : used.merge(forth.a(), 1, Integer::sum);
            int to = bothWays
                    ? Objects.requireNonNull(ownPort.get(pair.back()))
                    : used.merge(forth.b(), 1, Integer::sum);
            numbered.add(forth.between(from, to));
            if (pair.back() != null) {
                numbered.add(pair.back().between(to, from));
            }
        }
        return numbered;
    }
}
