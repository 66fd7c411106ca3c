package weir.simulator.shapes;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import weir.fabric.Guid;
import weir.fabric.TestFabric;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Topology;
import weir.simulator.networks.Cabling;

/** Small fabrics for the flit-level model. */
public final class TestShapes {
    private TestShapes() {}

    /** Switches s0, s1… in a ring, each with a host, and tables that send everything the same way round. */
    public static Cabled oneWayRing(int switches) {
        TestFabric fabric = withHosts(switches);
        for (int i = 0; i < switches; i++) {
            fabric.cable("s" + i, "s" + (i + 1) % switches);
        }
        Topology topology = fabric.topology();
        Map<Guid, ForwardingTable> tables = new HashMap<>();
        for (int i = 0; i < switches; i++) {
            ForwardingTable.Builder table = new ForwardingTable.Builder();
            for (int host = 0; host < switches; host++) {
                String next = host == i ? "h" + i : "s" + (i + 1) % switches;
                table.route(
                        lid(topology, fabric.guid("h" + host)),
                        Cabling.port(topology, "s" + i, next).port());
            }
            tables.put(fabric.guid("s" + i), table.build());
        }
        return new Cabled("ring", topology, new ForwardingTables(tables));
    }

    /** A random tree of switches with some more cables, and hosts on about two in three of them. */
    public static Cabled irregular(long seed) {
        Random random = new Random(seed);
        int switches = 3 + random.nextInt(7);
        TestFabric fabric = withHosts(2);
        fabric.cable("s0", "s1");
        for (int i = 2; i < switches; i++) {
            fabric.addSwitch("s" + i).cable("s" + i, "s" + random.nextInt(i));
            if (random.nextInt(3) > 0) {
                fabric.addHost("h" + i, "s" + i);
            }
        }
        for (int extra = random.nextInt(switches); extra > 0; extra--) {
            int from = random.nextInt(switches);
            fabric.cable("s" + from, "s" + (from + 1 + random.nextInt(switches - 1)) % switches);
        }
        return new Cabled("irregular", fabric.topology(), ForwardingTables.NONE);
    }

    public static int lid(Topology topology, Guid host) {
        return topology.node(host).orElseThrow().lid(1).orElseThrow().value();
    }

    private static TestFabric withHosts(int switches) {
        TestFabric fabric = new TestFabric();
        IntStream.range(0, switches).forEach(i -> fabric.addSwitch("s" + i).addHost("h" + i, "s" + i));
        return fabric;
    }
}
