package weir.guard;

import static weir.fabric.routing.ForwardingTable.NO_ROUTE;
import static weir.fabric.routing.ForwardingTable.UNKNOWN;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import weir.advisor.Progress;
import weir.advisor.check.Checker;
import weir.advisor.fresh.FreshTables;
import weir.advisor.general.RouteRepair;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.demand.Roles;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;

/** Tables with the topology that says whose their LIDs are. As in OpenSM, a route follows its port to a new LID. */
record PortRoutes(Topology topology, ForwardingTables tables) {
    /** One entry for each LID on each switch of that topology, and no other. What is not known has no route. */
    PortRoutes on(Topology now) {
        int[] lids = now.lids().toArray();
        int[] formerLids = Arrays.stream(lids).map(lid -> formerLid(now, lid)).toArray();
        Map<Guid, ForwardingTable> moved = new HashMap<>();
        for (Node node : now.nodes()) {
            if (node.isSwitch()) {
                ForwardingTable former = tables.bySwitch().get(node.guid());
                ForwardingTable.Builder table = new ForwardingTable.Builder();
                for (int i = lids.length - 1; i >= 0; i--) {
                    int port = former == null ? UNKNOWN : former.port(formerLids[i]);
                    table.route(lids[i], port == UNKNOWN ? NO_ROUTE : port);
                }
                moved.put(node.guid(), table.build());
            }
        }
        return new PortRoutes(now, new ForwardingTables(moved));
    }

    /** A port that was away may still have routes under its own LID. 0 stands for none. */
    private int formerLid(Topology now, int lid) {
        PortId owner = now.owner(new Lid(lid)).orElseThrow();
        return baseLid(topology, owner)
                .map(base -> base + lid - baseLid(now, owner).orElseThrow())
                .orElse(topology.owner(new Lid(lid)).isEmpty() ? lid : 0);
    }

    private static Optional<Integer> baseLid(Topology topology, PortId port) {
        return topology.node(port.guid()).flatMap(node -> node.lid(port.port())).map(Lid::value);
    }

    /** These routes on that topology, with those mended that need it. Routes that were never there are not missed. */
    PortRoutes repairedFor(Topology usable) {
        PortRoutes now = on(usable);
        if (now.unrouted().findAny().isEmpty()
                && !now.leadsOffTheCables()
                && Checker.check(usable, now.tables).isSafe()) {
            return now;
        }
        double[] weights = FreshTables.weights(usable, Roles.NONE);
        return new PortRoutes(usable, RouteRepair.of(usable, now.tables, weights, Progress.UNHEARD)).on(usable);
    }

    /** The LIDs to which no switch has a route, such as those of new hosts. */
    IntStream unrouted() {
        return activeLids()
                .filter(lid -> tables.bySwitch().values().stream().allMatch(table -> table.port(lid) == NO_ROUTE));
    }

    /** A port that has just come up has its LID before OpenSM has routed to it. */
    private IntStream activeLids() {
        return topology.lids()
                .filter(lid -> isCabled(topology.owner(new Lid(lid)).orElseThrow()));
    }

    private boolean isCabled(PortId port) {
        return port.port() == 0
                ? topology.links(topology.indexOf(port.guid())).findAny().isPresent()
                : topology.link(port) != Topology.ABSENT;
    }

    private boolean leadsOffTheCables() {
        int[] lids = topology.lids().toArray();
        return tables.bySwitch().entrySet().stream().anyMatch(each -> {
            int node = topology.indexOf(each.getKey());
            return Arrays.stream(lids)
                    .map(each.getValue()::port)
                    .anyMatch(port -> port != 0 && port != NO_ROUTE && topology.link(node, port) == Topology.ABSENT);
        });
    }

    /** Whether a route leaves by either end of the cable at this port. */
    boolean cross(PortId port) {
        int link = topology.link(port);
        return link != Topology.ABSENT
                && IntStream.of(link, topology.reverse(link))
                        .mapToObj(topology::portId)
                        .anyMatch(end -> tables.of(end.guid())
                                .filter(table -> topology.lids().anyMatch(lid -> table.port(lid) == end.port()))
                                .isPresent());
    }

    /** How many of these entries the other tables have otherwise. An entry that is unknown there does not count. */
    long differences(ForwardingTables other) {
        int[] lids = activeLids().toArray();
        return tables.bySwitch().entrySet().stream()
                .mapToLong(own -> other.of(own.getKey())
                        .map(theirs -> Arrays.stream(lids)
                                .filter(lid -> theirs.port(lid) != UNKNOWN
                                        && theirs.port(lid) != own.getValue().port(lid))
                                .count())
                        .orElse((long) lids.length))
                .sum();
    }
}
