package weir.simulator.recording;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.topology.Topology;
import weir.simulator.flit.Hop;
import weir.simulator.flit.Network;
import weir.simulator.flit.Routing;
import weir.simulator.flit.Senses;
import weir.simulator.routing.Tables;
import weir.simulator.shapes.Cabled;

/**
 * What a routing is to a monitor. It is static if it asks for neither chance nor load, and if a router's choice rests
 * on the destination alone. That is found by walking from every router with terminals to every terminal, which also
 * fills the tables. A large network is judged by its first {@value #MAX_PATHS} paths, and gets no tables.
 */
public record ObservedRouting(RoutingMode mode, ForwardingTables tables) {
    private static final int MAX_PATHS = 1 << 20;

    public static ObservedRouting of(Blueprint blueprint, Routing routing) {
        if (blueprint.shape() instanceof Cabled cabled && routing instanceof Tables) {
            boolean adapts = cabled.tables().bySwitch().values().stream().anyMatch(ForwardingTable::hasGroups);
            return new ObservedRouting(adapts ? RoutingMode.ADAPTIVE : RoutingMode.STATIC, cabled.tables());
        }
        Network network = blueprint.shape().network();
        int[] entries = network.entries();
        int destinations = Math.min(network.terminals(), MAX_PATHS / entries.length);
        Map<Guid, ForwardingTable.Builder> tables = new HashMap<>();
        for (int terminal = 0; terminal < destinations; terminal++) {
            Walk walk = new Walk(network, routing, terminal);
            if (!Arrays.stream(entries).allMatch(walk::isFixedFrom)) {
                return new ObservedRouting(RoutingMode.ADAPTIVE, ForwardingTables.NONE);
            }
            if (destinations == network.terminals()) {
                enter(blueprint, terminal, walk.exits, tables);
            }
        }
        Map<Guid, ForwardingTable> built = new HashMap<>();
        tables.forEach((guid, table) -> built.put(guid, table.build()));
        return new ObservedRouting(RoutingMode.STATIC, new ForwardingTables(built));
    }

    private static void enter(
            Blueprint blueprint, int terminal, int[] exits, Map<Guid, ForwardingTable.Builder> tables) {
        Topology topology = blueprint.topology();
        int arrival =
                topology.reverse(blueprint.link(blueprint.shape().network().ejection(terminal)));
        Optional<Lid> lid = topology.node(topology.source(arrival))
                .lid(topology.portId(arrival).port());
        for (int router = 0; router < exits.length && lid.isPresent(); router++) {
            if (exits[router] != Walk.UNVISITED) {
                tables.computeIfAbsent(blueprint.guid(router), guid -> new ForwardingTable.Builder())
                        .route(
                                lid.get().value(),
                                topology.portId(blueprint.link(exits[router])).port());
            }
        }
    }

    /** The paths to one terminal. As the routing's senses, it notes whether they were asked. */
    private static final class Walk implements Senses {
        static final int UNVISITED = -1;

        private final Network network;
        private final Routing routing;
        private final int terminal;
        private final int[] exits;
        private boolean asked;

        Walk(Network network, Routing routing, int terminal) {
            this.network = network;
            this.routing = routing;
            this.terminal = terminal;
            exits = new int[network.routers()];
            Arrays.fill(exits, UNVISITED);
        }

        boolean isFixedFrom(int entry) {
            int state = Routing.FRESH;
            for (int router = entry; router != Network.TERMINAL; router = network.target(exits[router])) {
                long hop = routing.route(router, terminal, state, this);
                if (asked || (exits[router] != UNVISITED && exits[router] != Hop.channel(hop))) {
                    return false;
                }
                exits[router] = Hop.channel(hop);
                state = Hop.state(hop);
            }
            return true;
        }

        @Override
        public int random(int bound) {
            asked |= bound > 1;
            return 0;
        }

        @Override
        public int queue(int channel) {
            return idle();
        }

        @Override
        public int pastQueue(int channel) {
            return idle();
        }

        @Override
        public double localImpact(int router, int destinationRouter) {
            return idle();
        }

        @Override
        public double globalImpact(int channel) {
            return idle();
        }

        private int idle() {
            asked = true;
            return 0;
        }
    }
}
