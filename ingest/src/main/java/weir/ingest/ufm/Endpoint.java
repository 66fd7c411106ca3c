package weir.ingest.ufm;

import java.io.InputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import weir.fabric.Nanos;
import weir.fabric.counters.ReadTime;
import weir.formats.Limits;
import weir.formats.UnusableInputException;
import weir.formats.Warning;
import weir.formats.ufm.PortSample;
import weir.formats.ufm.Telemetry;
import weir.ingest.tools.Sentences;

/** One telemetry address, and its last good answer. */
final class Endpoint {
    /** UFM's slow instance samples every five minutes. */
    private static final Duration STALE_AFTER = Duration.ofMinutes(11);

    private final URI address;
    private final UfmSettings settings;
    private List<PortSample> last = List.of();
    private final Cadence cadence = new Cadence();

    Endpoint(URI address, UfmSettings settings) {
        this.address = address;
        this.settings = settings;
    }

    static HttpClient newClient() {
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NEVER)
                .build();
    }

    /** The address without its query, which may hold a secret. */
    static String nameOf(URI address) {
        return address.toString().split("[?#]", 2)[0];
    }

    List<PortSample> lastSamples() {
        return last;
    }

    Cadence cadence() {
        return cadence;
    }

    CompletableFuture<HttpResponse<InputStream>> ask(HttpClient client) {
        HttpRequest.Builder request = HttpRequest.newBuilder(address).GET();
        if (settings.token() != null) {
            request.header("Authorization", "Bearer " + settings.token());
        }
        return client.sendAsync(request.build(), head -> new BoundedBody(settings.maxBytes()));
    }

    /**
     * Waits for the answer to {@link #ask}, and reads it. If that fails there are no samples, and a problem.
     *
     * @param deadlineNanos by {@link System#nanoTime}
     */
    List<PortSample> take(
            CompletableFuture<HttpResponse<InputStream>> answer,
            long deadlineNanos,
            ReadTime now,
            List<String> problems)
            throws InterruptedException {
        Consumer<String> report =
                cause -> problems.add(settings.redact("UFM at " + nameOf(address) + ": " + cause + "."));
        try {
            HttpResponse<InputStream> response = answer.get(deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
            if (response.statusCode() == HttpURLConnection.HTTP_OK) {
                return read(response.body(), now, report);
            }
            report.accept(refusal(response.statusCode()));
        } catch (TimeoutException e) {
            answer.cancel(true);
            report.accept("no whole answer within " + settings.timeout().toMillis() + " ms");
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            report.accept(
                    cause instanceof ConnectException
                            ? "cannot connect; check the host, the port and that telemetry runs"
                            : Objects.requireNonNullElse(cause.getMessage(), "the connection broke"));
        } catch (UnusableInputException e) {
            report.accept(String.valueOf(e.getMessage()));
        }
        return List.of();
    }

    private List<PortSample> read(InputStream body, ReadTime now, Consumer<String> report) {
        Limits limits = new Limits(settings.maxBytes(), 1, 1, Limits.DEFAULT.lineBytes());
        Telemetry.Answer answer = Telemetry.read("the answer", body, settings.dataUnit(), limits);
        if (!answer.warnings().isEmpty()) {
            // Warnings quote the answer in pieces, and a piece of an echoed token would escape redaction.
            report.accept(
                    settings.token() == null
                            ? Sentences.list(answer.warnings())
                            : "not understood, lines "
                                    + Sentences.list(answer.warnings().stream()
                                            .map(Warning::line)
                                            .toList()));
        }
        if (answer.samples().isEmpty()) {
            report.accept("its answer names no port; the path is usually /csv/metrics or /metrics");
        } else {
            last = answer.samples();
            cadence.see(last, now);
            checkTimes(now, report);
        }
        return answer.samples();
    }

    private void checkTimes(ReadTime now, Consumer<String> report) {
        OptionalLong newest = last.stream()
                .flatMapToLong(sample -> sample.wallNanos().stream())
                .max();
        if (newest.isEmpty()) {
            report.accept("its samples have no time, so rates are only as exact as the time of each poll");
        } else if (cadence.unchangedNanos(now) > STALE_AFTER.toNanos()) {
            report.accept("it still serves its sample of " + Nanos.toInstant(newest.getAsLong()));
        }
    }

    private static String refusal(int status) {
        if (status == HttpURLConnection.HTTP_UNAUTHORIZED || status == HttpURLConnection.HTTP_FORBIDDEN) {
            return "access denied (HTTP " + status + "); check " + UfmSettings.TOKEN_VARIABLE;
        }
        return "HTTP " + status + (status / 100 == 3 ? "; redirects are not followed, so name the final address" : "");
    }
}
