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
import weir.json.Json;
import weir.store.SilenceTable;
import weir.store.StoredIncident;

/**
 * A finding that lasted, with its kind, severity, figures and sentence at its worst.
 *
 * @param port 0 for the whole node
 * @param jobs all that it has touched
 * @param now what the latest sweep that showed it found; null once it has ended
 * @param end null while it is open
 * @param acknowledged the newest of the acknowledgements, which are oldest first
 */
public record IncidentJson(
        long number,
        String kind,
        Severity severity,
        Guid guid,
        int port,
        String name,
        FindingFiguresJson figures,
        String sentence,
        List<String> jobs,
        @Nullable FindingJson now,
        Instant start,
        Instant lastSeen,
        @Nullable Instant end,
        @Nullable AcknowledgedJson acknowledged,
        List<AcknowledgedJson> acknowledgements,
        boolean silenced,
        Provenance provenance) {
    /** An incident at one sweep. */
    public record FindingJson(
            String kind, Severity severity, FindingFiguresJson figures, String sentence, List<String> jobs) {}

    /**
     * How bad it is. Null does not apply.
     *
     * @param share of the time in which a root held traffic back
     * @param spread the busiest port's utilization less the idlest's, in an imbalance
     * @param lostGbps what waited for a root, or what a degraded link lacks
     * @param count errors, discards, downs, cables or routes
     * @param stretch of the slowest job whose worst root it is
     */
    public record FindingFiguresJson(
            @Nullable Double share,
            @Nullable Double spread,
            @Nullable Double lostGbps,
            @Nullable Double count,
            @Nullable Double bitErrorRate,
            @Nullable Double stretch) {
        static FindingFiguresJson of(Finding.Figures all) {
            return new FindingFiguresJson(
                    rounded(all.share()),
                    rounded(all.spread()),
                    rounded(all.lostGbps()),
                    all.count(),
                    all.bitErrorRate(),
                    rounded(all.stretch()));
        }

        private static @Nullable Double rounded(@Nullable Double figure) {
            return figure == null ? null : Json.figure(figure);
        }
    }

    /** When someone took it on, what they said, and their login if Weir required one. */
    public record AcknowledgedJson(
            Instant at, String comment, @Nullable String by) {}

    /** The body of an acknowledgement. */
    public record NewAcknowledgementJson(@Nullable String comment) {}

    public static IncidentJson of(StoredIncident stored, List<SilenceTable.StoredSilence> silences) {
        Incident incident = stored.incident();
        Finding finding = incident.worst();
        Finding now = incident.latest();
        List<AcknowledgedJson> taken = stored.acknowledgements().stream()
                .map(each -> new AcknowledgedJson(Nanos.toInstant(each.atNanos()), each.comment(), each.by()))
                .toList();
        Instant lastSeen = Nanos.toInstant(incident.lastSeenNanos());
        return new IncidentJson(
                stored.number(),
                finding.kind(),
                finding.severity(),
                finding.place().guid(),
                finding.place().port(),
                stored.site().nodeName(),
                FindingFiguresJson.of(finding.figures()),
                finding.sentence(),
                finding.jobs(),
                incident.open()
                        ? new FindingJson(
                                now.kind(),
                                now.severity(),
                                FindingFiguresJson.of(now.figures()),
                                now.sentence(),
                                now.jobs())
                        : null,
                Nanos.toInstant(incident.startNanos()),
                lastSeen,
                incident.open() ? null : lastSeen,
                taken.isEmpty() ? null : taken.get(taken.size() - 1),
                taken,
                stored.isSilenced(silences),
                stored.site().provenance());
    }
}
