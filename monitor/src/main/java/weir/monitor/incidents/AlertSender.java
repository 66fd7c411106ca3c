package weir.monitor.incidents;

import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.monitor.WebProxy;
import weir.store.IncidentTable;
import weir.store.Outbox;
import weir.store.Store;
import weir.store.StoredIncident;

/** Delivers one receiver's letters in order, each at least once. One thread runs it. */
final class AlertSender {
    private static final Logger LOG = LoggerFactory.getLogger(AlertSender.class);
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final Duration LEASE = TIMEOUT.multipliedBy(3);
    /** These blame the letter, which would otherwise hold up all behind it. */
    private static final Set<Integer> REFUSALS = Set.of(400, 413, 422);

    private final HttpClient http;
    private final Optional<WebProxy> proxy;
    private final Receiver receiver;
    private final Outbox outbox;
    private final IncidentTable incidents;
    private final RetryPolicy pace;
    private Outbox.@Nullable Claim delivered;
    private List<StoredIncident> firing = List.of();
    private long repeatDueNanos = System.nanoTime();

    AlertSender(Receiver receiver, Store store, RetryPolicy pace, Map<String, String> environment) {
        HttpClient.Builder client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).followRedirects(HttpClient.Redirect.NEVER);
        proxy = WebProxy.to(receiver.url(), environment);
        proxy.ifPresent(via -> via.route(client));
        http = client.build();
        this.receiver = receiver;
        this.pace = pace;
        outbox = new Outbox(store);
        incidents = new IncidentTable(store);
    }

    Receiver receiver() {
        return receiver;
    }

    void round() {
        try {
            deliver();
            if (receiver.form() == Receiver.Form.ALERTMANAGER) {
                firing = outbox.waiting(receiver.key()) > 0
                        ? List.of()
                        : incidents.open().stream()
                                .filter(open -> open.announcementTo(receiver.key()) != null)
                                .toList();
            }
        } finally {
            // Also while the database is away, or Alertmanager would take every incident as ended.
            if (!firing.isEmpty() && System.nanoTime() - repeatDueNanos >= 0) {
                repeatDueNanos = System.nanoTime() + pace.repeat().toNanos();
                post(Payloads.stillOpen(receiver, firing));
            }
        }
    }

    private void deliver() {
        while (true) {
            // Remembered, so that a database that leaves just after a delivery causes no second one.
            if (delivered != null) {
                outbox.remove(delivered);
                delivered = null;
            }
            Outbox.Claim letter = outbox.claim(receiver.key(), LEASE).orElse(null);
            if (letter == null) {
                return;
            }
            firing = List.of();
            if (!post(letter.body())) {
                outbox.postpone(letter, pace.backoff(letter.attempt()));
                return;
            }
            delivered = letter;
        }
    }

    /** Returns false if it is worth another try. */
    private boolean post(String body) {
        HttpRequest.Builder request = receiver.request(body, TIMEOUT);
        proxy.ifPresent(via -> via.logIn(request));
        // A request's own timeout ends with the headers, so the wait has another.
        Future<HttpResponse<Void>> answer = http.sendAsync(request.build(), HttpResponse.BodyHandlers.discarding());
        String failure;
        try {
            int status = answer.get(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS).statusCode();
            if (REFUSALS.contains(status)) {
                LOG.error("The {} refused a notification with status {}. It is dropped.", receiver, status);
                return true;
            }
            if (status / 100 == 2) {
                return true;
            }
            failure = "status " + status;
        } catch (ExecutionException e) {
            // Its message might quote the URL.
            failure = Objects.requireNonNullElse(e.getCause(), e).getClass().getSimpleName();
        } catch (TimeoutException e) {
            failure = "no answer in " + TIMEOUT.toSeconds() + " s";
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            failure = "Weir is stopping";
        }
        answer.cancel(true);
        LOG.warn(
                "Could not notify the {}{} ({}). It will be tried again.",
                receiver,
                proxy.map(via -> " through the proxy " + via).orElse(""),
                failure);
        return false;
    }
}
