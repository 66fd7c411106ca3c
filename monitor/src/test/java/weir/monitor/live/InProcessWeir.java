package weir.monitor.live;

import static org.awaitility.Awaitility.await;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import weir.analytics.report.FabricSettings;
import weir.fabric.FabricId;
import weir.fabric.sweep.Message;
import weir.formats.Limits;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;
import weir.monitor.FabricStatus;
import weir.monitor.accounts.Bookkeeper;
import weir.monitor.accounts.JobAccounts;
import weir.monitor.advice.Advisories;
import weir.monitor.cables.CableRecords;
import weir.monitor.history.FaultHistory;
import weir.monitor.history.History;
import weir.monitor.history.PastReports;
import weir.monitor.history.StoredSweeps;
import weir.monitor.history.Totals;
import weir.monitor.query.FabricQuery;
import weir.monitor.query.Queries;
import weir.monitor.query.Recording;
import weir.monitor.replay.Exports;
import weir.monitor.report.SiteReports;
import weir.monitor.settings.FileSettings;
import weir.monitor.settings.SettingsRegistry;
import weir.store.Store;

/** A Weir's parts on a real database, with this class in Kafka's place. Demand is estimated at every sweep. */
final class InProcessWeir implements AutoCloseable {
    private final Store store;
    private final FabricSettings flags;
    private final List<FabricId> fabrics = new ArrayList<>();
    private FaultHistory faults;
    private Totals totals;
    LiveFabrics live;
    Queries queries;
    JobAccounts accounts;
    private Bookkeeper bookkeeper;
    CableRecords cables;

    InProcessWeir(Store store, FabricSettings flags) {
        this.store = store;
        this.flags = flags;
        start();
    }

    void start() {
        SettingsRegistry settings = new SettingsRegistry(store, flags);
        StoredSweeps stored = new StoredSweeps(store);
        History history = new History(store, stored, settings::of);
        faults = new FaultHistory(store, history);
        cables = faults.cables();
        totals = new Totals(store, settings::of);
        live = new LiveFabrics(
                new FabricWatch.Sources(settings, history, faults, totals), status -> status, thread -> Runnable::run);
        PastReports past = new PastReports(history, faults);
        bookkeeper = new Bookkeeper(store, history, past, live);
        accounts = new JobAccounts(store, bookkeeper, past, live);
        queries = new Queries(live, history, past, totals, new Exports(history, faults));
        fabrics.forEach(live::restore);
    }

    CableRecords cables() {
        return faults.cables();
    }

    SiteReports reports(Advisories advisories) {
        return new SiteReports(store, live, queries, accounts, faults.cables(), advisories);
    }

    void restart() {
        close();
        start();
    }

    /** Stores a sweep, and returns once it is analysed. */
    FabricStatus receive(List<Message> sweep) {
        storeOnly(sweep);
        Message.SweepEnd end = (Message.SweepEnd) sweep.get(sweep.size() - 1);
        sweep.forEach(live.listener()::onMessage);
        return await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(1))
                .pollInSameThread()
                .atMost(Duration.ofMinutes(1))
                .until(() -> live.find(end.fabric()).filter(now -> now.slot().equals(end.slot())), Optional::isPresent)
                .orElseThrow();
    }

    /** As a writer elsewhere does while the server is away. */
    void storeOnly(List<Message> sweep) {
        store.write(sweep);
        if (!fabrics.contains(sweep.get(0).fabric())) {
            fabrics.add(sweep.get(0).fabric());
        }
    }

    /** What {@code weir analyze} reads from the export. */
    static Recording exported(FabricQuery query) throws IOException {
        ByteArrayOutputStream trace = new ByteArrayOutputStream();
        query.export().writeTo(trace);
        Contents contents = Dumps.read("export.trace", new ByteArrayInputStream(trace.toByteArray()), Limits.DEFAULT);
        return new Recording(
                contents.sweeps(contents.topology(), warning -> {}), contents.provenance(), FileSettings.of(contents));
    }

    @Override
    public void close() {
        bookkeeper.close();
        live.stop();
        faults.close();
        totals.close();
    }
}
