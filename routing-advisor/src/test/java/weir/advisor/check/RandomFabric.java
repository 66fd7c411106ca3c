package weir.advisor.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weir.fabric.Guid;
import weir.fabric.TestFabric;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Topology;

/** A small connected fabric with tables of any quality, and the slow, plain way to judge them. */
final class RandomFabric {
    final Topology topology;
    private final Random random;

    RandomFabric(long seed) {
        random = new Random(seed);
        TestFabric fabric = new TestFabric().addSwitch("s0");
        int switches = 2 + random.nextInt(5);
        for (int i = 1; i < switches; i++) {
            fabric.addSwitch("s" + i).cable("s" + i, "s" + (random.nextInt(4) == 0 ? random.nextInt(i) : i - 1));
        }
        fabric.cable("s0", "s" + (switches - 1));
        for (int i = random.nextInt(3); i > 0; i--) {
            int a = random.nextInt(switches);
            fabric.cable("s" + a, "s" + (a + 1 + random.nextInt(switches - 1)) % switches);
        }
        for (int i = 2 + random.nextInt(9); i > 0; i--) {
            fabric.add("h" + i, random.nextInt(8) == 0 ? NodeKind.AGGREGATION_NODE : NodeKind.ADAPTER)
                    .cable("s" + random.nextInt(switches), "h" + i);
        }
        topology = fabric.topology();
    }

    /** Shortest paths, chosen at random, with this share of the entries set to any port at all. */
    static ForwardingTables shortest(Topology topology, Random random, double damage) {
        Map<Guid, ForwardingTable> tables = new HashMap<>();
        for (int at : switches(topology)) {
            ForwardingTable.Builder table = new ForwardingTable.Builder();
            for (int to = 0; to < topology.nodeCount(); to++) {
                int target = to;
                int[] hops = TestFabric.hopsTo(topology, topology.isSwitch(to) ? to : leaf(topology, to));
                int[] ports = topology.links(at)
                        .filter(link -> topology.target(link) == target
                                || (topology.isTrunk(link) && hops[topology.target(link)] < hops[at]))
                        .map(topology::portNumber)
                        .toArray();
                int port = to == at ? 0 : ports[random.nextInt(ports.length)];
                table.route(lid(topology, to), random.nextDouble() < damage ? random.nextInt(5) : port);
            }
            tables.put(topology.node(at).guid(), table.build());
        }
        return new ForwardingTables(tables);
    }

    ForwardingTables tables() {
        return shortest(topology, random, random.nextBoolean() ? 0 : 0.05);
    }

    static int[] switches(Topology topology) {
        return IntStream.range(0, topology.nodeCount())
                .filter(topology::isSwitch)
                .toArray();
    }

    /** One packet's way: the links that it took, and how it ended. */
    record Walk(List<Integer> links, boolean delivered, boolean circles) {}

    List<Walk> betweenHosts(ForwardingTables tables) {
        int[] hosts = IntStream.range(0, topology.nodeCount())
                .filter(topology::isHost)
                .toArray();
        List<Walk> walks = new ArrayList<>();
        for (int from : hosts) {
            Arrays.stream(hosts)
                    .filter(to -> to != from)
                    .forEach(to -> walks.add(walk(tables, leaf(topology, from), to)));
        }
        return walks;
    }

    List<Walk> anywhere(ForwardingTables tables) {
        List<Walk> walks = new ArrayList<>();
        for (int from : switches(topology)) {
            IntStream.range(0, topology.nodeCount()).forEach(to -> walks.add(walk(tables, from, to)));
        }
        return walks;
    }

    /** Each pair of links that a delivered packet takes in a row. */
    static Set<List<Integer>> waits(List<Walk> walks) {
        return walks.stream()
                .filter(Walk::delivered)
                .flatMap(walk -> IntStream.range(1, walk.links().size())
                        .mapToObj(i -> walk.links().subList(i - 1, i + 1)))
                .collect(Collectors.toSet());
    }

    /** Takes away the waits for links that wait for nothing. Only a cycle withstands that. */
    static boolean hasCreditLoop(List<Walk> walks) {
        Set<List<Integer>> waits = new HashSet<>(waits(walks));
        while (true) {
            Set<Integer> waiting = waits.stream().map(wait -> wait.get(0)).collect(Collectors.toSet());
            if (!waits.removeIf(wait -> !waiting.contains(wait.get(1)))) {
                return !waits.isEmpty();
            }
        }
    }

    private Walk walk(ForwardingTables tables, int from, int to) {
        List<Integer> links = new ArrayList<>();
        int at = from;
        while (topology.isSwitch(at) && links.size() <= topology.nodeCount()) {
            int port = tables.of(topology.node(at).guid()).orElseThrow().port(lid(topology, to));
            int link = topology.link(at, port);
            if (link == Topology.ABSENT) {
                return new Walk(links, port == 0 && at == to, false);
            }
            links.add(link);
            at = topology.target(link);
        }
        return new Walk(links, at == to && !topology.isSwitch(at), topology.isSwitch(at));
    }

    private static int leaf(Topology topology, int adapter) {
        return topology.target(topology.firstLink(adapter));
    }

    private static int lid(Topology topology, int node) {
        return topology.node(node).lid(1).orElseThrow().value();
    }
}
