package weir.monitor.advice;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import weir.analytics.Finding;
import weir.analytics.Wording;
import weir.analytics.incidents.Kinds;
import weir.fabric.PortId;
import weir.fabric.routing.Destination;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.SinkTree;
import weir.fabric.routing.TableWalk;
import weir.fabric.sweep.FabricState;
import weir.fabric.topology.Node;
import weir.fabric.topology.SwitchGraph;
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
        SwitchGraph graph = now.switches();
        SwitchGraph formerGraph = proposal.topology().switches();
        TableWalk present = new TableWalk(now, TableAgreement.loaded(proposal, state));
        TableWalk past = new TableWalk(proposal.topology(), proposal.advice().tables());
        Map<PortId, Destination> destinations = byPort(now);
        Map<PortId, Destination> formerDestinations = byPort(proposal.topology());
        int[] formerSwitch = graph.all()
                .map(at -> Optional.ofNullable(formerDestinations.get(new PortId(graph.guid(at), 0)))
                        .map(Destination::at)
                        .orElse(Topology.ABSENT))
                .toArray();
        Map<PortId, Long> ends = new LinkedHashMap<>();
        for (Address address : CablesAndLids.addresses(proposal.topology(), now)) {
            int[] steps = present.steps(Objects.requireNonNull(destinations.get(address.port())), address.lid());
            int[] last = SinkTree.ends(graph, steps);
            Destination former = formerDestinations.get(address.port());
            int[] formerFates =
                    former == null ? null : SinkTree.fates(formerGraph, past.steps(former, address.formerLid()));
            for (int from = 0; from < steps.length; from++) {
                boolean isNew = address.formerLid() == 0 || formerSwitch[from] == Topology.ABSENT;
                if (steps[last[from]] != SinkTree.HERE
                        && (isNew || (formerFates != null && formerFates[formerSwitch[from]] == SinkTree.HERE))) {
                    ends.merge(
                            address.formerLid() == 0
                                    ? address.port()
                                    : place(graph, last[from], present.port(last[from], address.lid())),
                            1L,
                            Long::sum);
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
                Kinds.BROKEN_ROUTES,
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

    /** The port at which a route fails. 0 stands for no entry too. */
    private static PortId place(SwitchGraph graph, int at, int port) {
        return new PortId(
                graph.guid(at), port == ForwardingTable.UNKNOWN || port == ForwardingTable.NO_ROUTE ? 0 : port);
    }

    private static Map<PortId, Destination> byPort(Topology topology) {
        return Destination.allOf(topology).stream().collect(Collectors.toMap(Destination::port, to -> to));
    }
}
