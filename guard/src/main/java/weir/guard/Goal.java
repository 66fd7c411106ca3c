package weir.guard;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.advisor.check.Checker;
import weir.advisor.check.Safety;
import weir.analytics.Wording;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Cable;
import weir.fabric.topology.Topology;

/** Tables to keep as close to as the cables allow. */
final class Goal {
    private final PortRoutes wanted;
    private @Nullable PortRoutes lastFitted;

    Goal(PortRoutes wanted) {
        this.wanted = wanted;
    }

    /** Repairs start from the wanted tables when the links between switches change, but not when a host reboots. */
    PortRoutes fittedTo(Topology usable) {
        PortRoutes last = lastFitted;
        if (last != null && trunks(last.topology()).equals(trunks(usable))) {
            PortRoutes kept = last.on(usable);
            if (Checker.check(usable, kept.tables()).isSafe()
                    && kept.unrouted().findAny().isEmpty()) {
                return kept;
            }
        }
        lastFitted = wanted.repairedFor(usable);
        return lastFitted;
    }

    /** How many entries of these tables are not the wanted ones. */
    long departures(PortRoutes routes) {
        return wanted.on(routes.topology()).differences(routes.tables());
    }

    boolean isOfAnotherFabric() {
        return wanted.tables().bySwitch().keySet().stream()
                .allMatch(guid -> wanted.topology().node(guid).isEmpty());
    }

    /** What is wrong with the wanted tables as they stand. That they know nothing of a new host is no fault. */
    Optional<String> fault() {
        PortRoutes now = wanted.on(wanted.topology());
        int[] unrouted = now.unrouted().toArray();
        ForwardingTables known = new ForwardingTables(now.tables().bySwitch().entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, each -> {
                    ForwardingTable.Builder table = each.getValue().toBuilder();
                    IntStream.of(unrouted).forEach(table::forget);
                    return table.build();
                })));
        Safety safety = Checker.check(now.topology(), known);
        if (safety.unreachable() > 0) {
            return Optional.of("On today's cables, the tables leave " + Wording.count(safety.unreachable(), "pair")
                    + " of hosts without a route. "
                    + String.join(" ", safety.examples().subList(0, 1)));
        }
        return safety.loop().isEmpty() ? Optional.empty() : Optional.of("The tables have a credit loop.");
    }

    private static List<Cable> trunks(Topology topology) {
        return topology.cables().stream()
                .filter(cable -> topology.isTrunk(topology.link(cable.a())))
                .toList();
    }
}
