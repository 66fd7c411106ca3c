package weir.analytics.hosts;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import weir.fabric.Guid;
import weir.fabric.jobs.HostRule;
import weir.fabric.topology.Topology;

/**
 * The adapters that have just left the fabric. A host without any is no fault while it may be rebooting, but a job would
 * fail on it all the same. Immutable.
 */
public final class Departures {
    public static final Departures NONE = new Departures(Topology.EMPTY, List.of());

    /** By then a host that is still away has the fault {@code hostDown}. */
    private static final long KEPT_NANOS = Duration.ofMinutes(20).toNanos();

    private record Departure(Guid adapter, HostTrouble trouble, long nanos) {}

    private final Topology topology;
    private final List<Departure> departures;

    private Departures(Topology topology, List<Departure> departures) {
        this.topology = topology;
        this.departures = departures;
    }

    public Departures after(Topology next, HostRule rule, long nanos) {
        List<Departure> all = new ArrayList<>(departures);
        if (!next.equals(topology)) {
            IntStream.range(0, topology.linkCount())
                    .filter(link -> topology.isHost(topology.target(link)))
                    .filter(link ->
                            !isCabled(next, topology.node(topology.target(link)).guid()))
                    .forEach(link -> rule.hostOf(topology.node(topology.target(link)))
                            .ifPresent(host -> all.add(departure(host, link, nanos))));
        }
        all.removeIf(each -> nanos - each.nanos > KEPT_NANOS || isCabled(next, each.adapter));
        return new Departures(next, all);
    }

    /** What each would mean for its host, if that has no other adapter left. */
    List<HostTrouble> troubles() {
        return departures.stream().map(Departure::trouble).toList();
    }

    private Departure departure(String host, int link, long nanos) {
        String where = topology.node(topology.source(link)).displayName() + " port " + topology.portNumber(link);
        return new Departure(
                topology.node(topology.target(link)).guid(),
                new HostTrouble(host, HostTrouble.Kind.HOST_DOWN, topology.portId(link), where),
                nanos);
    }

    private static boolean isCabled(Topology topology, Guid adapter) {
        int node = topology.indexOf(adapter);
        return node != Topology.ABSENT && topology.endLink(node) > topology.firstLink(node);
    }
}
