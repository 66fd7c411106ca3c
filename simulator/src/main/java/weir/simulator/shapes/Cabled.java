package weir.simulator.shapes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Topology;
import weir.simulator.SimulationException;
import weir.simulator.flit.Network;

/**
 * A real fabric. Switches become routers and each host port on a switch a terminal. A cycle is the time of a flit on
 * the fastest link, and slower links take longer; one of unknown rate counts as the fastest. If the switches fall into
 * separate parts, the part with the most host ports is taken.
 */
public final class Cabled implements Shape {
    private final String name;
    private final Topology topology;
    private final ForwardingTables tables;
    private final int[] nodes;
    private final int[] links;
    private final int[] channels;
    private final double fastestGbps;
    private final Network network;

    public Cabled(String name, Topology topology, ForwardingTables tables) {
        this.name = name;
        this.topology = topology;
        this.tables = tables;
        nodes = largestPart(topology);
        int[] trunks = Arrays.stream(nodes)
                .flatMap(topology::links)
                .filter(topology::isTrunk)
                .toArray();
        int[] toHosts = linksToHosts(topology, nodes).toArray();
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
    public String name() {
        return name;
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

    public String terminalName(int terminal) {
        return topology.node(topology.source(links[network.injection(terminal)]))
                .displayName();
    }

    private int router(int node) {
        return Arrays.binarySearch(nodes, node);
    }

    private double rate(int link) {
        return Double.isNaN(topology.gbps(link)) ? 1 : topology.gbps(link) / fastestGbps;
    }

    private static IntStream linksToHosts(Topology topology, int[] switches) {
        return Arrays.stream(switches).flatMap(topology::links).filter(link -> topology.isHost(topology.target(link)));
    }

    private static int[] largestPart(Topology topology) {
        boolean[] seen = new boolean[topology.nodeCount()];
        int[] largest = {};
        long mostHosts = 0;
        for (int first = 0; first < seen.length; first++) {
            if (topology.isSwitch(first) && !seen[first]) {
                int[] part = partOf(first, topology, seen);
                long hosts = linksToHosts(topology, part).count();
                if (hosts > mostHosts) {
                    mostHosts = hosts;
                    largest = part;
                }
            }
        }
        return largest;
    }

    private static int[] partOf(int first, Topology topology, boolean[] seen) {
        List<Integer> part = new ArrayList<>(List.of(first));
        seen[first] = true;
        for (int i = 0; i < part.size(); i++) {
            for (int link = topology.firstLink(part.get(i)); link < topology.endLink(part.get(i)); link++) {
                if (topology.isTrunk(link) && !seen[topology.target(link)]) {
                    seen[topology.target(link)] = true;
                    part.add(topology.target(link));
                }
            }
        }
        return part.stream().mapToInt(Integer::intValue).sorted().toArray();
    }
}
