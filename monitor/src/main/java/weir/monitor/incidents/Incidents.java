package weir.monitor.incidents;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.analytics.Wording;
import weir.analytics.incidents.Equipment;
import weir.analytics.incidents.Hysteresis;
import weir.analytics.incidents.IncidentPlace;
import weir.analytics.incidents.Silence;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.ingest.FutureSweep;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.Rounds;
import weir.monitor.TimeRange;
import weir.store.IncidentTable;
import weir.store.Outbox;
import weir.store.SilenceTable;
import weir.store.SilenceTable.StoredSilence;
import weir.store.Store;
import weir.store.StoreException;
import weir.store.StoredIncident;

/** Every fabric's incidents and silences, and the threads that record and send them. Any thread may call it. */
public final class Incidents implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Incidents.class);
    private static final Duration LETTER_LIFE = Duration.ofDays(1);

    private final IncidentTable table;
    private final SilenceTable silences;
    private final Outbox outbox;
    private final Announcer announcer;
    private final IncidentRecorder recorder;
    private final List<Rounds> threads = new ArrayList<>();

    /** Goes on with the stored incidents, and with the changes that waited in the journal's folder for the database. */
    public Incidents(Store store, Path journal, List<Receiver> receivers) {
        this(store, journal, receivers, Hysteresis.DEFAULT, RetryPolicy.DEFAULT, System.getenv());
    }

    Incidents(
            Store store,
            Path journal,
            List<Receiver> receivers,
            Hysteresis hysteresis,
            RetryPolicy pace,
            Map<String, String> environment) {
        table = new IncidentTable(store);
        silences = new SilenceTable(store);
        outbox = new Outbox(store);
        recorder = new IncidentRecorder(table, new IncidentJournal(journal), hysteresis);
        announcer = new Announcer(Receiver.merged(receivers), recorder::diagnosis);
        // A sender may refuse its proxy, so all are made before any thread starts.
        List<AlertSender> senders = announcer.receivers().stream()
                .map(receiver -> new AlertSender(receiver, store, pace, environment))
                .toList();
        threads.add(new Rounds("weir-incidents", pace.poll(), this::round));
        // On its own thread, since the other may hang on the database.
        threads.add(new Rounds("weir-incident-journal", pace.poll(), recorder::keepUnsaved));
        for (AlertSender sender : senders) {
            threads.add(new Rounds("weir-notify " + sender.receiver(), pace.poll(), sender::round));
        }
    }

    /** Takes a fabric's newest status, without waiting. */
    public void accept(FabricStatus status) {
        recorder.track(status);
    }

    /** Takes the end of a sweep that was set aside for its date. */
    public void accept(FutureSweep sweep) {
        recorder.raise(sweep);
    }

    /** Returns once every status taken so far is recorded. */
    public void catchUp() {
        recorder.save();
    }

    /** Takes a recording's last status. What had long been gone by then has ended. */
    public void finish(FabricStatus recording) {
        recorder.finish(recording);
        recorder.save();
    }

    /** For a fabric that is about to be deleted. Receivers are told that its open incidents have ended. */
    public void forget(FabricId fabric) {
        recorder.forget(fabric);
        table.endAll(fabric);
        round();
    }

    /** Of open and ended ones, and of any job, unless these are given. */
    public List<StoredIncident> list(
            FabricId fabric, TimeRange period, @Nullable Boolean open, @Nullable String job, int limit) {
        return list(fabric, period, new IncidentTable.Selection(open, job, List.of(), List.of(), null), limit);
    }

    public List<StoredIncident> list(FabricId fabric, TimeRange period, IncidentTable.Selection which, int limit) {
        return table.list(fabric, period.fromNanos(), period.toNanos(), which, limit);
    }

    /** The host, switch or adapter with this name or GUID: one that is in the fabric, or that a fault or an incident names. */
    public Equipment equipment(FabricStatus fabric, String name) {
        IncidentTable.Selection naming =
                new IncidentTable.Selection(null, null, List.of(name.toLowerCase(Locale.ROOT)), List.of(), null);
        Stream<IncidentPlace> remembered = table.list(fabric.id(), Long.MIN_VALUE, Long.MAX_VALUE, naming, 1).stream()
                .flatMap(stored -> stored.places().stream());
        try {
            return Equipment.find(name, fabric.report(), remembered)
                    .orElseThrow(() -> new IllegalArgumentException(
                            "Fabric " + fabric.id() + " has no host, switch or adapter '" + name + "'"));
        } catch (IllegalArgumentException e) {
            throw RefusedException.invalid(e.getMessage() + ".");
        }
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

    private void round() {
        recorder.save();
        table.announce(announcer);
        int dropped = outbox.dropOlderThan(LETTER_LIFE);
        if (dropped > 0) {
            LOG.error("Dropped {} that no receiver took within a day", Wording.count(dropped, "notification"));
        }
    }

    @Override
    public void close() {
        threads.forEach(Rounds::close);
        try {
            // First too, in case Weir is killed while it waits for the database.
            recorder.keepUnsaved();
            recorder.save();
        } catch (StoreException e) {
            LOG.warn("Changes to incidents wait in the data folder for the next start: {}", e.getMessage());
        }
        recorder.keepUnsaved();
    }
}
