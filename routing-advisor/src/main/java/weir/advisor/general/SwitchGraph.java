package weir.advisor.general;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import weir.fabric.Guid;
import weir.fabric.topology.Topology;

/**
 * The switches of a topology, numbered densely, and the links that join two different ones. Links keep the topology's
 * indices.
 *
 * <p>The routes to one destination are a <em>tree</em>: an array that gives each switch its outgoing link, {@link #HERE}
 * at the destination's own switch, or {@link #NONE}. Following a tree from any switch that has a link leads to HERE.
 */
public final class SwitchGraph {
    public static final int NONE = -1;
    public static final int HERE = -2;

    private final Topology topology;
    private final int[] nodes;
    private final int[] switchOf;
    private final int[] target;
    private final int[][] links;

    public SwitchGraph(Topology topology) {
        this.topology = topology;
        nodes = IntStream.range(0, topology.nodeCount())
                .filter(topology::isSwitch)
                .toArray();
        switchOf = new int[topology.nodeCount()];
        Arrays.fill(switchOf, NONE);
        links = new int[nodes.length][];
        for (int at = 0; at < nodes.length; at++) {
            switchOf[nodes[at]] = at;
            links[at] = topology.links(nodes[at]).filter(this::joinsTwoSwitches).toArray();
        }
        target = new int[topology.linkCount()];
        Arrays.setAll(target, link -> switchOf[topology.target(link)]);
    }

    public boolean joinsTwoSwitches(int link) {
        return topology.isTrunk(link) && topology.source(link) != topology.target(link);
    }

    public Topology topology() {
        return topology;
    }

    public int size() {
        return nodes.length;
    }

    public int node(int at) {
        return nodes[at];
    }

    public Guid guid(int at) {
        return topology.node(nodes[at]).guid();
    }

    /** The switch that a node is, or {@link #NONE}. */
    int switchOf(int node) {
        return switchOf[node];
    }

    /** The switch that receives from the link, or {@link #NONE}. */
    public int target(int link) {
        return target[link];
    }

    public int[] links(int at) {
        return links[at];
    }

    public boolean hasHosts(int at) {
        return topology.links(nodes[at]).anyMatch(link -> topology.isHost(topology.target(link)));
    }

    /** A tree in which no other switch has a route to {@code root} yet. */
    int[] bareTree(int root) {
        int[] tree = new int[size()];
        Arrays.fill(tree, NONE);
        tree[root] = HERE;
        return tree;
    }

    /** Copies the route that one switch has in {@code from}, as far as {@code into} lacks it. */
    void copyRoute(int start, int[] from, int[] into) {
        for (int at = start; into[at] == NONE && from[at] != NONE; at = target[from[at]]) {
            into[at] = from[at];
        }
    }

    /** The tree that is left of a link for each switch, once those that lead to a dead end or in a circle are dropped. */
    public int[] delivering(int[] chosen) {
        int[] tree = new int[chosen.length];
        Arrays.setAll(tree, at -> chosen[at] == HERE ? HERE : NONE);
        boolean[] seen = new boolean[chosen.length];
        for (int start = 0; start < chosen.length; start++) {
            int end = start;
            for (; !seen[end] && chosen[end] >= 0; end = target[chosen[end]]) {
                seen[end] = true;
            }
            if (tree[end] != NONE) {
                copyRoute(start, chosen, tree);
            }
        }
        return tree;
    }

    /** Each switch's distance from {@code root}, or {@link #NONE} if no cables lead there. */
    public int[] hopsFrom(int root) {
        int[] hops = new int[size()];
        Arrays.fill(hops, NONE);
        int[] queue = new int[size()];
        int count = 0;
        queue[count++] = root;
        hops[root] = 0;
        for (int head = 0; head < count; head++) {
            for (int link : links[queue[head]]) {
                if (hops[target[link]] == NONE) {
                    hops[target[link]] = hops[queue[head]] + 1;
                    queue[count++] = target[link];
                }
            }
        }
        return hops;
    }

    /** The switches with hosts before those without, and each kind from the fabric's centre outwards. */
    public int[] byCentrality() {
        long[] remoteness = new long[size()];
        Arrays.setAll(
                remoteness,
                at -> Arrays.stream(hopsFrom(at)).asLongStream().sum() + (hasHosts(at) ? 0 : Integer.MAX_VALUE));
        return IntStream.range(0, size())
                .boxed()
                .sorted(Comparator.comparingLong(at -> remoteness[at]))
                .mapToInt(Integer::intValue)
                .toArray();
    }
}
