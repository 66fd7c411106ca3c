package weir.monitor.advice;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.Wording;
import weir.analytics.incidents.IncidentKey;
import weir.fabric.PortId;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.sweep.FabricState;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;
import weir.monitor.advice.CablesAndLids.Address;

/**
 * The routes of advised tables that a change of topology has broken: pairs of a switch and a LID that are not
 * delivered now, and were delivered or did not exist when the advice was made. One pass over all entries finds them.
 *
 * @param place where most of them end: a port whose cable is gone or moved, a port without routes, or a switch
 */
record BrokenRoutes(long routes, PortId place, String cause) {
    static Optional<BrokenRoutes> find(Proposal proposal, FabricState state) {
        Topology now = state.topology();
        Walk present = new Walk(now, TableAgreement.loaded(proposal, state));
        Walk past = new Walk(proposal.topology(), proposal.advice().tables());
        int[] formerIndex = now.nodes().stream()
                .mapToInt(node -> proposal.topology().indexOf(node.guid()))
                .toArray();
        int[] switches =
                IntStream.range(0, now.nodeCount()).filter(now::isSwitch).toArray();
        Map<PortId, Long> ends = new LinkedHashMap<>();
        for (Address address : CablesAndLids.addresses(proposal.topology(), now)) {
            present.aimAt(address.port(), address.lid());
            past.aimAt(address.port(), address.formerLid());
            for (int from : switches) {
                PortId end = present.end(from);
                boolean isNew = address.formerLid() == 0 || formerIndex[from] == Topology.ABSENT;
                if (end != null && (isNew || past.end(formerIndex[from]) == null)) {
                    ends.merge(address.formerLid() == 0 ? address.port() : end, 1L, Long::sum);
                }
            }
        }
        long routes = ends.values().stream().mapToLong(Long::longValue).sum();
        return ends.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .map(place -> new BrokenRoutes(routes, place, cause(proposal.topology(), now, place)));
    }

    Finding toFinding(long advice) {
        return new Finding(
                IncidentKey.BROKEN_ROUTES,
                place,
                Finding.Severity.CRITICAL,
                new Finding.Figures(null, null, null, (double) routes, null),
                "The tables of advice " + advice + " drop " + Wording.count(routes, "route") + ": " + cause
                        + ". No guard has mended them, and OpenSM's file engine will not. Start 'weir guard' beside"
                        + " the subnet manager, or go back to the engine that ran before.",
                List.of());
    }

    private static String cause(Topology then, Topology now, PortId place) {
        Node node = now.node(place.guid()).orElseThrow();
        String port = node.displayName() + " port " + place.port();
        if (then.node(place.guid()).isEmpty() || !node.isSwitch()) {
            return (node.isSwitch() ? node.displayName() : port) + " is new, and the tables do not know it";
        }
        if (place.port() == 0) {
            return node.displayName() + " has no entry for them";
        }
        return now.link(place) == Topology.ABSENT
                ? "the link at " + port + " is down"
                : "they go astray at " + port + ", since a cable has moved";
    }

    /** Follows tables towards one LID at a time, and visits each switch once for it. */
    private static final class Walk {
        private final Topology topology;
        private final @Nullable ForwardingTable[] tables;
        private final @Nullable PortId[] ends;
        private final int[] visitedInRound;
        private int round;
        private int lid;
        private int targetNode;
        private int targetLink;

        Walk(Topology topology, ForwardingTables bySwitch) {
            this.topology = topology;
            tables = topology.nodes().stream()
                    .map(node -> bySwitch.bySwitch().get(node.guid()))
                    .toArray(ForwardingTable[]::new);
            ends = new PortId[tables.length];
            visitedInRound = new int[tables.length];
        }

        void aimAt(PortId port, int portLid) {
            round++;
            lid = portLid;
            targetNode = topology.indexOf(port.guid());
            targetLink = topology.link(port);
        }

        /** Where the route from this switch fails, or null if it is delivered. */
        @Nullable
        PortId end(int at) {
            if (visitedInRound[at] == -round) {
                return failure(at); // A loop.
            }
            if (visitedInRound[at] != round) {
                visitedInRound[at] = -round;
                ends[at] = follow(at);
                visitedInRound[at] = round;
            }
            return ends[at];
        }

        private @Nullable PortId follow(int at) {
            if (at == targetNode) {
                return null;
            }
            int link = topology.link(at, port(at));
            if (link == Topology.ABSENT) {
                return failure(at);
            }
            if (topology.isSwitch(topology.target(link))) {
                return end(topology.target(link));
            }
            return topology.reverse(link) == targetLink ? null : failure(at);
        }

        private PortId failure(int at) {
            return new PortId(topology.node(at).guid(), port(at));
        }

        /** 0 stands for no entry too. */
        private int port(int at) {
            ForwardingTable table = tables[at];
            int port = table == null ? 0 : table.port(lid);
            return port == ForwardingTable.UNKNOWN || port == ForwardingTable.NO_ROUTE ? 0 : port;
        }
    }
}
