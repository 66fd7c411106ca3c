package weir.simulator.routing;

import java.util.Arrays;
import java.util.stream.IntStream;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.TableWalk;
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
    private final int lanes;
    private final ForwardingTable[] tables;
    private final int[] lids;

    Tables(Cabled fabric, int lanes) {
        this.fabric = fabric;
        Network network = fabric.network();
        this.lanes = lanes;
        Topology topology = fabric.topology();
        int[] switches = IntStream.range(0, network.routers())
                .map(fabric::node)
                .map(topology.switches()::switchOf)
                .toArray();
        TableWalk walk = new TableWalk(topology, fabric.tables());
        walk.undelivered(switches).ifPresent(route -> {
            throw new SimulationException("the tables do not deliver every packet: " + route);
        });
        tables = Arrays.stream(switches).mapToObj(walk::table).toArray(ForwardingTable[]::new);
        lids = IntStream.range(0, network.terminals())
                .map(terminal -> fabric.link(network.injection(terminal)))
                .map(link -> topology.node(topology.source(link))
                        .lid(topology.portNumber(link))
                        .orElseThrow()
                        .value())
                .toArray();
    }

    @Override
    public long route(int router, int destination, int state, Senses senses) {
        int link = fabric.topology().link(fabric.node(router), tables[router].port(lids[destination]));
        return Hop.of(fabric.channel(link), 0, lanes, ON_ITS_WAY);
    }
}
