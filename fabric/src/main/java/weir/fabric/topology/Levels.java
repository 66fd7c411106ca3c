package weir.fabric.topology;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * How far each switch stands above the hosts: leaves are level 1, and adapters level 0. In a direct network, such as
 * a torus or dragonfly, every switch is level 1. Takes time linear in the number of links times the radix.
 *
 * <p>Sites plug a management host or two into a spine. A switch with under a quarter of the hosts of the typical
 * leaf, whose neighbours include a full one, is therefore not taken for a leaf. Nor is one with more hosts, such as
 * storage, that joins the same leaves as another spine does.
 *
 * <p>Hosts also sit on cores, and on leaves that are cabled to the cores or to the spines of several pods. Counting
 * from those would turn cores into spines or leaves, so only the leaves of pods are counted from.
 *
 * <p>A leaf or pod whose hosts are all off would seem to stand above the spines. A switch that is cabled like one two
 * levels below it, and joins nothing that was not joined without it, is therefore put beside that one.
 */
public final class Levels {
    private final Topology topology;
    private final int[] level;
    private final BitSet outsidePods = new BitSet();

    public Levels(Topology topology) {
        this.topology = topology;
        level = new int[topology.nodeCount()];
        SwitchGraph graph = topology.switches();
        int[] hosts = graph.all().map(graph::hostPorts).toArray();
        int few = ofMedianHost(graph, graph.leaves(), hosts) / 4;
        int[] full = Arrays.stream(graph.leaves())
                .filter(at ->
                        hosts[at] > few || Arrays.stream(graph.neighbours(at)).noneMatch(other -> hosts[other] > few))
                .toArray();
        int[] counted = new int[hosts.length];
        Arrays.stream(full).forEach(at -> counted[at] = hosts[at]);
        int[] leaves =
                Arrays.stream(full).filter(at -> !isSpine(graph, counted, at)).toArray();
        int[] hops = graph.search(leavesOfPods(graph, leaves.length > 0 ? leaves : full, few))
                .hops();
        graph.all().forEach(at -> level[graph.node(at)] = hops[at] + 1);
        foldIdleBranches();
    }

    /** Its twin has no hosts, or both have at most half as many as each leaf that they join. */
    private static boolean isSpine(SwitchGraph graph, int[] hosts, int at) {
        int[] leaves = withHosts(graph, hosts, at);
        if (leaves.length < 2) {
            return false;
        }
        int least = Arrays.stream(leaves).map(leaf -> hosts[leaf]).min().orElseThrow();
        int usual = Arrays.stream(leaves).map(leaf -> hosts[leaf]).sorted().toArray()[leaves.length / 2];
        return hosts[at] <= usual
                && Arrays.stream(graph.neighbours(leaves[0]))
                        .filter(twin -> twin != at && graph.slot(at, twin) < 0)
                        .filter(twin -> hosts[twin] == 0 || 2 * Math.max(hosts[at], hosts[twin]) <= least)
                        .anyMatch(twin -> alike(leaves, withHosts(graph, hosts, twin)));
    }

    private static int[] withHosts(SwitchGraph graph, int[] hosts, int at) {
        return Arrays.stream(graph.neighbours(at))
                .filter(other -> hosts[other] > 0)
                .toArray();
    }

    /** Leaves with the usual company show where the pods and cores are, and the others are judged by those. */
    private int[] leavesOfPods(SwitchGraph graph, int[] leaves, int few) {
        int[] company = company(graph, leaves);
        int usual = ofMedianHost(graph, leaves, company);
        IntPredicate isUsual = at -> 2 * company[at] > usual;
        if (Arrays.stream(leaves).allMatch(isUsual)) {
            return leaves;
        }
        int[] hops =
                graph.search(Arrays.stream(leaves).filter(isUsual).toArray()).hops();
        List<int[]> pods = graph.parts((a, b) -> Math.min(hops[a], hops[b]) == 0 && hops[a] + hops[b] == 1).stream()
                .filter(part -> part.length > 1)
                .toList();
        int[] pod = graph.membership(pods);
        long[] podsJoined = graph.all()
                .mapToLong(at -> hops[at] != 2
                        ? 0
                        : Arrays.stream(graph.neighbours(at))
                                .map(other -> pod[other])
                                .filter(each -> each >= 0)
                                .distinct()
                                .count())
                .toArray();
        IntStream.Builder kept = IntStream.builder();
        for (int at : leaves) {
            boolean onCores =
                    hops[at] == 3 && Arrays.stream(graph.neighbours(at)).allMatch(other -> podsJoined[other] > 1);
            boolean isCore = 2 * podsJoined[at] > pods.size() && graph.hostPorts(at) <= few;
            if (!onCores && podsJoined[at] < 2) {
                kept.add(at);
            } else if (!isCore) {
                outsidePods.set(graph.node(at));
            }
        }
        return kept.build().toArray();
    }

    /** For each of these leaves, the hosts of those that share most of its neighbours, its own included. */
    private static int[] company(SwitchGraph graph, int[] leaves) {
        int[] company = new int[graph.size()];
        int[] shared = new int[graph.size()];
        for (int at : leaves) {
            int[] spines = graph.neighbours(at);
            for (int spine : spines) {
                for (int other : graph.neighbours(spine)) {
                    company[at] += ++shared[other] == spines.length / 2 + 1 ? graph.hostPorts(other) : 0;
                }
            }
            for (int spine : spines) {
                Arrays.stream(graph.neighbours(spine)).forEach(other -> shared[other] = 0);
            }
        }
        return company;
    }

    private void foldIdleBranches() {
        int[] height = level.clone();
        int[] pod = IntStream.range(0, height.length).toArray();
        int[] rising = IntStream.range(0, height.length)
                .filter(node -> height[node] > 1)
                .boxed()
                .sorted(Comparator.comparingInt(node -> height[node]))
                .mapToInt(Integer::intValue)
                .toArray();
        int[][] below = new int[height.length][];
        int[][] above = new int[height.length][];
        Arrays.setAll(below, node -> neighboursAt(node, height, height[node] - 1));
        Arrays.setAll(above, node -> neighboursAt(node, height, height[node] + 1));
        int joined = 0;
        for (int node : rising) {
            for (; height[rising[joined]] < height[node]; joined++) {
                for (int lower : below[rising[joined]]) {
                    pod[root(pod, lower)] = root(pod, rising[joined]);
                }
            }
            int[] feet = below[node];
            if (outsidePods.get(node)) {
                level[node] = 1;
            } else if (Arrays.stream(feet).allMatch(foot -> level[foot] < height[foot])) {
                level[node] = Math.max(1, level[feet[0]] - 1);
            } else if (Arrays.stream(feet).allMatch(foot -> root(pod, foot) == root(pod, feet[0]))
                    && Arrays.stream(below[feet[0]]).anyMatch(twin -> alike(feet, above[twin]))) {
                level[node] = height[node] - 2;
            }
        }
    }

    private int[] neighboursAt(int node, int[] height, int wanted) {
        return topology.links(node)
                .filter(topology::isTrunk)
                .map(topology::target)
                .filter(other -> height[other] == wanted)
                .distinct()
                .sorted()
                .toArray();
    }

    /** Whether two sorted sets share three quarters of the first and half of the second. */
    private static boolean alike(int[] some, int[] others) {
        long shared = Arrays.stream(some)
                .filter(node -> Arrays.binarySearch(others, node) >= 0)
                .count();
        return 4 * shared >= 3L * some.length && 2 * shared >= others.length;
    }

    private static int root(int[] parent, int node) {
        int at = node;
        while (parent[at] != at) {
            parent[at] = parent[parent[at]];
            at = parent[at];
        }
        return at;
    }

    /** The figure of the switch that has the median host, when these switches are sorted by it. */
    private static int ofMedianHost(SwitchGraph graph, int[] switches, int[] figure) {
        List<Integer> rising = Arrays.stream(switches)
                .boxed()
                .sorted(Comparator.comparingInt(at -> figure[at]))
                .toList();
        int left = graph.hostPorts(switches) / 2;
        for (int at : rising) {
            left -= graph.hostPorts(at);
            if (left < 0) {
                return figure[at];
            }
        }
        return 0;
    }

    /** 0 for what is no switch, and for a switch that no host can reach. */
    public int of(int node) {
        return level[node];
    }

    /** Whether it is a leaf that is cabled to cores, or to the spines of several pods. */
    public boolean isOutsidePods(int node) {
        return outsidePods.get(node);
    }

    public int top() {
        return Arrays.stream(level).max().orElse(0);
    }

    /** 1 for a link that leads up, -1 for one that leads down, and 0 within a level. */
    public int slope(int link) {
        return Integer.signum(level[topology.target(link)] - level[topology.source(link)]);
    }

    /** The level of the cable's lower end: 0 for a host's cable, 1 for one from a leaf to a spine. */
    public int tier(int link) {
        return Math.min(level[topology.source(link)], level[topology.target(link)]);
    }
}
