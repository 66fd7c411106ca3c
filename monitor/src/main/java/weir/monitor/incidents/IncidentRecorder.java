package weir.monitor.incidents;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import weir.analytics.Finding;
import weir.analytics.incidents.Hysteresis;
import weir.analytics.incidents.Incident;
import weir.analytics.incidents.IncidentKey;
import weir.analytics.incidents.IncidentTracker;
import weir.analytics.incidents.SweepCoverage;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.sweep.Slot;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;
import weir.ingest.FutureSweep;
import weir.monitor.FabricStatus;
import weir.store.IncidentTable;
import weir.store.IncidentTable.Update;
import weir.store.StoredIncident;

/**
 * Passes each fabric's findings through its tracker, and holds the outcome until the database has it. Any thread may
 * call it. Tracking never waits for the database or the disk, so each of the three has its own lock.
 */
final class IncidentRecorder {
    private final IncidentTable table;
    private final IncidentJournal journal;
    private final Hysteresis hysteresis;
    private final Object saving = new Object();
    private final Map<FabricId, IncidentTracker> trackers = new HashMap<>();
    private final Map<FabricId, SweepCoverage> coverage = new HashMap<>();
    private final Map<Key, Update> unsaved = new LinkedHashMap<>();

    private record Key(FabricId fabric, IncidentKey key, long startNanos) {
        static Key of(Update update) {
            return new Key(
                    update.fabric(), update.incident().key(), update.incident().startNanos());
        }
    }

    IncidentRecorder(IncidentTable table, IncidentJournal journal, Hysteresis hysteresis) {
        this.table = table;
        this.journal = journal;
        this.hysteresis = hysteresis;
        List<Update> left = journal.read();
        if (!left.isEmpty()) {
            table.write(left);
        }
        List<StoredIncident> open = table.open();
        table.latestNanos().forEach((fabric, latestNanos) -> {
            List<Incident> own = open.stream()
                    .filter(stored -> stored.fabric().equals(fabric))
                    .map(StoredIncident::incident)
                    .toList();
            trackers.put(fabric, new IncidentTracker(hysteresis, own, latestNanos));
        });
    }

    synchronized void track(FabricStatus status) {
        IncidentTracker tracker = tracker(status.id());
        Predicate<PortId> inSight =
                coverage.computeIfAbsent(status.id(), id -> new SweepCoverage()).of(status.frame());
        List<Incident> changed =
                new ArrayList<>(status.isRecording() ? List.of() : tracker.rewind(status.slot(), Nanos.now()));
        changed.addAll(tracker.next(status.slot(), status.findings(), inSight));
        changed.forEach(incident -> hold(
                new Update(status.id(), incident, site(status, incident.latest().place()))));
    }

    synchronized void raise(FutureSweep sweep) {
        FabricId fabric = sweep.fabric();
        Finding finding = new Finding(
                IncidentKey.CLOCK_AHEAD,
                Finding.WHOLE_FABRIC,
                Finding.Severity.WARNING,
                sweep.cause() + " " + FutureSweep.REMEDY,
                List.of());
        Incident incident = tracker(fabric)
                .raise(finding, new Slot(Nanos.now(), sweep.slot().lengthNanos()));
        hold(new Update(
                fabric,
                incident,
                new StoredIncident.Site(fabric.value(), null, sweep.origin().provenance())));
    }

    void save() {
        synchronized (saving) {
            List<Update> updates = unsaved();
            if (!updates.isEmpty()) {
                table.write(updates);
                synchronized (this) {
                    updates.forEach(update -> unsaved.remove(Key.of(update), update));
                }
            }
        }
    }

    void keepUnsaved() {
        synchronized (journal) {
            journal.replace(unsaved());
        }
    }

    void forget(FabricId fabric) {
        synchronized (saving) {
            synchronized (this) {
                unsaved.keySet().removeIf(key -> key.fabric().equals(fabric));
                trackers.remove(fabric);
                coverage.remove(fabric);
            }
        }
        keepUnsaved();
    }

    private synchronized List<Update> unsaved() {
        return List.copyOf(unsaved.values());
    }

    private IncidentTracker tracker(FabricId fabric) {
        return trackers.computeIfAbsent(fabric, id -> new IncidentTracker(hysteresis, List.of(), Long.MIN_VALUE));
    }

    private void hold(Update update) {
        unsaved.merge(
                Key.of(update),
                update,
                (first, latest) -> new Update(update.fabric(), update.incident(), first.site()));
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
