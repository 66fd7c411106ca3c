package weir.monitor.incidents;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.analytics.Finding;
import weir.analytics.incidents.Hysteresis;
import weir.analytics.incidents.Incident;
import weir.analytics.incidents.IncidentKey;
import weir.analytics.incidents.SweepCoverage;
import weir.analytics.incidents.Tracker;
import weir.fabric.FabricId;
import weir.fabric.PortId;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;
import weir.monitor.FabricStatus;
import weir.store.IncidentTable;
import weir.store.StoredIncident;

/** Passes each fabric's findings through its tracker, and holds the outcome until the database has it. */
final class IncidentRecorder {
    private static final Logger LOG = LoggerFactory.getLogger(IncidentRecorder.class);
    private static final int WAITING_SWEEPS = 1024;
    /** A status holds its frames, so a database that hangs must not let many of a large fabric's pile up. */
    private static final long WAITING_PORTS = 5_000_000;

    private final IncidentTable table;
    private final Hysteresis patience;
    private final BlockingQueue<FabricStatus> waiting = new ArrayBlockingQueue<>(WAITING_SWEEPS);
    private final Map<FabricId, Tracker> trackers = new HashMap<>();
    private final Map<FabricId, SweepCoverage> sights = new HashMap<>();
    private final Map<Key, IncidentTable.Update> unsaved = new LinkedHashMap<>();

    private record Key(FabricId fabric, IncidentKey trouble, long startNanos) {}

    IncidentRecorder(IncidentTable table, Hysteresis patience) {
        this.table = table;
        this.patience = patience;
        List<StoredIncident> open = table.open();
        table.latestNanos().forEach((fabric, latestNanos) -> {
            List<Incident> own = open.stream()
                    .filter(stored -> stored.fabric().equals(fabric))
                    .map(StoredIncident::incident)
                    .toList();
            trackers.put(fabric, new Tracker(patience, own, latestNanos));
        });
    }

    /** Any thread may call it, and none waits. */
    void offer(FabricStatus status) {
        long waitingPorts = waiting.stream()
                .mapToLong(earlier -> earlier.state().topology().linkCount())
                .sum();
        if (waitingPorts > WAITING_PORTS || !waiting.offer(status)) {
            LOG.warn("Incidents are {} sweeps behind, and skip one of {}", waiting.size(), status.id());
        }
    }

    synchronized void record() {
        List<FabricStatus> statuses = new ArrayList<>();
        waiting.drainTo(statuses);
        statuses.forEach(this::track);
        if (!unsaved.isEmpty()) {
            table.write(unsaved.values());
            unsaved.clear();
        }
    }

    synchronized void forget(FabricId fabric) {
        waiting.removeIf(status -> status.id().equals(fabric));
        unsaved.keySet().removeIf(key -> key.fabric().equals(fabric));
        trackers.remove(fabric);
        sights.remove(fabric);
    }

    private void track(FabricStatus status) {
        Tracker tracker = trackers.computeIfAbsent(status.id(), id -> new Tracker(patience, List.of(), Long.MIN_VALUE));
        Predicate<PortId> inSight =
                sights.computeIfAbsent(status.id(), id -> new SweepCoverage()).of(status.frame());
        for (Incident incident : tracker.next(status.slot(), status.findings(), inSight)) {
            unsaved.merge(
                    new Key(status.id(), incident.trouble(), incident.startNanos()),
                    new IncidentTable.Update(
                            status.id(),
                            incident,
                            site(status, incident.finding().place())),
                    (first, latest) -> new IncidentTable.Update(status.id(), incident, first.site()));
        }
    }

    private static StoredIncident.Site site(FabricStatus status, PortId place) {
        Topology topology = status.state().topology();
        int link = topology.link(place);
        return new StoredIncident.Site(
                topology.node(place.guid())
                        .map(Node::displayName)
                        .orElse(
                                place.equals(Finding.WHOLE_FABRIC)
                                        ? status.id().value()
                                        : place.guid().toString()),
                link == Topology.ABSENT ? null : topology.portId(topology.reverse(link)),
                status.provenance());
    }
}
