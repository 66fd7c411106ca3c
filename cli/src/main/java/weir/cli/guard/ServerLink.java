package weir.cli.guard;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.cli.remote.RunningWeir;
import weir.fabric.FabricId;
import weir.fabric.PortId;
import weir.fabric.routing.GuardState;
import weir.formats.UnusableInputException;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;
import weir.guard.AdvisedTables;
import weir.guard.Guard;
import weir.guard.GuardStatus;
import weir.ingest.Daemons;
import weir.ingest.host.LocalHost;
import weir.json.advice.GuardJson.NewGuardReportJson;

/** Reports a guard's status to a Weir, and brings it the approved advice. Without an answer, the guard carries on. */
final class ServerLink implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ServerLink.class);
    private static final Duration PERIOD = Duration.ofSeconds(2);

    private final RunningWeir weir;
    private final String fabricPath;
    private final URI reports;
    private final Guard guard;
    private final Consumer<String> notes;
    private final ScheduledExecutorService threads =
            Executors.newScheduledThreadPool(2, Daemons.named("weir-guard-link"));
    private @Nullable Long approved;
    private @Nullable Download download;
    private @Nullable String lastFailure;

    /** Large tables take a while, and the reports must go on meanwhile. */
    private record Download(long advice, Future<AdvisedTables> tables) {}

    private ServerLink(RunningWeir weir, FabricId fabric, String name, Guard guard, Consumer<String> notes) {
        this.weir = weir;
        this.guard = guard;
        this.notes = notes;
        fabricPath = "/api/v1/fabrics/" + fabric;
        reports = weir.address(fabricPath + "/guards/" + name);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Each round catches its failures.
    static ServerLink start(
            RunningWeir weir, FabricId fabric, @Nullable String name, Guard guard, Consumer<String> notes)
            throws IOException {
        String own = name != null ? name : LocalHost.name();
        if (!own.matches("\\w[\\w.-]*")) {
            throw new UnusableInputException(
                    "Give the guard a --name of letters, digits and . _ -, not '" + own + "'.");
        }
        ServerLink link = new ServerLink(weir, fabric, own, guard, notes);
        link.threads.scheduleWithFixedDelay(link::round, 0, PERIOD.toMillis(), TimeUnit.MILLISECONDS);
        return link;
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private void round() {
        String failure = null;
        try {
            exchange();
        } catch (IOException | RuntimeException e) {
            failure = e.getMessage() + " The guard carries on, and keeps trying.";
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
        if (!Objects.equals(failure, lastFailure) && !threads.isShutdown()) {
            notes.accept(Objects.requireNonNullElse(failure, "The server answers again."));
        }
        lastFailure = failure;
    }

    private void exchange() throws IOException, InterruptedException {
        GuardStatus status = download == null
                ? guard.status()
                : new GuardStatus(download.advice(), GuardState.LOADING, "Fetching the tables.");
        List<String> drained = guard.drained().stream().map(PortId::toString).toList();
        JsonNode answer = weir.put(
                        reports, new NewGuardReportJson(status.advice(), status.state(), status.detail(), drained))
                .path("advice");
        if (!answer.isNull() && !answer.isIntegralNumber()) {
            throw new IOException(reports + " does not answer as a Weir does.");
        }
        Long now = answer.isNull() ? null : answer.asLong();
        if (download != null && !Objects.equals(now, download.advice())) {
            download.tables().cancel(true);
            download = null;
        }
        if (Objects.equals(now, approved)) {
            return;
        }
        if (now == null) {
            guard.want(null);
            approved = null;
            return;
        }
        if (download == null) {
            download = new Download(now, threads.submit(() -> fetch(now)));
        }
        try {
            guard.want(download.tables().get(PERIOD.toMillis(), TimeUnit.MILLISECONDS));
            approved = now;
            download = null;
        } catch (TimeoutException stillComing) {
            LOG.debug("Advice {} is still being fetched", now, stillComing);
        } catch (ExecutionException e) {
            download = null;
            throw new IOException(Objects.requireNonNullElse(e.getCause(), e).getMessage(), e);
        }
    }

    private AdvisedTables fetch(long advice) throws IOException, InterruptedException {
        try (InputStream in = weir.open(weir.address(fabricPath + "/advice/" + advice + "/tables"))) {
            Contents contents = Dumps.read("the tables of advice " + advice, in);
            // Half a download would pass for tables that only need mending.
            if (!contents.warnings().isEmpty()) {
                throw new IOException(contents.warnings().get(0) + ".");
            }
            return new AdvisedTables(advice, contents.tables());
        }
    }
}
