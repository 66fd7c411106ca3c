package weir.fabric.management;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a subnet's managers.
 *
 * @param complete whether a manager that is not listed can be taken not to exist
 * @param problem why the collector cannot ask
 * @param countedNanos when the activity counts were read, or 0. They rise all the time, so they are left to age while
 *     all else stays the same
 */
public record Management(
        List<SubnetManager> managers,
        boolean complete,
        RoutingEngine engine,
        @Nullable String problem,
        long countedNanos) {
    public static final Management UNKNOWN = of(List.of(), false);

    /** A manager that one collector cannot reach is alive if another can. */
    private static final Comparator<Management> BY_INSIGHT = Comparator.comparing(Management::mastery)
            .thenComparing(known -> known.engine.inForce() != null)
            .thenComparing(Management::complete)
            .thenComparing(known -> known.standbys().size());

    /** Whether the subnet has a master, from the weakest evidence to the strongest. The names are public. */
    public enum Mastery {
        UNKNOWN,
        /** Ports name a master, but nobody asked whether it lives. */
        UNCONFIRMED,
        NO_MASTER,
        ONE_MASTER,
        SEVERAL_MASTERS
    }

    public Management {
        managers = List.copyOf(managers);
    }

    public static Management of(List<SubnetManager> managers, boolean complete) {
        return new Management(managers, complete, RoutingEngine.UNKNOWN, null, 0);
    }

    public static Management unknownBecause(String problem) {
        return new Management(List.of(), false, RoutingEngine.UNKNOWN, problem, 0);
    }

    /**
     * What the best placed of several collectors knows, and among equals what most say. They ask at different moments,
     * so their lists joined would make two masters of every failover.
     */
    public static Management best(Stream<Management> views) {
        return views
                .collect(Collectors.groupingBy(view -> view, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.<Management, Long>comparingByKey(BY_INSIGHT).thenComparing(Map.Entry.comparingByValue()))
                .map(Map.Entry::getKey)
                .orElse(UNKNOWN);
    }

    public Mastery mastery() {
        List<SubnetManager> masters = masters();
        if (masters.isEmpty()) {
            return complete ? Mastery.NO_MASTER : Mastery.UNKNOWN;
        }
        if (masters.size() > 1) {
            return Mastery.SEVERAL_MASTERS;
        }
        return masters.get(0).role() == SubnetManager.Role.NAMED ? Mastery.UNCONFIRMED : Mastery.ONE_MASTER;
    }

    public List<SubnetManager> masters() {
        return managers.stream()
                .filter(each -> each.role() == SubnetManager.Role.MASTER || each.role() == SubnetManager.Role.NAMED)
                .toList();
    }

    public List<SubnetManager> standbys() {
        return managers.stream().filter(each -> each.role().standsBy()).toList();
    }

    /** This, unless it says nothing at all. */
    public Management or(Management other) {
        return equals(UNKNOWN) ? other : this;
    }

    /** Without the activity counts and their time. */
    public Management uncounted() {
        List<SubnetManager> bare = managers.stream()
                .map(each -> new SubnetManager(each.portGuid(), each.lid(), each.role(), each.priority(), null))
                .toList();
        return new Management(bare, complete, engine, problem, 0);
    }
}
