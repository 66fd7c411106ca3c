package weir.advisor.general;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weir.advisor.Progress;
import weir.fabric.Guid;
import weir.fabric.TestFabric;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Topology;

/** Fabrics, damage and measures for the tests of tables. */
public final class Shapes {
    private Shapes() {}

    /** A connected fabric with parallel cables, cables from a switch to itself, mixed rates and bare switches. */
    public static Topology random(Random random) {
        TestFabric fabric = new TestFabric();
        int switches = 1 + random.nextInt(16);
        List<LinkRate> rates = List.of(TestFabric.HDR, TestFabric.HDR, LinkRate.parse("2xEDR"), LinkRate.UNKNOWN);
        for (int at = 0; at < switches; at++) {
            fabric.addSwitch("s" + at);
            if (at > 0) {
                fabric.cable("s" + at, "s" + random.nextInt(Math.max(0, at - 3), at));
            }
            for (int host = random.nextInt(3); host > 0; host--) {
                fabric.addHost("h" + at + "-" + host, "s" + at);
            }
            if (random.nextInt(6) == 0) {
                fabric.add("sharp" + at, NodeKind.AGGREGATION_NODE).cable("s" + at, "sharp" + at);
            }
        }
        for (int extra = random.nextInt(2 * switches); extra > 0; extra--) {
            fabric.cable("s" + random.nextInt(switches), "s" + random.nextInt(switches), rates.get(random.nextInt(4)));
        }
        return fabric.topology();
    }

    public static Topology torus(int side, int dimensions, int hosts) {
        int switches = (int) Math.pow(side, dimensions);
        TestFabric fabric = withHosts(switches, hosts);
        for (int at = 0; at < switches; at++) {
            for (int stride = 1; stride < switches; stride *= side) {
                fabric.cable("s" + at, "s" + (at / stride % side == side - 1 ? at - (side - 1) * stride : at + stride));
            }
        }
        return fabric.topology();
    }

    /** Each group is fully meshed and has one cable to each other group. */
    public static Topology dragonfly(int groupSize, int hosts, int globalLinks) {
        int groups = groupSize * globalLinks + 1;
        TestFabric fabric = withHosts(groups * groupSize, hosts);
        for (int at = 0; at < groups * groupSize; at++) {
            for (int peer = at - at % groupSize; peer < at; peer++) {
                fabric.cable("s" + at, "s" + peer);
            }
        }
        for (int group = 0; group < groups; group++) {
            for (int gap = 1; group + gap < groups; gap++) {
                fabric.cable(
                        "s" + (group * groupSize + (gap - 1) / globalLinks),
                        "s" + ((group + gap) * groupSize + (groups - gap - 1) / globalLinks));
            }
        }
        return fabric.topology();
    }

    private static TestFabric withHosts(int switches, int hosts) {
        TestFabric fabric = new TestFabric();
        IntStream.range(0, switches).forEach(at -> fabric.addSwitch("s" + at));
        IntStream.range(0, switches * hosts).forEach(host -> fabric.addHost("h" + host, "s" + host / hosts));
        return fabric;
    }

    public static Topology without(Topology topology, Predicate<Node> lostNode, Predicate<Cable> lostCable) {
        List<Node> nodes = topology.nodes().stream().filter(lostNode.negate()).toList();
        Set<Guid> left = nodes.stream().map(Node::guid).collect(Collectors.toSet());
        return new Topology(
                nodes,
                topology.cables().stream()
                        .filter(cable -> left.contains(cable.a().guid())
                                && left.contains(cable.b().guid()))
                        .filter(lostCable.negate())
                        .toList());
    }

    public static double[] weights(Topology topology) {
        return IntStream.range(0, topology.linkCount())
                .mapToDouble(link -> topology.isHost(topology.source(link)) ? 1 : 0)
                .toArray();
    }

    public static ForwardingTables fresh(Topology topology) {
        return GeneralTables.of(topology, weights(topology), Progress.UNHEARD);
    }

    /** By link: the load over its capacity when each host spreads its full rate over all hosts. */
    public static double[] uniformLoads(Topology topology, ForwardingTables tables) {
        Forwarding routes = Forwarding.of(topology, tables, RoutingMode.STATIC);
        int[] hosts = IntStream.range(0, topology.linkCount())
                .filter(link -> topology.isHost(topology.source(link)))
                .toArray();
        double[] loads = new double[topology.linkCount()];
        for (int from : hosts) {
            for (int to : hosts) {
                for (int link : routes.between(topology.target(from), to).links()) {
                    loads[link] +=
                            topology.isTrunk(link) ? topology.gbps(from) / hosts.length / topology.gbps(link) : 0;
                }
            }
        }
        return loads;
    }

    public static double worstUniformLoad(Topology topology, ForwardingTables tables) {
        return Arrays.stream(uniformLoads(topology, tables)).max().orElseThrow();
    }
}
