package weir.monitor.incidents;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.Locale;
import weir.analytics.Wording;
import weir.fabric.sweep.Digest;

/** Where notifications go. The URL is a secret: only its host ever appears in text. */
public record Receiver(Form form, URI url) {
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
    public static Receiver parse(Form form, String text) {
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
            return new Receiver(form, url);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e.getReason().toLowerCase(Locale.ROOT));
        }
    }

    /** Names its queue in the outbox. */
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
