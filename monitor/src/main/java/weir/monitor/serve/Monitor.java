package weir.monitor.serve;

import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.ingest.KafkaSink;
import weir.ingest.LiveFeed;
import weir.ingest.Sink;
import weir.ingest.StoreWriter;
import weir.monitor.Interpretation;
import weir.monitor.Rounds;
import weir.monitor.StartupException;
import weir.monitor.access.Logins;
import weir.monitor.advice.Advisories;
import weir.monitor.advice.DemoGuard;
import weir.monitor.history.History;
import weir.monitor.history.PastReports;
import weir.monitor.history.Roller;
import weir.monitor.history.StoredSweeps;
import weir.monitor.history.Totals;
import weir.monitor.incidents.Incidents;
import weir.monitor.live.LiveFabrics;
import weir.monitor.pipeline.Pipeline;
import weir.monitor.replay.Replays;
import weir.monitor.replay.TraceInbox;
import weir.monitor.replay.Uploads;
import weir.monitor.simulation.SimulationLimits;
import weir.monitor.simulation.Simulations;
import weir.store.AuditTable;
import weir.store.DiskUse;

/** A running Weir: sources into Kafka, Kafka into the store, and the live status of every fabric. */
public final class Monitor implements AutoCloseable {
    private final ShutdownStack started;
    private final Backends backends;
    private final Interpretation interpretation;
    private final LiveFabrics live;
    private final History history;
    private final PastReports past;
    private final Totals totals;
    private final @Nullable StoreWriter writer;
    private final Pipeline pipeline;
    private final Uploads uploads;
    private final Replays replays;
    private final TraceInbox traces;
    private final Simulations simulations;
    private final Incidents incidents;
    private final Advisories advisories;
    private final Housekeeping housekeeping;
    private final Logins logins;

    private Monitor(MonitorSettings settings, ShutdownStack started) throws IOException, InterruptedException {
        this.started = started;
        interpretation = settings.interpretation();
        DataFolder folder = started.add(DataFolder.claim(settings.dataFolder()));
        backends = Backends.start(settings, folder, started);

        logins = new Logins(backends.store(), InstantSource.system());
        StoredSweeps stored = new StoredSweeps(backends.store());
        history = new History(backends.store(), stored, interpretation);
        advisories = started.add(new Advisories(backends.store(), settings.roles(), interpretation.hostRule()));
        totals = started.add(new Totals(backends.store(), interpretation));
        live = new LiveFabrics(backends.store(), interpretation, totals, advisories::review);
        live.restore(stored);
        incidents = started.add(new Incidents(backends.store(), settings.receivers()));
        live.subscribe(incidents::accept);
        started.<AutoCloseable>add(live::stop);

        // Readers start first and stop last, so that they see every sweep of this process's own sources.
        writer = settings.writes() ? started.add(new StoreWriter(backends.kafka(), backends.store())) : null;
        if (writer != null) {
            writer.start();
        }
        LiveFeed liveFeed = started.add(new LiveFeed(backends.kafka(), live.listener()));
        liveFeed.start();
        pipeline = started.add(new Pipeline(
                backends.kafka(),
                backends.store(),
                settings.dataFolder(),
                live,
                liveFeed,
                writer,
                backends::kafkaOutage));
        for (MonitorSettings.Feed feed : settings.feeds()) {
            Sink sink = settings.kafka() == null
                    ? new KafkaSink(backends.kafka())
                    : settings.spooling().open(feed, backends.kafka());
            started.add(new FeedRunner(feed, sink));
        }
        settings.tableLoaders()
                .forEach((fabric, loader) -> started.add(new Rounds(
                        "weir-demo-guard",
                        DemoGuard.PAUSE,
                        new DemoGuard(advisories, fabric, loader, () -> live.find(fabric)))));
        started.add(new Roller(backends.store(), stored, interpretation).start());
        past = new PastReports(history, interpretation);
        replays =
                started.add(new Replays(backends.kafka(), backends.store(), live, past, totals, incidents, advisories));
        simulations = started.add(
                new Simulations(SimulationLimits.ofThisMachine(), live, past, replays, folder.resolve("uploads")));
        traces = new TraceInbox(folder.resolve("uploads"), replays);
        housekeeping = started.add(new Housekeeping(settings, backends.kafka(), backends.store(), replays, advisories));
        uploads = new Uploads(folder.resolve("uploads"), replays);
    }

    /** @throws StartupException if the folder cannot be used, or another Weir has it */
    public static void checkDataFolder(Path folder) throws IOException {
        DataFolder.claim(folder).close();
    }

    /** @throws StartupException after stopping whatever it had started */
    public static Monitor start(MonitorSettings settings) throws InterruptedException {
        ShutdownStack started = new ShutdownStack();
        try {
            return new Monitor(settings, started);
        } catch (IOException | RuntimeException e) {
            started.close();
            throw new StartupException(Objects.requireNonNullElse(e.getMessage(), e.toString()), e);
        } catch (InterruptedException | Error e) {
            // Ctrl-C causes an Error: a class that adds a shutdown hook as it loads cannot load any more.
            started.close();
            throw e;
        }
    }

    public LiveFabrics live() {
        return live;
    }

    public History history() {
        return history;
    }

    public Pipeline pipeline() {
        return pipeline;
    }

    public PastReports past() {
        return past;
    }

    public Totals totals() {
        return totals;
    }

    public Incidents incidents() {
        return incidents;
    }

    public Advisories advisories() {
        return advisories;
    }

    public Logins logins() {
        return logins;
    }

    public AuditTable audit() {
        return new AuditTable(backends.store());
    }

    public Replays replays() {
        return replays;
    }

    public Simulations simulations() {
        return simulations;
    }

    public TraceInbox traces() {
        return traces;
    }

    public Uploads uploads() {
        return uploads;
    }

    public Interpretation interpretation() {
        return interpretation;
    }

    /** What the disk budget is spent on, and the oldest raw time. Empty just after the start. */
    public Optional<DiskUse> diskUse() {
        return housekeeping.diskUse();
    }

    /** Where collectors send their sweeps. */
    public String kafkaAddress() {
        return backends.kafka().bootstrapServers();
    }

    /** Empty if the writers are other processes. */
    public Optional<StoreWriter.Status> writerStatus() {
        return Optional.ofNullable(writer).map(StoreWriter::status);
    }

    /** Waits until everything has stopped, also when another thread is stopping it. */
    @Override
    public void close() {
        started.close();
    }
}
