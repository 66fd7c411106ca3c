package weir.fabric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Port;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/** Builds small topologies by name, for the tests of every module. GUIDs and LIDs rise in the order of adding. */
public final class TestFabric {
    public static final LinkRate HDR = LinkRate.parse("4xHDR");

    private final Map<String, Node> nodes = new LinkedHashMap<>();
    private final Map<String, Integer> usedPorts = new HashMap<>();
    private final List<Cable> cables = new ArrayList<>();

    /** Every leaf has its hosts on the first ports, then one cable to each spine. Hosts are {@code host0 mlx5_0} and up. */
    public static TestFabric tree(int spines, int leaves, int hostsPerLeaf) {
        TestFabric fabric = new TestFabric();
        IntStream.range(0, spines).forEach(spine -> fabric.addSwitch("spine" + spine));
        for (int leaf = 0; leaf < leaves; leaf++) {
            fabric.addSwitch("leaf" + leaf);
            for (int host = 0; host < hostsPerLeaf; host++) {
                fabric.addHost("host" + (leaf * hostsPerLeaf + host) + " mlx5_0", "leaf" + leaf);
            }
            for (int spine = 0; spine < spines; spine++) {
                fabric.cable("leaf" + leaf, "spine" + spine);
            }
        }
        return fabric;
    }

    /**
     * A three-level 1:1 tree in which every switch has this many cables up. Spine {@code spineP-S} of pod P leads to the
     * cores {@code coreS-0} and up, and leaf {@code leafP-L} has the hosts {@code gpuP-L-0} and up.
     */
    public static TestFabric pods(int pods, int width) {
        TestFabric fabric = new TestFabric();
        IntStream.range(0, width * width).forEach(core -> fabric.addSwitch("core" + core / width + "-" + core % width));
        for (int pod = 0; pod < pods; pod++) {
            for (int i = 0; i < width; i++) {
                fabric.addSwitch("spine" + pod + "-" + i).addSwitch("leaf" + pod + "-" + i);
            }
            for (int i = 0; i < width; i++) {
                for (int j = 0; j < width; j++) {
                    fabric.addHost("gpu" + pod + "-" + i + "-" + j, "leaf" + pod + "-" + i)
                            .cable("leaf" + pod + "-" + i, "spine" + pod + "-" + j)
                            .cable("spine" + pod + "-" + i, "core" + i + "-" + j);
                }
            }
        }
        return fabric;
    }

    public TestFabric addSwitch(String name) {
        return add(name, NodeKind.SWITCH);
    }

    public TestFabric addHost(String name, String leaf) {
        return add(name, NodeKind.ADAPTER).cable(leaf, name);
    }

    public TestFabric add(String name, NodeKind kind) {
        Guid guid = new Guid(0xf00d_0000_0000_0000L + 0x10L * (nodes.size() + 1));
        Lid lid = new Lid(nodes.size() + 1);
        boolean isSwitch = kind == NodeKind.SWITCH;
        Port port = isSwitch ? Port.addressed(0, guid, lid) : Port.addressed(1, new Guid(guid.value() + 1), lid);
        nodes.put(name, new Node(guid, kind, name, isSwitch ? 64 : 1, guid, List.of(port)));
        return this;
    }

    /** Gives a device id to every node whose name starts so. */
    public TestFabric model(String prefix, int deviceId) {
        nodes.replaceAll((name, node) -> name.startsWith(prefix) ? node.withDeviceId(deviceId) : node);
        return this;
    }

    public TestFabric cable(String a, String b) {
        return cable(a, b, HDR);
    }

    /** Joins the next free port of each node. */
    public TestFabric cable(String a, String b, LinkRate rate) {
        cables.add(new Cable(
                port(a, usedPorts.merge(a, 1, Integer::sum)), port(b, usedPorts.merge(b, 1, Integer::sum)), rate));
        return this;
    }

    public Guid guid(String name) {
        return Objects.requireNonNull(nodes.get(name), name).guid();
    }

    public PortId port(String name, int port) {
        return new PortId(guid(name), port);
    }

    public Topology topology() {
        return new Topology(nodes.values(), cables);
    }

    /** Each node's hops to a switch; the largest int for adapters and where no cables lead. */
    public static int[] hopsTo(Topology topology, int node) {
        SwitchGraph graph = topology.switches();
        int[] hops = new int[topology.nodeCount()];
        Arrays.fill(hops, Integer.MAX_VALUE);
        SwitchGraph.Search search = graph.search(graph.switchOf(node));
        Arrays.stream(search.order()).forEach(at -> hops[graph.node(at)] = search.hops()[at]);
        return hops;
    }
}
