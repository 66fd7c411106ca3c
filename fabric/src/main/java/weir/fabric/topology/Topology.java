package weir.fabric.topology;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.PortId;

/**
 * The nodes and cables of a fabric at one time. Immutable.
 *
 * <p>For hot paths, nodes and cabled ports have dense indices, in the order of GUID and port number. A cabled port's
 * index also names the <em>link</em> that leaves it: one direction of its cable. The links of a node are consecutive.
 * Indices hold for one topology only; {@link PortId} is the identity that lasts.
 *
 * <p>A cable that is not active carries no data. It has no links, and only {@link #inactiveCables} lists it.
 */
public final class Topology {
    /** What a look-up gives when there is no such node or link. */
    public static final int ABSENT = -1;

    public static final Topology EMPTY = new Topology(List.of(), List.of());

    private final List<Node> nodes;
    private final List<Cable> cables;
    private final List<Cable> inactiveCables;
    private final GuidIndex nodeIndex;
    private final Map<Lid, PortId> lidOwner = new HashMap<>();
    private final boolean[] isSwitch;
    private final int[] firstLink;
    private final int[] source;
    private final int[] portNumber;
    private final int[] reverse;
    private final Cable[] cableOf;
    private final double[] gbps;
    private volatile @Nullable SwitchGraph switches;

    /** @throws IllegalArgumentException if a GUID repeats, a port has two cables, or a cable ends at no listed node */
    public Topology(Collection<Node> nodes, Collection<Cable> cables) {
        this.nodes = nodes.stream().sorted(Comparator.comparing(Node::guid)).toList();
        List<Cable> all = cables.stream().sorted(Comparator.comparing(Cable::a)).toList();
        this.cables =
                all.stream().filter(cable -> cable.state() == LinkState.ACTIVE).toList();
        inactiveCables =
                all.stream().filter(cable -> cable.state() != LinkState.ACTIVE).toList();
        isSwitch = new boolean[this.nodes.size()];
        nodeIndex = new GuidIndex(this.nodes.size());
        IntStream.range(0, this.nodes.size()).forEach(this::register);

        List<PortId> ends = checkedEnds(all);
        if (!inactiveCables.isEmpty()) {
            ends = checkedEnds(this.cables);
        }
        firstLink = new int[this.nodes.size() + 1];
        source = new int[ends.size()];
        portNumber = new int[ends.size()];
        for (int link = 0; link < ends.size(); link++) {
            PortId end = ends.get(link);
            source[link] = indexOf(end.guid());
            portNumber[link] = end.port();
            firstLink[source[link] + 1]++;
        }
        Arrays.parallelPrefix(firstLink, Integer::sum);

        reverse = new int[ends.size()];
        cableOf = new Cable[ends.size()];
        for (Cable cable : this.cables) {
            int a = link(cable.a());
            int b = link(cable.b());
            reverse[a] = b;
            reverse[b] = a;
            cableOf[a] = cable;
            cableOf[b] = cable;
        }
        gbps = Arrays.stream(cableOf).mapToDouble(cable -> cable.rate().gbps()).toArray();
    }

    private List<PortId> checkedEnds(List<Cable> some) {
        List<PortId> ends = some.stream()
                .flatMap(cable -> Stream.of(cable.a(), cable.b()))
                .sorted()
                .toList();
        for (int at = 0; at < ends.size(); at++) {
            PortId end = ends.get(at);
            if (at > 0 && end.equals(ends.get(at - 1))) {
                throw new IllegalArgumentException("port " + end + " has two cables");
            }
            if (nodeIndex.find(end.guid()) == ABSENT) {
                throw new IllegalArgumentException("a cable ends at " + end + ", which is not among the nodes");
            }
        }
        return ends;
    }

    private void register(int index) {
        Node node = nodes.get(index);
        if (!nodeIndex.add(node.guid(), index)) {
            throw new IllegalArgumentException("two nodes have the GUID " + node.guid());
        }
        isSwitch[index] = node.isSwitch();
        for (Port port : node.ports()) {
            Lid base = port.lid();
            for (int offset = 0; base != null && offset < 1 << port.lmc(); offset++) {
                if (Lid.isUnicast((long) base.value() + offset)) {
                    lidOwner.putIfAbsent(new Lid(base.value() + offset), new PortId(node.guid(), port.number()));
                }
            }
        }
    }

    public List<Node> nodes() {
        return nodes;
    }

    /** Those that carry data. */
    public List<Cable> cables() {
        return cables;
    }

    public List<Cable> inactiveCables() {
        return inactiveCables;
    }

    /** Active or not. */
    public Stream<Cable> allCables() {
        return Stream.concat(cables.stream(), inactiveCables.stream());
    }

    /** The same without the cables at these ports. */
    public Topology without(Collection<PortId> ports) {
        Set<PortId> out = Set.copyOf(ports);
        return new Topology(
                nodes,
                allCables()
                        .filter(cable -> !out.contains(cable.a()) && !out.contains(cable.b()))
                        .toList());
    }

    public SwitchGraph switches() {
        SwitchGraph graph = switches;
        if (graph == null) {
            graph = new SwitchGraph(
                    this,
                    IntStream.range(0, nodes.size()).filter(this::isSwitch).toArray());
            switches = graph;
        }
        return graph;
    }

    public Cable cable(int link) {
        return cableOf[link];
    }

    public int nodeCount() {
        return nodes.size();
    }

    public Node node(int node) {
        return nodes.get(node);
    }

    public Optional<Node> node(Guid guid) {
        int node = indexOf(guid);
        return node == ABSENT ? Optional.empty() : Optional.of(nodes.get(node));
    }

    /** The node's index, or {@link #ABSENT}. */
    public int indexOf(Guid guid) {
        return nodeIndex.find(guid);
    }

    public boolean isSwitch(int node) {
        return isSwitch[node];
    }

    /** Whether the node sends and receives jobs' traffic: an adapter or a router, but no aggregation node. */
    public boolean isHost(int node) {
        return !isSwitch[node] && nodes.get(node).kind() != NodeKind.AGGREGATION_NODE;
    }

    /** The port that answers to this LID: port 0 of a switch, or a port of an adapter. */
    public Optional<PortId> owner(Lid lid) {
        return Optional.ofNullable(lidOwner.get(lid));
    }

    /** Every LID that a port answers to, rising. */
    public IntStream lids() {
        return lidOwner.keySet().stream().mapToInt(Lid::value).sorted();
    }

    /** Twice the number of cables. */
    public int linkCount() {
        return source.length;
    }

    /** A node's links run from here up to, but not including, {@link #endLink}. */
    public int firstLink(int node) {
        return firstLink[node];
    }

    public int endLink(int node) {
        return firstLink[node + 1];
    }

    /** The links that leave the node, by rising port. */
    public IntStream links(int node) {
        return IntStream.range(firstLink[node], firstLink[node + 1]);
    }

    /** The link that leaves this port, or {@link #ABSENT} if it has no cable. */
    public int link(PortId port) {
        int node = indexOf(port.guid());
        return node == ABSENT ? ABSENT : link(node, port.port());
    }

    /** The link that leaves this port of the node, or {@link #ABSENT} if it has no cable. */
    public int link(int node, int port) {
        // Where all lower ports are cabled, as they mostly are, the port's number gives its place.
        int likely = firstLink[node] + port - 1;
        if (likely >= firstLink[node] && likely < firstLink[node + 1] && portNumber[likely] == port) {
            return likely;
        }
        int found = Arrays.binarySearch(portNumber, firstLink[node], firstLink[node + 1], port);
        return found < 0 ? ABSENT : found;
    }

    public PortId portId(int link) {
        return new PortId(nodes.get(source[link]).guid(), portNumber[link]);
    }

    /** As in {@code leaf1 port 17}. */
    public String portName(int link) {
        return nodes.get(source[link]).displayName() + " port " + portNumber[link];
    }

    public int portNumber(int link) {
        return portNumber[link];
    }

    /** The node that sends on this link. */
    public int source(int link) {
        return source[link];
    }

    /** The node that receives from this link. */
    public int target(int link) {
        return source[reverse[link]];
    }

    /** The other direction of the same cable. */
    public int reverse(int link) {
        return reverse[link];
    }

    /** Whether the link joins two switches. */
    public boolean isTrunk(int link) {
        return isSwitch[source[link]] && isSwitch[target(link)];
    }

    public LinkRate rate(int link) {
        return cableOf[link].rate();
    }

    /** The link's data rate, or NaN if unknown. */
    public double gbps(int link) {
        return gbps[link];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Topology that
                        && nodes.equals(that.nodes)
                        && cables.equals(that.cables)
                        && inactiveCables.equals(that.inactiveCables));
    }

    @Override
    public int hashCode() {
        return Objects.hash(nodes, cables, inactiveCables);
    }

    @Override
    public String toString() {
        return "Topology[" + nodes.size() + " nodes, " + cables.size() + " cables]";
    }
}
