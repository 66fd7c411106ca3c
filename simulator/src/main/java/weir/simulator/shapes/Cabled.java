package weir.simulator.shapes;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;
import weir.simulator.SimulationException;
import weir.simulator.flit.Network;

/**
 * A real fabric. Switches become routers and each host port on a switch a terminal. A cycle is the time of a flit on
 * the fastest link, and slower links take longer; one of unknown rate counts as the fastest. If the switches fall into
 * separate parts, the part with the most host ports is taken.
 */
public final class Cabled extends Shape {
    private final Topology topology;
    private final ForwardingTables tables;
    private final int[] nodes;
    private final int[] links;
    private final int[] channels;
    private final double fastestGbps;
    private final Network network;

    public Cabled(String name, Topology topology, ForwardingTables tables) {
        super(name);
        this.topology = topology;
        this.tables = tables;
        SwitchGraph graph = topology.switches();
        int[] part = graph.size() == 0
                ? new int[0]
                : graph.parts(SwitchGraph.Edges.ALL).get(0);
        nodes = Arrays.stream(part).map(graph::node).toArray();
        int[] trunks = Arrays.stream(nodes)
                .flatMap(topology::links)
                .filter(topology::isTrunk)
                .toArray();
        int[] toHosts = Arrays.stream(part)
                .flatMap(at -> Arrays.stream(graph.hostLinks(at)))
                .toArray();
        if (toHosts.length < 2) {
            throw new SimulationException(name + " has no two host ports that switches connect");
        }
        Network.checkSize(toHosts.length, trunks.length);
        links = Stream.of(
                        trunks,
                        toHosts,
                        Arrays.stream(toHosts).map(topology::reverse).toArray())
                .flatMapToInt(Arrays::stream)
                .toArray();
        channels = new int[topology.linkCount()];
        Arrays.fill(channels, Topology.ABSENT);
        IntStream.range(0, links.length).forEach(channel -> channels[links[channel]] = channel);
        fastestGbps = Arrays.stream(links)
                .mapToDouble(topology::gbps)
                .filter(Double::isFinite)
                .max()
                .orElse(Double.NaN);

        Network.Builder builder = new Network.Builder(nodes.length);
        for (int link : trunks) {
            builder.connect(router(topology.source(link)), router(topology.target(link)), 1, rate(link));
        }
        for (int link : toHosts) {
            builder.attach(router(topology.source(link)), router(topology.source(link)), rate(link));
        }
        network = builder.build();
    }

    @Override
    public Network network() {
        return network;
    }

    public Topology topology() {
        return topology;
    }

    public ForwardingTables tables() {
        return tables;
    }

    /** The rate of a flit a cycle, or NaN if no link's rate is known. */
    public double fastestGbps() {
        return fastestGbps;
    }

    /** The router's index in the topology. */
    public int node(int router) {
        return nodes[router];
    }

    /** The channel's link in the topology. */
    public int link(int channel) {
        return links[channel];
    }

    /** The link's channel, or {@link Topology#ABSENT} if it is not simulated. */
    public int channel(int link) {
        return channels[link];
    }

    /** The terminal that sends on this link, or {@link Topology#ABSENT}. */
    public int terminal(int link) {
        return channels[link] < network.injection(0) ? Topology.ABSENT : channels[link] - network.injection(0);
    }

    public String routerName(int router) {
        return topology.node(nodes[router]).displayName();
    }

    private int router(int node) {
        return Arrays.binarySearch(nodes, node);
    }

    private double rate(int link) {
        return Double.isNaN(topology.gbps(link)) ? 1 : topology.gbps(link) / fastestGbps;
    }
}
