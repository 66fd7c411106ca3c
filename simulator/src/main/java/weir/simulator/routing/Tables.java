package weir.simulator.routing;

import java.util.Arrays;
import java.util.stream.IntStream;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.topology.Topology;
import weir.simulator.SimulationException;
import weir.simulator.flit.Hop;
import weir.simulator.flit.Network;
import weir.simulator.flit.Routing;
import weir.simulator.flit.Senses;
import weir.simulator.shapes.Cabled;

/**
 * A real fabric's static forwarding tables, to each host port's base LID, on any lane. A missing entry or a forwarding
 * loop is refused. A credit loop is not: the run then shows whether it closes into a deadlock.
 */
public final class Tables implements Routing {
    private static final int ON_ITS_WAY = 1;

    private final Cabled fabric;
    private final Network network;
    private final int lanes;
    private final ForwardingTable[] tables;
    private final int[] lids;

    Tables(Cabled fabric, int lanes) {
        this.fabric = fabric;
        this.network = fabric.network();
        this.lanes = lanes;
        Topology topology = fabric.topology();
        ForwardingTable empty = new ForwardingTable.Builder().build();
        tables = new ForwardingTable[network.routers()];
        Arrays.setAll(
                tables,
                router -> fabric.tables()
                        .of(topology.node(fabric.node(router)).guid())
                        .orElse(empty));
        lids = IntStream.range(0, network.terminals()).map(this::lid).toArray();
        checkDelivery();
    }

    @Override
    public long route(int router, int destination, int state, Senses senses) {
        return Hop.of(channel(router, destination), 0, lanes, ON_ITS_WAY);
    }

    private int channel(int router, int destination) {
        int link = fabric.topology().link(fabric.node(router), tables[router].port(lids[destination]));
        return link == Topology.ABSENT ? Topology.ABSENT : fabric.channel(link);
    }

    private int lid(int terminal) {
        Topology topology = fabric.topology();
        int link = fabric.link(network.injection(terminal));
        return topology.node(topology.source(link))
                .lid(topology.portNumber(link))
                .orElseThrow(() -> new SimulationException(
                        "the topology gives no LID for " + fabric.terminalName(terminal) + ", so no table leads to it"))
                .value();
    }

    /** Walks from every entry to every terminal, but over each router only once for each terminal. */
    private void checkDelivery() {
        int[] entries = IntStream.range(0, network.terminals())
                .map(network::entry)
                .distinct()
                .toArray();
        long[] lastWalk = new long[network.routers()];
        long walk = 0;
        for (int destination = 0; destination < network.terminals(); destination++) {
            long firstWalk = walk + 1;
            for (int entry : entries) {
                walk++;
                for (int router = entry; router != Network.TERMINAL; router = next(router, destination)) {
                    if (lastWalk[router] == walk) {
                        throw undelivered(router, destination, "sends them round a loop");
                    }
                    if (lastWalk[router] >= firstWalk) {
                        break;
                    }
                    lastWalk[router] = walk;
                }
            }
        }
    }

    private int next(int router, int destination) {
        int channel = channel(router, destination);
        if (channel == Topology.ABSENT) {
            throw undelivered(router, destination, "has no entry that leads to a cable");
        }
        if (!network.isTrunk(channel) && channel != network.ejection(destination)) {
            throw undelivered(router, destination, "sends them to another host");
        }
        return network.target(channel);
    }

    private SimulationException undelivered(int router, int destination, String fault) {
        return new SimulationException("the tables do not deliver packets for " + fabric.terminalName(destination)
                + " (LID " + lids[destination] + "): " + fabric.routerName(router) + " " + fault);
    }
}
