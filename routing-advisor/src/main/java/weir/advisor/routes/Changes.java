package weir.advisor.routes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import weir.advisor.balance.Rebalancer;
import weir.analytics.Wording;
import weir.fabric.Guid;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.TableForwarding;
import weir.fabric.topology.Topology;

/** Writes rebalanced entries into tables, and says why each is there. */
final class Changes {
    private Changes() {}

    static ForwardingTables applied(Topology topology, ForwardingTables tables, List<Rebalancer.Entry> entries) {
        Map<Guid, ForwardingTable.Builder> edited = new HashMap<>();
        for (Rebalancer.Entry entry : entries) {
            edited.computeIfAbsent(
                            topology.portId(entry.link()).guid(), guid -> tables.of(guid).orElseThrow().toBuilder())
                    .route(lid(topology, entry), topology.portNumber(entry.link()));
        }
        Map<Guid, ForwardingTable> all = new HashMap<>(tables.bySwitch());
        edited.forEach((guid, table) -> all.put(guid, table.build()));
        return new ForwardingTables(all);
    }

    /** @param load what each link was offered under the former tables */
    static List<RouteAdvice.Change> explained(TableForwarding former, double[] load, List<Rebalancer.Entry> entries) {
        Topology topology = former.topology();
        return entries.stream()
                .map(entry -> new RouteAdvice.Change(
                        topology.portId(entry.link()).guid(),
                        lid(topology, entry),
                        entry.formerLink() == Topology.ABSENT
                                ? ForwardingTable.NO_ROUTE
                                : topology.portNumber(entry.formerLink()),
                        topology.portNumber(entry.link()),
                        reason(former, load, entry)))
                .toList();
    }

    private static String reason(TableForwarding former, double[] load, Rebalancer.Entry entry) {
        Topology topology = former.topology();
        String sends = topology.node(topology.source(entry.link())).displayName() + " sends traffic for "
                + topology.node(topology.source(entry.destination())).displayName() + " through "
                + topology.node(topology.target(entry.link())).displayName();
        return Arrays.stream(former.between(topology.source(entry.link()), entry.destination())
                        .links())
                .boxed()
                .filter(link -> topology.isTrunk(link) && load[link] > 1)
                .max(Comparator.comparingDouble(link -> load[link]))
                .map(link -> sends + ", away from " + Wording.link(topology, link) + ", which was offered "
                        + Wording.percent(load[link]) + " of its rate.")
                .orElse(sends + ", to complete a detour or make room for one.");
    }

    /** Every entry that differs, with its reason from rebalancing, or else as one that a repair moved. */
    static List<RouteAdvice.Change> withRepairs(
            List<RouteAdvice.Change> explained, ForwardingTables before, ForwardingTables after) {
        Map<Map.Entry<Guid, Integer>, String> reasons = new HashMap<>();
        explained.forEach(change -> reasons.put(Map.entry(change.guid(), change.lid()), change.reason()));
        List<RouteAdvice.Change> all = new ArrayList<>();
        after.bySwitch()
                .forEach((guid, table) -> before.of(guid).ifPresent(was -> {
                    for (int lid = 1; lid < Math.min(was.lidLimit(), table.lidLimit()); lid++) {
                        if (differs(was, table, lid)) {
                            String reason = table.port(lid) == ForwardingTable.NO_ROUTE
                                    ? "This LID is no longer in the fabric."
                                    : "The former route no longer arrives safely, or this entry serves one that was moved for that.";
                            all.add(new RouteAdvice.Change(
                                    guid,
                                    lid,
                                    was.port(lid),
                                    table.port(lid),
                                    reasons.getOrDefault(Map.entry(guid, lid), reason)));
                        }
                    }
                }));
        return all;
    }

    private static boolean differs(ForwardingTable was, ForwardingTable now, int lid) {
        return was.port(lid) != ForwardingTable.UNKNOWN
                && now.port(lid) != ForwardingTable.UNKNOWN
                && was.port(lid) != now.port(lid);
    }

    /** Entries that were added, dropped or altered. One that was not known is not counted. */
    static long count(ForwardingTables before, ForwardingTables after) {
        return after.bySwitch().entrySet().stream()
                .mapToLong(table -> {
                    ForwardingTable was = before.orUnread(table.getKey());
                    return was.equals(ForwardingTable.UNREAD)
                            ? table.getValue().entryCount()
                            : IntStream.range(
                                            1,
                                            Math.min(
                                                    was.lidLimit(),
                                                    table.getValue().lidLimit()))
                                    .filter(lid -> differs(was, table.getValue(), lid))
                                    .count();
                })
                .sum();
    }

    private static int lid(Topology topology, Rebalancer.Entry entry) {
        return topology.node(topology.source(entry.destination()))
                .lid(topology.portNumber(entry.destination()))
                .orElseThrow()
                .value();
    }
}
