package weir.monitor.incidents;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import weir.analytics.Finding;
import weir.analytics.incidents.Hysteresis;
import weir.analytics.incidents.Incident;
import weir.analytics.incidents.IncidentWatch;
import weir.analytics.incidents.Kinds;
import weir.analytics.report.Diagnosis;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.sweep.Slot;
import weir.ingest.FutureSweep;
import weir.monitor.FabricStatus;
import weir.store.IncidentTable;
import weir.store.IncidentTable.Update;
import weir.store.StoredIncident;

/**
 * Passes each fabric's findings through its watch, and holds the outcome until the database has it. Any thread may
 * call it. Tracking never waits for the database or the disk, so each of the three has its own lock.
 */
final class IncidentRecorder {
    private final IncidentTable table;
    private final IncidentJournal journal;
    private final Hysteresis hysteresis;
    private final Object saving = new Object();
    private final Map<FabricId, IncidentWatch> watches = new HashMap<>();
    private final Map<FabricId, Diagnosis> diagnoses = new ConcurrentHashMap<>();
    private final Map<Key, Update> unsaved = new LinkedHashMap<>();

    private record Key(FabricId fabric, String cause, PortId port, long startNanos) {
        static Key of(Update update) {
            return new Key(
                    update.fabric(),
                    update.incident().cause(),
                    update.incident().port(),
                    update.incident().startNanos());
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
            watches.put(fabric, new IncidentWatch(hysteresis, own, latestNanos));
        });
    }

    synchronized void track(FabricStatus status) {
        IncidentWatch watch = watch(status.id());
        if (!status.isRecording()) {
            hold(status, watch.rewind(status.slot(), Nanos.now()));
        }
        hold(status, watch.next(status.slot(), status.frame(), status.report(), status.findings()));
        diagnoses.put(status.id(), status.report().diagnosis());
    }

    synchronized void finish(FabricStatus recording) {
        hold(recording, watch(recording.id()).finish());
    }

    /** It takes no lock, since it is asked within a transaction. */
    Optional<Diagnosis> diagnosis(FabricId fabric) {
        return Optional.ofNullable(diagnoses.get(fabric));
    }

    synchronized void raise(FutureSweep sweep) {
        FabricId fabric = sweep.fabric();
        Finding finding = new Finding(
                Kinds.CLOCK_AHEAD,
                Finding.WHOLE_FABRIC,
                Finding.Severity.WARNING,
                sweep.cause() + " " + FutureSweep.REMEDY,
                List.of());
        Incident incident =
                watch(fabric).raise(finding, new Slot(Nanos.now(), sweep.slot().lengthNanos()));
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
                watches.remove(fabric);
                diagnoses.remove(fabric);
            }
        }
        keepUnsaved();
    }

    private synchronized List<Update> unsaved() {
        return List.copyOf(unsaved.values());
    }

    private IncidentWatch watch(FabricId fabric) {
        return watches.computeIfAbsent(fabric, id -> new IncidentWatch(hysteresis, List.of(), Long.MIN_VALUE));
    }

    private void hold(Update update) {
        unsaved.merge(
                Key.of(update),
                update,
                (first, latest) -> new Update(update.fabric(), update.incident(), first.site()));
    }

    private void hold(FabricStatus status, List<Incident> changed) {
        changed.forEach(incident -> hold(new Update(status.id(), incident, site(status, incident))));
    }

    /** Only one that is stored already can lack a place, and it keeps its site. */
    private static StoredIncident.Site site(FabricStatus status, Incident incident) {
        return incident.places().stream()
                .filter(place -> !place.port().equals(Finding.WHOLE_FABRIC))
                .findFirst()
                .map(place -> new StoredIncident.Site(place.name(), place.farEnd(), status.provenance()))
                .orElse(new StoredIncident.Site(status.id().value(), null, status.provenance()));
    }
}
