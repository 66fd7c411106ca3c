package weir.server;

import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import weir.monitor.access.Logins;
import weir.monitor.accounts.JobAccounts;
import weir.monitor.advice.Advisories;
import weir.monitor.advice.GivenDemands;
import weir.monitor.cables.CableRecords;
import weir.monitor.hosts.FabricHosts;
import weir.monitor.hosts.HostChecks;
import weir.monitor.incidents.Incidents;
import weir.monitor.live.LiveFabrics;
import weir.monitor.pipeline.Pipeline;
import weir.monitor.query.Queries;
import weir.monitor.replay.Replays;
import weir.monitor.replay.Uploads;
import weir.monitor.report.SiteReports;
import weir.monitor.serve.FabricDeletion;
import weir.monitor.serve.Housekeeping;
import weir.monitor.serve.Monitor;
import weir.monitor.settings.SettingsRegistry;
import weir.monitor.simulation.SimulationResults;
import weir.monitor.simulation.Simulations;
import weir.server.access.AccessSettings;
import weir.store.AuditTable;

/** Boots Quarkus around a monitor that is already running. Once in a process. */
public final class WebServer {
    private static volatile @Nullable Launch launch;

    private record Launch(Monitor monitor, AccessSettings access, Runnable onReady) {}

    private WebServer() {}

    /** Serves until the process is told to end, and returns its exit status. */
    public static int run(Monitor monitor, AccessSettings access, Runnable onReady) {
        prepare(monitor, access, onReady);
        access.quarkusProperties().forEach(System::setProperty);
        AtomicInteger status = new AtomicInteger();
        Quarkus.run(Application.class, (code, failure) -> status.set(code));
        return status.get();
    }

    static void prepare(Monitor monitor, AccessSettings access, Runnable onReady) {
        launch = new Launch(monitor, access, onReady);
    }

    private static Launch launch() {
        return Objects.requireNonNull(launch, "Quarkus was started without WebServer.run");
    }

    /** What a resource may ask for in its constructor. */
    @Singleton
    static final class Parts {
        private final Monitor monitor = launch().monitor();

        @Produces
        final AccessSettings access = launch().access();

        @Produces
        final LiveFabrics live = monitor.part(LiveFabrics.class);

        @Produces
        final JobAccounts accounts = monitor.part(JobAccounts.class);

        @Produces
        final Queries queries = monitor.part(Queries.class);

        @Produces
        final Incidents incidents = monitor.part(Incidents.class);

        @Produces
        final Advisories advisories = monitor.part(Advisories.class);

        @Produces
        final CableRecords cables = monitor.part(CableRecords.class);

        @Produces
        final FabricHosts hosts = monitor.part(FabricHosts.class);

        @Produces
        final HostChecks hostChecks = monitor.part(HostChecks.class);

        @Produces
        final SiteReports reports = monitor.part(SiteReports.class);

        @Produces
        final Logins logins = monitor.part(Logins.class);

        @Produces
        final AuditTable audit = monitor.part(AuditTable.class);

        @Produces
        final Replays replays = monitor.part(Replays.class);

        @Produces
        final Simulations simulations = monitor.part(Simulations.class);

        @Produces
        final SimulationResults results = monitor.part(SimulationResults.class);

        @Produces
        final FabricDeletion deletion = monitor.part(FabricDeletion.class);

        @Produces
        final GivenDemands demands = monitor.part(GivenDemands.class);

        @Produces
        final Uploads uploads = monitor.part(Uploads.class);

        @Produces
        final Pipeline pipeline = monitor.part(Pipeline.class);

        @Produces
        final Housekeeping housekeeping = monitor.part(Housekeeping.class);

        @Produces
        final SettingsRegistry settings = monitor.part(SettingsRegistry.class);
    }

    /** What Quarkus runs once it listens. */
    @Singleton
    public static final class Application implements QuarkusApplication {
        @Override
        public int run(String... args) {
            launch().onReady().run();
            Quarkus.waitForExit();
            return 0;
        }
    }
}
