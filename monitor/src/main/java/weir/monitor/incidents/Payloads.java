package weir.monitor.incidents;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.Wording;
import weir.fabric.Names;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.fabric.sweep.Digest;
import weir.store.StoredIncident;
import weir.store.StoredIncident.Announcement;

/** Writes an incident's opening, escalation or end in each receiver's form. */
final class Payloads {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    /** Go's zero time, which is how Alertmanager says that an alert has no end yet. */
    private static final String NO_END = "0001-01-01T00:00:00Z";

    private static final int JOBS_NAMED = 100;

    private Payloads() {}

    /** @param milder the alert that the receiver knows so far, which ends as this one fires */
    static String firing(Receiver to, StoredIncident incident, Announcement told, @Nullable Announcement milder) {
        ArrayNode alerts = JSON.arrayNode().add(alert(to, incident, told, false));
        if (milder != null) {
            alerts.add(alert(to, incident, milder, true));
        }
        String severity = Wording.word(told.severity());
        return message(
                to,
                incident,
                alerts,
                milder != null
                        ? "has become " + severity
                        : "is open (" + severity + ") since "
                                + second(incident.incident().startNanos()));
    }

    static String resolved(Receiver to, StoredIncident incident, Announcement told) {
        return message(
                to,
                incident,
                JSON.arrayNode().add(alert(to, incident, told, true)),
                "ended at " + second(incident.incident().lastSeenNanos()));
    }

    /** Tells Alertmanager that these still fire. */
    static String stillOpen(Receiver to, List<StoredIncident> announced) {
        ArrayNode alerts = JSON.arrayNode();
        announced.forEach(stored ->
                alerts.add(alert(to, stored, Objects.requireNonNull(stored.announcementTo(to.key())), false)));
        return alerts.toString();
    }

    private static String message(Receiver to, StoredIncident incident, ArrayNode alerts, String news) {
        return switch (to.form()) {
            case WEBHOOK -> webhook(to, incident, alerts).toString();
            case ALERTMANAGER -> alerts.toString();
            case SLACK -> slack(to, incident, news).toString();
        };
    }

    private static ObjectNode alert(Receiver to, StoredIncident stored, Announcement told, boolean ended) {
        Finding finding = stored.incident().worst();
        ObjectNode alert = JSON.objectNode();
        told.labels().forEach(alert.putObject("labels")::put);
        ObjectNode annotations = alert.putObject("annotations")
                .put("summary", mark(stored) + finding.sentence())
                .put("kind", finding.kind())
                .put("severity", Wording.word(finding.severity()))
                .put("jobs", Names.some(finding.jobs(), JOBS_NAMED))
                .put("hosts", String.join(", ", stored.hosts()))
                .put("url", to.linkTo(stored));
        Double stretch = finding.figures().stretch();
        if (stretch != null) {
            annotations.put("stretch", String.format(Locale.ROOT, "%.2f", stretch));
        }
        alert.put("generatorURL", to.linkTo(stored))
                .put("startsAt", atLatestNow(stored.incident().startNanos()));
        if (ended) {
            alert.put("endsAt", atLatestNow(stored.incident().lastSeenNanos()));
        }
        return to.form() == Receiver.Form.WEBHOOK ? forWebhook(alert, stored, told, ended) : alert;
    }

    /** Alertmanager keeps an alert firing until its end, so a clock that ran ahead must not date it. */
    private static String atLatestNow(long nanos) {
        return Nanos.toInstant(Math.min(nanos, Nanos.now())).toString();
    }

    private static String groupKey(StoredIncident stored) {
        return "{}:{fabric=\"" + stored.fabric() + "\", incident=\"" + stored.number() + "\"}";
    }

    private static ObjectNode forWebhook(ObjectNode alert, StoredIncident stored, Announcement told, boolean ended) {
        String identity = groupKey(stored) + (told.escalated() ? told.severity() : "");
        alert.put("status", ended ? "resolved" : "firing")
                .put(
                        "fingerprint",
                        Digest.of(identity.getBytes(StandardCharsets.UTF_8))
                                .hex()
                                .substring(0, 16));
        return ended ? alert : alert.put("endsAt", NO_END);
    }

    /** The first alert speaks for the message. */
    private static ObjectNode webhook(Receiver to, StoredIncident stored, ArrayNode alerts) {
        JsonNode alert = alerts.get(0);
        ObjectNode message = JSON.objectNode()
                .put("version", "4")
                .put("groupKey", groupKey(stored))
                .put("truncatedAlerts", 0)
                .put("status", alert.get("status").asText())
                .put("receiver", "weir")
                .put("externalURL", to.page().toString());
        message.putObject("groupLabels")
                .put("fabric", stored.fabric().value())
                .put("incident", Long.toString(stored.number()));
        message.set("commonLabels", alert.get("labels"));
        message.set("commonAnnotations", alert.get("annotations"));
        return message.set("alerts", alerts);
    }

    private static ObjectNode slack(Receiver to, StoredIncident stored, String news) {
        Finding finding = stored.incident().worst();
        String text = mark(stored) + "Incident " + stored.number() + " on " + stored.fabric() + " " + news + "\n"
                + finding.sentence()
                + (stored.hosts().isEmpty() ? "" : "\nHost: " + String.join(", ", stored.hosts()))
                + (finding.jobs().isEmpty() ? "" : "\nJobs: " + Names.some(finding.jobs(), JOBS_NAMED))
                + "\n" + to.linkTo(stored);
        // Escaping disarms mentions and links; without mrkdwn, the underscores in a node's name stay underscores.
        return JSON.objectNode()
                .put("text", text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"))
                .put("mrkdwn", false)
                .put("unfurl_links", false);
    }

    private static String mark(StoredIncident stored) {
        return stored.site().provenance() == Provenance.SIMULATED ? "[simulated] " : "";
    }

    private static Instant second(long nanos) {
        return Nanos.toInstant(nanos).truncatedTo(ChronoUnit.SECONDS);
    }
}
