package weir.monitor.serve;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import weir.ingest.KafkaSink;
import weir.ingest.LiveFeed;
import weir.ingest.Sink;
import weir.ingest.StoreWriter;
import weir.monitor.Rounds;
import weir.monitor.StartupException;
import weir.monitor.access.Logins;
import weir.monitor.accounts.Bookkeeper;
import weir.monitor.accounts.JobAccounts;
import weir.monitor.advice.Advisories;
import weir.monitor.advice.DemoGuard;
import weir.monitor.advice.GivenDemands;
import weir.monitor.cables.DemoTechnician;
import weir.monitor.history.FaultHistory;
import weir.monitor.history.History;
import weir.monitor.history.PastReports;
import weir.monitor.history.Roller;
import weir.monitor.history.StoredSweeps;
import weir.monitor.history.Totals;
import weir.monitor.hosts.FabricHosts;
import weir.monitor.hosts.HostChecks;
import weir.monitor.incidents.Incidents;
import weir.monitor.live.LiveFabrics;
import weir.monitor.pipeline.Pipeline;
import weir.monitor.query.Queries;
import weir.monitor.replay.Exports;
import weir.monitor.replay.Replays;
import weir.monitor.replay.Uploads;
import weir.monitor.report.SiteReports;
import weir.monitor.settings.SettingsRegistry;
import weir.monitor.simulation.SimulationLimits;
import weir.monitor.simulation.SimulationResults;
import weir.monitor.simulation.Simulations;
import weir.store.AuditTable;

/** A running Weir: sources into Kafka, Kafka into the store, and the live status of every fabric. */
public final class Monitor implements AutoCloseable {
    private final ShutdownStack started;
    private final Backends backends;
    private final Map<Class<?>, Object> parts = new HashMap<>();

    private Monitor(MonitorSettings settings, ShutdownStack started) throws IOException, InterruptedException {
        this.started = started;
        DataFolder folder = started.add(DataFolder.claim(settings.dataFolder()));
        backends = Backends.start(settings, folder, started);

        add(new Logins(backends.store(), InstantSource.system()));
        add(new AuditTable(backends.store()));
        StoredSweeps stored = new StoredSweeps(backends.store());
        SettingsRegistry registry = add(new SettingsRegistry(backends.store(), settings.defaults()));
        History history = new History(backends.store(), stored, registry::of);
        FaultHistory faults = started.add(new FaultHistory(backends.store(), history));
        add(faults.cables());
        Advisories advisories = add(new Advisories(backends.store(), settings.roles()));
        Totals totals = started.add(new Totals(backends.store(), registry::of));
        LiveFabrics live = add(new LiveFabrics(registry, history, faults, totals, advisories::review));
        backends.store().fabrics().forEach(live::restoreIfAble);
        Incidents incidents = add(new Incidents(backends.store(), folder.resolve("incidents"), settings.receivers()));
        live.subscribe(incidents::accept);
        FabricHosts hosts = add(new FabricHosts(backends.store(), faults.cables()));
        started.add(new Rounds("weir-hosts", Duration.ofSeconds(1), hosts::save));
        live.subscribe(hosts::accept);
        started.<AutoCloseable>add(live::stop);

        // Readers start first and stop last, so that they see every sweep of this process's own sources.
        StoreWriter writer =
                settings.writes() ? started.add(new StoreWriter(backends.kafka(), backends.store())) : null;
        if (writer != null) {
            writer.start();
        }
        LiveFeed liveFeed = started.add(new LiveFeed(backends.kafka(), live.listener()));
        liveFeed.onFutureSweep(incidents::accept);
        liveFeed.start();
        Pipeline pipeline = add(new Pipeline(
                backends.kafka(),
                backends.store(),
                settings.dataFolder(),
                settings.database() == null ? folder.resolve("postgres") : null,
                live,
                liveFeed,
                writer,
                backends::kafkaOutage));
        for (MonitorSettings.Feed feed : settings.feeds()) {
            Sink sink = settings.kafka() == null
                    ? new KafkaSink(backends.kafka())
                    : settings.spooling().open(feed, backends.kafka());
            started.add(new FeedRunner(feed, sink));
            feed.source()
                    .technician()
                    .map(technician -> new DemoTechnician(faults.cables(), feed.fabric(), technician))
                    .ifPresent(
                            standIn -> started.add(new Rounds("weir-demo-technician", DemoTechnician.PAUSE, standIn)));
        }
        settings.tableLoaders()
                .forEach((fabric, loader) -> started.add(new Rounds(
                        "weir-demo-guard",
                        DemoGuard.PAUSE,
                        new DemoGuard(advisories, fabric, loader, () -> live.find(fabric)))));
        started.add(new Roller(backends.store(), stored, registry::of).start());
        PastReports past = new PastReports(history, faults);
        Queries queries = add(new Queries(live, history, past, totals, new Exports(history, faults)));
        add(new HostChecks(live, queries, hosts, InstantSource.system()));
        Replays replays = add(new Replays(backends.kafka(), backends.store(), live, incidents));
        Bookkeeper bookkeeper = started.add(new Bookkeeper(backends.store(), history, past, live).start());
        JobAccounts accounts = add(new JobAccounts(backends.store(), bookkeeper, past, live));
        add(new SiteReports(backends.store(), live, queries, accounts, faults.cables(), advisories));
        FabricDeletion deletion = add(new FabricDeletion(
                backends.store(),
                live,
                replays,
                advisories,
                List.of(hosts::forget, incidents::forget, past::forget, bookkeeper::forget, pipeline::forget)));
        Housekeeping housekeeping =
                add(new Housekeeping(settings, backends.kafka(), backends.store(), deletion, advisories));
        Uploads uploads = add(new Uploads(
                folder.resolve("uploads"),
                backends.store(),
                registry.defaults(),
                replays,
                housekeeping::roomForUploads));
        SimulationLimits limits = SimulationLimits.ofThisMachine();
        add(new Simulations(limits, queries, replays, add(new GivenDemands(backends.store())), uploads));
        add(new SimulationResults(backends.store(), limits));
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

    /** For start-up code, which hands each part to the constructors that ask for it. */
    public <T> T part(Class<T> type) {
        return type.cast(Objects.requireNonNull(parts.get(type), () -> "Weir starts no " + type.getName()));
    }

    /** Offers a part to the HTTP API, and stops it with the rest. */
    private <T> T add(T part) {
        parts.put(part.getClass(), part);
        if (part instanceof AutoCloseable running) {
            started.add(running);
        }
        return part;
    }

    /** Where collectors send their sweeps. */
    public String kafkaAddress() {
        return backends.kafka().bootstrapServers();
    }

    /** Waits until everything has stopped, also when another thread is stopping it. */
    @Override
    public void close() {
        started.close();
    }
}
