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
import java.util.function.BiFunction;
import weir.analytics.Finding;
import weir.analytics.Wording;
import weir.analytics.incidents.Incident;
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

    private Payloads() {}

    /** @param told the alert that fires or ends. One of a lower severity that receivers still know ends as it fires. */
    static String of(Receiver.Form form, StoredIncident incident, Announcement told, boolean ended) {
        Announcement milder = ended ? null : incident.announcement();
        BiFunction<Announcement, Boolean, ObjectNode> write = (which, over) ->
                form == Receiver.Form.WEBHOOK ? webhookAlert(incident, which, over) : alert(incident, which, over);
        ArrayNode alerts = JSON.arrayNode().add(write.apply(told, ended));
        if (milder != null) {
            alerts.add(write.apply(milder, true));
        }
        return switch (form) {
            case WEBHOOK -> webhook(incident, alerts).toString();
            case ALERTMANAGER -> alerts.toString();
            case SLACK -> slack(incident, ended).toString();
        };
    }

    /** Tells Alertmanager that these still fire. */
    static String stillOpen(List<StoredIncident> announced) {
        ArrayNode alerts = JSON.arrayNode();
        announced.forEach(stored -> alerts.add(alert(stored, Objects.requireNonNull(stored.announcement()), false)));
        return alerts.toString();
    }

    private static ObjectNode alert(StoredIncident stored, Announcement told, boolean ended) {
        Finding finding = stored.incident().worst();
        ObjectNode alert = JSON.objectNode();
        alert.putObject("labels")
                .put("alertname", told.kind())
                .put("severity", Wording.word(told.severity()))
                .put("fabric", stored.fabric().value())
                .put("incident", Long.toString(stored.number()))
                .put("node", stored.site().nodeName())
                .put("guid", finding.place().guid().toString())
                .put("port", Integer.toString(finding.place().port()))
                .put("provenance", Wording.word(stored.site().provenance()));
        ObjectNode annotations = alert.putObject("annotations")
                .put("summary", mark(stored) + finding.sentence())
                .put("kind", finding.kind())
                .put("severity", Wording.word(finding.severity()))
                .put("jobs", String.join(", ", finding.jobs()));
        Double stretch = finding.figures().stretch();
        if (stretch != null) {
            annotations.put("stretch", String.format(Locale.ROOT, "%.2f", stretch));
        }
        alert.put("startsAt", atLatestNow(stored.incident().startNanos()));
        return ended ? alert.put("endsAt", atLatestNow(stored.incident().lastSeenNanos())) : alert;
    }

    /** Alertmanager keeps an alert firing until its end, so a clock that ran ahead must not date it. */
    private static String atLatestNow(long nanos) {
        return Nanos.toInstant(Math.min(nanos, Nanos.now())).toString();
    }

    private static String groupKey(StoredIncident stored) {
        return "{}:{fabric=\"" + stored.fabric() + "\", incident=\"" + stored.number() + "\"}";
    }

    private static ObjectNode webhookAlert(StoredIncident stored, Announcement told, boolean ended) {
        String identity = groupKey(stored) + (told.escalated() ? told.severity() : "");
        ObjectNode alert = alert(stored, told, ended)
                .put("status", ended ? "resolved" : "firing")
                .put("generatorURL", "")
                .put(
                        "fingerprint",
                        Digest.of(identity.getBytes(StandardCharsets.UTF_8))
                                .hex()
                                .substring(0, 16));
        return ended ? alert : alert.put("endsAt", NO_END);
    }

    /** The first alert speaks for the message. */
    private static ObjectNode webhook(StoredIncident stored, ArrayNode alerts) {
        JsonNode alert = alerts.get(0);
        ObjectNode message = JSON.objectNode()
                .put("version", "4")
                .put("groupKey", groupKey(stored))
                .put("truncatedAlerts", 0)
                .put("status", alert.get("status").asText())
                .put("receiver", "weir")
                .put("externalURL", "");
        message.putObject("groupLabels")
                .put("fabric", stored.fabric().value())
                .put("incident", Long.toString(stored.number()));
        message.set("commonLabels", alert.get("labels"));
        message.set("commonAnnotations", alert.get("annotations"));
        return message.set("alerts", alerts);
    }

    private static ObjectNode slack(StoredIncident stored, boolean ended) {
        Incident incident = stored.incident();
        Finding finding = incident.worst();
        String state = ended
                ? "ended at " + second(incident.lastSeenNanos())
                : stored.announcement() != null
                        ? "has become " + Wording.word(finding.severity())
                        : "is open (" + Wording.word(finding.severity()) + ") since " + second(incident.startNanos());
        String text = mark(stored) + "Incident " + stored.number() + " on " + stored.fabric() + " " + state + "\n"
                + finding.sentence()
                + (finding.jobs().isEmpty() ? "" : "\nJobs: " + String.join(", ", finding.jobs()));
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
