package weir.fabric.topology;

import static weir.fabric.topology.Topology.ABSENT;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import weir.fabric.Guid;

/**
 * The switches of a topology, numbered densely, and the links that join two different ones. Links keep the topology's
 * indices. Adapters forward nothing, so they only hang on their switch. Immutable: never write to its arrays.
 */
public final class SwitchGraph {
    public static final int UNREACHED = -1;

    /** Picks the ways from one switch to a neighbour. */
    public interface Edges {
        Edges ALL = (from, to) -> true;

        boolean has(int from, int to);
    }

    /** The switches that were reached, nearest first, and every switch's hops or {@link #UNREACHED}. */
    public record Search(int[] order, int[] hops) {}

    private final Topology topology;
    private final int[] nodes;
    private final int[] switchOf;
    private final int[] source;
    private final int[] target;
    private final int[][] links;
    private final int[][] hostLinks;
    private final int[][] neighbours;
    private final int[][] cables;
    private final double[][] gbps;
    private final int[] leaves;

    SwitchGraph(Topology topology, int[] nodes) {
        this.topology = topology;
        this.nodes = nodes;
        switchOf = new int[topology.nodeCount()];
        Arrays.fill(switchOf, ABSENT);
        all().forEach(at -> switchOf[nodes[at]] = at);
        source = new int[topology.linkCount()];
        target = new int[topology.linkCount()];
        Arrays.setAll(source, link -> switchOf[topology.source(link)]);
        Arrays.setAll(target, link -> switchOf[topology.target(link)]);
        links = new int[nodes.length][];
        hostLinks = new int[nodes.length][];
        neighbours = new int[nodes.length][];
        cables = new int[nodes.length][];
        gbps = new double[nodes.length][];
        all().forEach(this::read);
        leaves = all().filter(this::hasHosts).toArray();
    }

    private void read(int at) {
        links[at] = topology.links(nodes[at]).filter(this::joinsTwoSwitches).toArray();
        hostLinks[at] = topology.links(nodes[at])
                .filter(link -> topology.isHost(topology.target(link)))
                .toArray();
        neighbours[at] =
                Arrays.stream(links[at]).map(this::target).distinct().sorted().toArray();
        cables[at] = new int[neighbours[at].length];
        gbps[at] = new double[neighbours[at].length];
        for (int link : links[at]) {
            int slot = slot(at, target[link]);
            cables[at][slot]++;
            gbps[at][slot] += topology.gbps(link);
        }
    }

    /** These switches alone, numbered in the given order. */
    public SwitchGraph only(int[] switches) {
        return new SwitchGraph(topology, Arrays.stream(switches).map(this::node).toArray());
    }

    public Topology topology() {
        return topology;
    }

    public int size() {
        return nodes.length;
    }

    public IntStream all() {
        return IntStream.range(0, nodes.length);
    }

    /** The switches that have hosts. */
    public int[] leaves() {
        return leaves;
    }

    /** The switch's index in the topology. */
    public int node(int at) {
        return nodes[at];
    }

    /** The switch that a node is, or {@link Topology#ABSENT}. */
    public int switchOf(int node) {
        return switchOf[node];
    }

    public Guid guid(int at) {
        return topology.node(nodes[at]).guid();
    }

    public String name(int at) {
        return topology.node(nodes[at]).displayName();
    }

    /** The switch that sends on the link, or {@link Topology#ABSENT}. */
    public int source(int link) {
        return source[link];
    }

    /** The switch that receives from the link, or {@link Topology#ABSENT}. */
    public int target(int link) {
        return target[link];
    }

    public boolean joinsTwoSwitches(int link) {
        return source[link] != ABSENT && target[link] != ABSENT && source[link] != target[link];
    }

    /** The links to other switches, by rising port. */
    public int[] links(int at) {
        return links[at];
    }

    public int[] hostLinks(int at) {
        return hostLinks[at];
    }

    /** The rate of each port of a host. */
    public DoubleStream hostGbps() {
        return Arrays.stream(hostLinks).flatMapToInt(Arrays::stream).mapToDouble(topology::gbps);
    }

    public boolean hasHosts(int at) {
        return hostLinks[at].length > 0;
    }

    /** How many ports of hosts are on these switches. */
    public int hostPorts(int... switches) {
        int ports = 0;
        for (int at : switches) {
            ports += hostLinks[at].length;
        }
        return ports;
    }

    /** Each once, rising. */
    public int[] neighbours(int at) {
        return neighbours[at];
    }

    /** The capacity to each of the {@link #neighbours}. */
    public double[] gbps(int at) {
        return gbps[at];
    }

    /** The number of cables to each of the {@link #neighbours}. */
    public int[] cables(int at) {
        return cables[at];
    }

    /** Where {@code b} stands among the neighbours of {@code a}; negative if it does not. */
    public int slot(int a, int b) {
        return Arrays.binarySearch(neighbours[a], b);
    }

    public int cablesBetween(int a, int b) {
        int slot = slot(a, b);
        return slot < 0 ? 0 : cables[a][slot];
    }

    /** Breadth first, from all of these switches at once. */
    public Search search(int... from) {
        return search(Edges.ALL, from);
    }

    public Search search(Edges edges, int... from) {
        int[] hops = unreached();
        return new Search(spread(edges, from, hops, new int[size()]), hops);
    }

    /** What these edges hold together, the set with the most host ports first. Each is asked lower end first. */
    public List<int[]> parts(Edges edges) {
        List<int[]> parts = new ArrayList<>();
        int[] hops = unreached();
        int[] queue = new int[size()];
        for (int at = 0; at < size(); at++) {
            if (hops[at] == UNREACHED) {
                int[] part = spread((a, b) -> edges.has(Math.min(a, b), Math.max(a, b)), new int[] {at}, hops, queue);
                Arrays.sort(part);
                parts.add(part);
            }
        }
        parts.sort(Comparator.<int[]>comparingInt(part -> -hostPorts(part)).thenComparingInt(part -> -part.length));
        return parts;
    }

    /** For each switch, the position of its set in the list, or -1. */
    public int[] membership(List<int[]> sets) {
        int[] set = unreached();
        for (int i = 0; i < sets.size(); i++) {
            for (int at : sets.get(i)) {
                set[at] = i;
            }
        }
        return set;
    }

    /** Whether the switches at its ends would be apart without the link's cable. */
    public boolean isBridge(int link) {
        int near = source[link];
        int far = target[link];
        return cablesBetween(near, far) == 1
                && search((a, b) -> a != near || b != far, near).hops()[far] == UNREACHED;
    }

    /** The switches with hosts before those without, and each kind from the fabric's centre outwards. */
    public int[] byCentrality() {
        long[] remoteness = all().mapToLong(at ->
                        Arrays.stream(search(at).hops()).asLongStream().sum() + (hasHosts(at) ? 0 : Integer.MAX_VALUE))
                .toArray();
        return all().boxed()
                .sorted(Comparator.comparingLong(at -> remoteness[at]))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    private int[] unreached() {
        int[] hops = new int[size()];
        Arrays.fill(hops, UNREACHED);
        return hops;
    }

    private int[] spread(Edges edges, int[] from, int[] hops, int[] queue) {
        int found = 0;
        for (int at : from) {
            hops[at] = 0;
            queue[found++] = at;
        }
        for (int head = 0; head < found; head++) {
            int at = queue[head];
            for (int next : neighbours[at]) {
                if (hops[next] == UNREACHED && edges.has(at, next)) {
                    hops[next] = hops[at] + 1;
                    queue[found++] = next;
                }
            }
        }
        return Arrays.copyOf(queue, found);
    }
}
