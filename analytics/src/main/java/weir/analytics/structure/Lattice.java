package weir.analytics.structure;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jgrapht.alg.util.UnionFind;
import weir.analytics.structure.TopologyFamily.FabricKind;
import weir.fabric.topology.SwitchGraph;

/**
 * Recognises a Cartesian product of lines, rings or cliques, in time N·d² for N switches of degree d.
 *
 * <p>The opposite sides of a square, and the sides of a triangle, run in one direction; that sorts edges into bundles.
 * Bundles that never meet at the corner of a square belong to one dimension. Only squares that exist are used as
 * evidence, so a missing cable does no harm.
 */
final class Lattice {
    /** A product with more is no lattice that anyone has cabled, and irregular networks have thousands. */
    private static final int MAX_BUNDLES = 1024;

    private record Corner(long one, long other) {}

    private record Side(int length, boolean isClique, boolean isRing, boolean isLine) {}

    private final SwitchGraph graph;
    private final UnionFind<Long> bundles = new UnionFind<>(Set.of());
    private final List<Corner> corners = new ArrayList<>();

    private Lattice(SwitchGraph graph) {
        this.graph = graph;
        graph.all()
                .forEach(a -> Arrays.stream(graph.neighbours(a))
                        .filter(b -> a < b)
                        .forEach(b -> bundles.addElement(edge(a, b))));
        graph.all().forEach(this::bundleAround);
    }

    static Optional<TopologyFamily> recognize(SwitchGraph graph) {
        List<Side> sides = new Lattice(graph).sides();
        double places = sides.stream().mapToDouble(Side::length).reduce(1, (a, b) -> a * b);
        if (graph.size() > places || graph.size() < 0.9 * places) {
            return Optional.empty();
        }
        List<Integer> lengths = sides.stream()
                .map(Side::length)
                .sorted(Comparator.reverseOrder())
                .toList();
        if (sides.stream().allMatch(Side::isClique) && lengths.get(0) > (sides.size() == 1 ? 2 : 3)) {
            return Optional.of(TopologyFamily.direct(FabricKind.FLATTENED_BUTTERFLY, lengths, 0));
        }
        if (graph.size() > 2 && sides.stream().allMatch(side -> side.isRing() || side.length() == 2)) {
            return Optional.of(TopologyFamily.direct(FabricKind.TORUS, withRingsOfFour(lengths), 0));
        }
        return sides.stream().allMatch(side -> side.isRing() || side.isLine())
                ? Optional.of(TopologyFamily.direct(FabricKind.MESH, lengths, 0))
                : Optional.empty();
    }

    /** A ring of four is a square, so it was found as two sides of two. */
    private static List<Integer> withRingsOfFour(List<Integer> lengths) {
        int twos = Collections.frequency(lengths, 2);
        List<Integer> rings = new ArrayList<>(lengths.subList(0, lengths.size() - twos / 2 * 2));
        rings.addAll(Collections.nCopies(twos / 2, 4));
        rings.sort(Comparator.reverseOrder());
        return List.copyOf(rings);
    }

    private long edge(int a, int b) {
        return (long) Math.min(a, b) * graph.size() + Math.max(a, b);
    }

    private void bundleAround(int at) {
        Map<Integer, List<Integer>> ways = new HashMap<>();
        for (int middle : graph.neighbours(at)) {
            for (int far : graph.neighbours(middle)) {
                if (far > at && graph.slot(at, far) >= 0) {
                    bundles.union(edge(at, middle), edge(at, far));
                } else if (far > at) {
                    ways.computeIfAbsent(far, key -> new ArrayList<>()).add(middle);
                }
            }
        }
        ways.forEach((far, middles) -> {
            if (middles.size() == 2 && graph.slot(middles.get(0), middles.get(1)) < 0) {
                bundles.union(edge(at, middles.get(0)), edge(middles.get(1), far));
                bundles.union(edge(at, middles.get(1)), edge(middles.get(0), far));
                corners.add(new Corner(edge(at, middles.get(0)), edge(at, middles.get(1))));
            }
        });
    }

    private List<Side> sides() {
        if (corners.isEmpty()) {
            return List.of(side(SwitchGraph.Edges.ALL));
        }
        Map<Long, Set<Long>> crossing = new TreeMap<>();
        for (Corner corner : corners) {
            long one = bundles.find(corner.one());
            long other = bundles.find(corner.other());
            crossing.computeIfAbsent(one, key -> new HashSet<>()).add(other);
            crossing.computeIfAbsent(other, key -> new HashSet<>()).add(one);
        }
        if (crossing.size() > MAX_BUNDLES) {
            return List.of();
        }
        // Damage may leave a scrap of a bundle that crosses few others, so the well-attested ones go first.
        List<Set<Long>> dimensions = new ArrayList<>();
        crossing.entrySet().stream()
                .sorted(Comparator.comparingInt(bundle -> -bundle.getValue().size()))
                .forEach(bundle -> dimensions.stream()
                        .filter(dimension -> Collections.disjoint(dimension, bundle.getValue()))
                        .findFirst()
                        .ifPresentOrElse(
                                dimension -> dimension.add(bundle.getKey()),
                                () -> dimensions.add(new HashSet<>(Set.of(bundle.getKey())))));
        return dimensions.stream()
                .map(dimension -> side((a, b) -> dimension.contains(bundles.find(edge(a, b)))))
                .toList();
    }

    /** What the most complete row along these edges looks like. */
    private Side side(SwitchGraph.Edges along) {
        int[] degree = graph.all()
                .map(a -> (int) Arrays.stream(graph.neighbours(a))
                        .filter(b -> along.has(a, b))
                        .count())
                .toArray();
        int[] row = Collections.max(
                graph.parts(along),
                Comparator.comparingInt(
                        part -> Arrays.stream(part).map(at -> degree[at]).sum()));
        long ends = Arrays.stream(row).map(at -> degree[at]).sum();
        boolean thin = Arrays.stream(row).allMatch(at -> degree[at] <= 2);
        return new Side(
                row.length,
                10 * ends >= 9L * row.length * (row.length - 1),
                thin && ends == 2L * row.length,
                thin && ends < 2L * row.length);
    }
}
