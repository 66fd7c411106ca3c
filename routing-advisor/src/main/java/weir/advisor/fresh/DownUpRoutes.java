package weir.advisor.fresh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import weir.advisor.Progress;
import weir.fabric.topology.Topology;

/**
 * Adds the routes that cannot go up and then down: from spine to spine, or from a spine that has lost its cable to a
 * leaf. They go down and up again, by turns that {@link Valleys} admits.
 *
 * <p>Turns are sought first at or above one switch, the pivot. If the pivot has a way to every switch, and only one to
 * each switch above it, those turns suffice and none is refused: a circle could neither close in the tree above the
 * pivot, nor return once it had left. Without such a pivot the search may come to a dead end, and tries another.
 */
final class DownUpRoutes {
    private static final int MOST_PIVOTS = 6;

    private final Tree tree;
    private final Valleys valleys;
    private final BitSet abovePivot;
    private final int[][] links;

    private DownUpRoutes(Tree tree, int pivot) {
        this.tree = tree;
        valleys = new Valleys(tree);
        abovePivot = above(tree, pivot);
        links = new int[tree.size()][];
        Arrays.setAll(
                links,
                at -> IntStream.concat(Arrays.stream(tree.up(at)), Arrays.stream(tree.down(at)))
                        .toArray());
    }

    /** The routes with every gap filled, or empty if no safe way was found. */
    static Optional<List<LidRoute>> complete(Tree tree, List<LidRoute> routes, Progress progress) {
        for (int pivot : pivots(tree)) {
            DownUpRoutes detours = new DownUpRoutes(tree, pivot);
            List<LidRoute> complete = new ArrayList<>();
            for (LidRoute route : routes) {
                progress.reached("routing between switches", (double) complete.size() / routes.size());
                Optional<LidRoute> filled = detours.fill(route);
                if (filled.isEmpty()) {
                    break;
                }
                complete.add(filled.get());
            }
            if (complete.size() == routes.size()) {
                return Optional.of(complete);
            }
        }
        return Optional.empty();
    }

    /** Those with ways to most switches, then with the fewest second ways up, then the highest. */
    private static List<Integer> pivots(Tree tree) {
        UpDownNextHops ways = new UpDownNextHops(tree);
        int[] reached = new int[tree.size()];
        long[] secondWays = new long[tree.size()];
        long[] parents = new long[tree.size()];
        Arrays.setAll(
                parents,
                at -> Arrays.stream(tree.up(at)).map(tree::to).distinct().count());
        for (int at = 0; at < tree.size(); at++) {
            ways.aimAt(at);
            reached[at] = ways.reached();
            secondWays[at] = above(tree, at).stream()
                    .mapToLong(upper -> parents[upper] - 1)
                    .sum();
        }
        return IntStream.range(0, tree.size())
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(at -> -reached[at])
                        .thenComparingLong(at -> secondWays[at])
                        .thenComparingInt(at -> -at))
                .limit(MOST_PIVOTS)
                .toList();
    }

    private static BitSet above(Tree tree, int pivot) {
        BitSet above = new BitSet();
        above.set(pivot);
        for (int at = pivot; at >= 0; at = above.nextSetBit(at + 1)) {
            for (int link : tree.up(at)) {
                above.set(tree.to(link));
            }
        }
        return above;
    }

    private Optional<LidRoute> fill(LidRoute route) {
        int home = tree.home(route.destination());
        BitSet open = new BitSet();
        for (int at = 0; at < tree.size(); at++) {
            if (at != home && route.next()[at] == Topology.ABSENT) {
                open.set(at);
            }
        }
        if (open.isEmpty()) {
            return Optional.of(route);
        }
        int[] next = route.next().clone();
        while (!open.isEmpty()) {
            if (!grow(next, open) && !considerValley(next, open)) {
                return Optional.empty();
            }
        }
        return Optional.of(new LidRoute(route.destination(), route.lid(), next));
    }

    /** Routes each open switch that has a permitted turn into a neighbour's route. */
    private boolean grow(int[] next, BitSet open) {
        BitSet before = (BitSet) open.clone();
        for (int at = before.nextSetBit(0); at >= 0; at = before.nextSetBit(at + 1)) {
            for (int link : links[at]) {
                int via = tree.to(link);
                if (!before.get(via) && valleys.permit(link, next[via])) {
                    next[at] = link;
                    open.clear(at);
                    break;
                }
            }
        }
        return !open.equals(before);
    }

    /** Has the best untried turn considered: one above the pivot if there is any, and the highest. */
    private boolean considerValley(int[] next, BitSet open) {
        int best = Topology.ABSENT;
        int bestRank = -1;
        for (int at = open.nextSetBit(0); at >= 0; at = open.nextSetBit(at + 1)) {
            for (int link : tree.down(at)) {
                int via = tree.to(link);
                int rank = via + (abovePivot.get(via) ? tree.size() : 0);
                if (rank > bestRank && !open.get(via) && !valleys.refused(link, next[via])) {
                    best = link;
                    bestRank = rank;
                }
            }
        }
        if (best != Topology.ABSENT) {
            valleys.consider(best, next[tree.to(best)]);
        }
        return best != Topology.ABSENT;
    }
}
