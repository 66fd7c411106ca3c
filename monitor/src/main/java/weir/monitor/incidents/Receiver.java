package weir.monitor.incidents;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import weir.analytics.Wording;
import weir.fabric.sweep.Digest;
import weir.store.StoredIncident;

/**
 * Where notifications go. The URL is a secret: only its host ever appears in text.
 *
 * @param filters it hears of what passes any of them
 * @param page Weir's own address, which alerts link to; it ends in a slash
 */
public record Receiver(Form form, URI url, List<Filter> filters, URI page) {
    private static final String ALERTS_PATH = "/api/v2/alerts";

    /** What the receiver expects. */
    public enum Form {
        /** What Alertmanager sends to a webhook. */
        WEBHOOK,
        /** What Prometheus sends to Alertmanager. */
        ALERTMANAGER,
        /** An incoming webhook's message. */
        SLACK
    }

    /** @throws IllegalArgumentException with a message that does not repeat the URL */
    public static Receiver parse(Form form, String text, Filter filter, URI page) {
        try {
            URI url = new URI(text);
            if (url.getHost() == null
                    || !String.valueOf(url.getScheme()).matches("(?i)https?")
                    || url.getPort() > 65_535) {
                throw new IllegalArgumentException(
                        "it needs http:// or https://, a host, and a port up to 65535 or none");
            }
            String path = url.getRawPath().replaceFirst("/+$", "");
            if (form == Form.ALERTMANAGER) {
                url = new URI(url.getScheme() + "://" + url.getRawAuthority() + path
                        + (path.endsWith(ALERTS_PATH) ? "" : ALERTS_PATH)
                        + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery()));
            }
            return new Receiver(form, url, List.of(filter), page);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e.getReason().toLowerCase(Locale.ROOT));
        }
    }

    /** One that is named twice hears of each incident once, if either filter passes it. */
    static List<Receiver> merged(List<Receiver> receivers) {
        Map<String, Receiver> byKey = new LinkedHashMap<>();
        receivers.forEach(receiver -> byKey.merge(
                receiver.key(),
                receiver,
                (a, b) -> new Receiver(
                        a.form,
                        a.url,
                        Stream.concat(a.filters.stream(), b.filters.stream()).toList(),
                        a.page)));
        return List.copyOf(byKey.values());
    }

    boolean wants(StoredIncident incident) {
        return filters.stream().anyMatch(filter -> filter.passes(incident));
    }

    String linkTo(StoredIncident incident) {
        return page + "#/fabrics/" + incident.fabric() + "/incidents?n=" + incident.number();
    }

    /** Names its queue in the outbox, and what it has been told. Another filter does not change it. */
    String key() {
        return Digest.of((form + " " + url).getBytes(StandardCharsets.UTF_8)).hex();
    }

    HttpRequest.Builder request(String json, Duration timeout) {
        HttpRequest.Builder request = HttpRequest.newBuilder(url)
                .timeout(timeout)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json));
        if (url.getUserInfo() != null) {
            byte[] login = url.getUserInfo().getBytes(StandardCharsets.UTF_8);
            request.header("Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
        }
        return request;
    }

    @Override
    public String toString() {
        return Wording.word(form) + " at " + url.getHost();
    }
}
