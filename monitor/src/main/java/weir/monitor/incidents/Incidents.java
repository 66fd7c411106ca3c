package weir.monitor.incidents;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.analytics.Wording;
import weir.analytics.incidents.Hysteresis;
import weir.analytics.incidents.Incident;
import weir.analytics.incidents.Silence;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.Rounds;
import weir.monitor.TimeRange;
import weir.store.IncidentTable;
import weir.store.Outbox;
import weir.store.SilenceTable;
import weir.store.SilenceTable.StoredSilence;
import weir.store.Store;
import weir.store.StoredIncident;

/** Every fabric's incidents and silences, and the threads that record and send them. Any thread may call it. */
public final class Incidents implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Incidents.class);
    private static final Duration LETTER_LIFE = Duration.ofDays(1);

    private final IncidentTable table;
    private final SilenceTable silences;
    private final Outbox outbox;
    private final List<Receiver> receivers;
    private final IncidentRecorder recorder;
    private final List<Rounds> threads = new ArrayList<>();

    /** Goes on with the stored incidents. */
    public Incidents(Store store, List<Receiver> receivers) {
        this(store, receivers, Hysteresis.DEFAULT, RetryPolicy.DEFAULT, System.getenv());
    }

    Incidents(
            Store store,
            List<Receiver> receivers,
            Hysteresis patience,
            RetryPolicy pace,
            Map<String, String> environment) {
        this.receivers = receivers.stream().distinct().toList();
        table = new IncidentTable(store);
        silences = new SilenceTable(store);
        outbox = new Outbox(store);
        recorder = new IncidentRecorder(table, patience);
        // A courier may refuse its proxy, so all are made before any thread starts.
        List<AlertSender> couriers = this.receivers.stream()
                .map(receiver -> new AlertSender(receiver, store, pace, environment))
                .toList();
        threads.add(new Rounds("weir-incidents", pace.poll(), this::round));
        for (AlertSender courier : couriers) {
            threads.add(new Rounds("weir-notify " + courier.receiver(), pace.poll(), courier::round));
        }
    }

    /** Takes a fabric's newest status, without waiting. */
    public void accept(FabricStatus status) {
        recorder.offer(status);
    }

    /** Returns once every status taken so far is recorded. */
    public void catchUp() {
        recorder.record();
    }

    /** For a fabric that is about to be deleted. */
    public void forget(FabricId fabric) {
        recorder.forget(fabric);
    }

    /** @param open null for both open and ended ones */
    public List<StoredIncident> list(FabricId fabric, TimeRange period, @Nullable Boolean open, int limit) {
        return table.list(fabric, period.fromNanos(), period.toNanos(), open, limit);
    }

    public StoredIncident require(FabricId fabric, long number) {
        return table.find(fabric, number)
                .orElseThrow(() -> RefusedException.notFound("Fabric " + fabric + " has no incident " + number + "."));
    }

    public StoredIncident acknowledge(FabricId fabric, long number, String comment, @Nullable String by) {
        table.acknowledge(fabric, number, new StoredIncident.Acknowledgement(Nanos.now(), comment, by));
        return require(fabric, number);
    }

    /** Past ones too, latest end first. */
    public List<StoredSilence> silences(FabricId fabric) {
        return silences.all().stream()
                .filter(stored -> stored.fabric().equals(fabric))
                .toList();
    }

    public StoredSilence silence(FabricId fabric, Silence silence, @Nullable String by) {
        return silences.add(fabric, silence, by);
    }

    public void deleteSilence(FabricId fabric, long id) {
        if (!silences.delete(fabric, id)) {
            throw RefusedException.notFound("Fabric " + fabric + " has no silence " + id + ".");
        }
    }

    /** It stays silenced until it is seen after the window, so what ends with the window wakes no one. */
    public static boolean isSilenced(StoredIncident stored, List<StoredSilence> silences) {
        Incident incident = stored.incident();
        return silences.stream()
                .filter(candidate -> candidate.fabric().equals(stored.fabric()))
                .map(StoredSilence::silence)
                .anyMatch(silence -> stored.isCoveredBy(silence, incident.lastSeenNanos())
                        || (incident.open() && stored.isCoveredBy(silence, Nanos.now())));
    }

    private void round() {
        recorder.record();
        List<StoredSilence> windows = silences.all();
        table.announce(untold -> letters(untold, windows));
        int dropped = outbox.dropOlderThan(LETTER_LIFE);
        if (dropped > 0) {
            LOG.error("Dropped {} that no receiver took within a day", Wording.count(dropped, "notification"));
        }
    }

    private List<Outbox.Letter> letters(StoredIncident untold, List<StoredSilence> windows) {
        boolean announced = untold.announcement() != null;
        // Whoever heard of the opening hears of the end, silence or not.
        if (!announced && isSilenced(untold, windows)) {
            return List.of();
        }
        List<Outbox.Letter> letters = new ArrayList<>();
        for (Receiver receiver : receivers) {
            if (!announced) {
                letters.add(new Outbox.Letter(receiver.key(), Payloads.of(receiver.form(), untold, false)));
            }
            if (!untold.incident().open()) {
                letters.add(new Outbox.Letter(receiver.key(), Payloads.of(receiver.form(), untold, true)));
            }
        }
        return letters;
    }

    @Override
    public void close() {
        threads.forEach(Rounds::close);
        recorder.record();
    }
}
