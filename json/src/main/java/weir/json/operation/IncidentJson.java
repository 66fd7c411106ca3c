package weir.json.operation;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.Finding.Severity;
import weir.analytics.incidents.Incident;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.monitor.incidents.Incidents;
import weir.store.SilenceTable;
import weir.store.StoredIncident;

/**
 * A finding that lasted, with its latest kind, severity, sentence and jobs.
 *
 * @param port 0 for the whole node
 * @param end null while it is open
 */
public record IncidentJson(
        long number,
        String kind,
        Severity severity,
        Guid guid,
        int port,
        String name,
        String sentence,
        List<String> jobs,
        Instant start,
        Instant lastSeen,
        @Nullable Instant end,
        @Nullable AcknowledgedJson acknowledged,
        boolean silenced,
        Provenance provenance) {
    /** When someone took it on, what they said, and their login if Weir required one. */
    public record AcknowledgedJson(
            Instant at, String comment, @Nullable String by) {}

    /** The body of an acknowledgement. */
    public record CommentJson(@Nullable String comment) {}

    public static IncidentJson of(StoredIncident stored, List<SilenceTable.StoredSilence> silences) {
        Incident incident = stored.incident();
        Finding finding = incident.finding();
        StoredIncident.Acknowledgement taken = stored.acknowledgement();
        Instant lastSeen = Nanos.toInstant(incident.lastSeenNanos());
        return new IncidentJson(
                stored.number(),
                finding.kind(),
                finding.severity(),
                finding.place().guid(),
                finding.place().port(),
                stored.site().nodeName(),
                finding.sentence(),
                finding.jobs(),
                Nanos.toInstant(incident.startNanos()),
                lastSeen,
                incident.open() ? null : lastSeen,
                taken == null
                        ? null
                        : new AcknowledgedJson(Nanos.toInstant(taken.atNanos()), taken.comment(), taken.by()),
                Incidents.isSilenced(stored, silences),
                stored.site().provenance());
    }
}
