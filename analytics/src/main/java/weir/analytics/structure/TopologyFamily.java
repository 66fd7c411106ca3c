package weir.analytics.structure;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.Levels;
import weir.fabric.topology.SwitchGraph;

/**
 * The family that a network belongs to. Names play no part, and a few missing or stray cables do not change it.
 *
 * @param levels of switches; 1 in a direct network
 * @param dimensions the sides of a torus, mesh or flattened butterfly, longest first
 * @param groups a dragonfly's groups, or the {@link Pods} of a tree with three or more levels; else 0
 * @param zones trees of their own that thin links join; 1 where there is no such division
 */
public record TopologyFamily(FabricKind kind, int levels, List<Integer> dimensions, int groups, int zones) {
    /** Above this oversubscription the top level is a bridge between zones, and no core. */
    private static final double THIN = 2.5;

    /** The families. */
    public enum FabricKind {
        NO_SWITCH,
        SINGLE_SWITCH,
        FAT_TREE,
        DRAGONFLY,
        TORUS,
        MESH,
        FLATTENED_BUTTERFLY,
        IRREGULAR
    }

    static TopologyFamily of(SwitchGraph graph, Levels levels, Hosts hosts) {
        if (graph.size() < 2) {
            return graph.size() == 0
                    ? new TopologyFamily(FabricKind.NO_SWITCH, 0, List.of(), 0, 0)
                    : direct(FabricKind.SINGLE_SWITCH, List.of(), 0);
        }
        return tree(graph, levels, hosts)
                .or(() -> Lattice.recognize(graph))
                .or(() -> dragonfly(graph))
                .orElseGet(() -> direct(FabricKind.IRREGULAR, List.of(), 0));
    }

    static TopologyFamily direct(FabricKind kind, List<Integer> dimensions, int groups) {
        return new TopologyFamily(kind, 1, dimensions, groups, 1);
    }

    /** The sets of switches that cables between levels hold together. */
    static List<int[]> trees(SwitchGraph graph, Levels levels) {
        return graph.parts((a, b) -> levels.of(graph.node(a)) != levels.of(graph.node(b))).stream()
                .filter(part -> part.length > 1)
                .toList();
    }

    private static Optional<TopologyFamily> tree(SwitchGraph graph, Levels levels, Hosts hosts) {
        int[] level = graph.all().map(at -> levels.of(graph.node(at))).toArray();
        List<int[]> trees = trees(graph, levels);
        int[] tree = graph.membership(trees);
        int sloped = 0;
        int flat = 0;
        for (int a = 0; a < graph.size(); a++) {
            for (int b : graph.neighbours(a)) {
                sloped += level[a] != level[b] ? 1 : 0;
                flat += level[a] == level[b] && (tree[a] == tree[b] || tree[a] < 0 || tree[b] < 0) ? 1 : 0;
            }
        }
        if (sloped == 0 || 3 * flat > sloped) {
            return Optional.empty();
        }
        int top = Arrays.stream(level).max().orElseThrow();
        if (trees.size() > 2 && allJoined(graph, trees)) {
            return Optional.of(new TopologyFamily(FabricKind.DRAGONFLY, top, List.of(), trees.size(), 1));
        }
        boolean bridged = top > 2 && Level.inTree(graph, levels, top - 1).oversubscription() > THIN;
        int zones = bridged ? branches(graph, levels, top - 1).size() : trees.size();
        boolean hasPods = top > (bridged && zones > 1 ? 3 : 2);
        int pods = hasPods ? Pods.count(graph, branches(graph, levels, 2), hosts) : 0;
        return Optional.of(new TopologyFamily(FabricKind.FAT_TREE, top, List.of(), pods, zones));
    }

    /** The sets with hosts into which the tree falls when it is cut off above this level. */
    private static List<int[]> branches(SwitchGraph graph, Levels levels, int highest) {
        int[] level = graph.all()
                .map(graph::node)
                .map(node -> levels.isOutsidePods(node) ? Integer.MAX_VALUE : levels.of(node))
                .toArray();
        return graph.parts((a, b) -> level[a] != level[b] && Math.max(level[a], level[b]) <= highest).stream()
                .filter(part -> part.length > 1 && graph.hostPorts(part) > 0)
                .toList();
    }

    /** Cables within a group lie on more triangles than those between groups, so some threshold parts the two. */
    private static Optional<TopologyFamily> dragonfly(SwitchGraph graph) {
        int[][] triangles = new int[graph.size()][];
        Arrays.setAll(
                triangles,
                a -> Arrays.stream(graph.neighbours(a))
                        .map(b -> (int) Arrays.stream(graph.neighbours(b))
                                .filter(c -> graph.slot(a, c) >= 0)
                                .count())
                        .toArray());
        return Arrays.stream(triangles)
                .flatMapToInt(Arrays::stream)
                .filter(count -> count > 0)
                .distinct()
                .boxed()
                .sorted(Comparator.reverseOrder())
                .map(least -> graph.parts((a, b) -> triangles[a][graph.slot(a, b)] >= least))
                .filter(groups -> groups.size() > 2 && evenlySized(groups) && allJoined(graph, groups))
                .findFirst()
                .map(groups -> direct(FabricKind.DRAGONFLY, List.of(), groups.size()));
    }

    private static boolean evenlySized(List<int[]> groups) {
        int usual = MajorityPattern.of(groups.stream().mapToInt(group -> group.length));
        return usual > 2 && groups.stream().allMatch(group -> 4 * Math.abs(group.length - usual) <= usual);
    }

    /** Whether nine in ten pairs of groups have a cable between them. */
    private static boolean allJoined(SwitchGraph graph, List<int[]> groups) {
        int[] group = graph.membership(groups);
        long joined = groups.stream()
                .mapToLong(members -> Arrays.stream(members)
                        .flatMap(at -> Arrays.stream(graph.neighbours(at)))
                        .map(at -> group[at])
                        .filter(other -> other >= 0 && other != group[members[0]])
                        .distinct()
                        .count())
                .sum();
        return 10 * joined >= 9L * groups.size() * (groups.size() - 1);
    }
}
