package weir.json.operation;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.Finding.Severity;
import weir.analytics.incidents.Incident;
import weir.analytics.incidents.IncidentPlace;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.json.Json;
import weir.store.SilenceTable;
import weir.store.StoredIncident;

/**
 * A cause whose findings lasted, with its kind, severity, figures and sentence at its worst.
 *
 * @param port where it was worst when it opened; 0 for the whole node
 * @param kinds of all the findings that it has had
 * @param places the links or the node at which it has shown, up to 100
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
        List<String> kinds,
        List<IncidentPlaceJson> places,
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
    /**
     * A link, or with port 0 a whole node.
     *
     * @param host whose adapter is at either end
     */
    public record IncidentPlaceJson(
            Guid guid,
            int port,
            String name,
            @Nullable Guid peerGuid,
            @Nullable Integer peerPort,
            @Nullable String peerName,
            @Nullable String host) {
        static IncidentPlaceJson of(IncidentPlace place) {
            PortId far = place.farEnd();
            return new IncidentPlaceJson(
                    place.port().guid(),
                    place.port().port(),
                    place.name(),
                    far == null ? null : far.guid(),
                    far == null ? null : far.port(),
                    place.farName(),
                    place.host());
        }
    }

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
     * @param lostGpus the most GPUs' worth of time that it costs
     */
    public record FindingFiguresJson(
            @Nullable Double share,
            @Nullable Double spread,
            @Nullable Double lostGbps,
            @Nullable Double count,
            @Nullable Double bitErrorRate,
            @Nullable Double stretch,
            @Nullable Double lostGpus) {
        static FindingFiguresJson of(Finding.Figures all) {
            return new FindingFiguresJson(
                    rounded(all.share()),
                    rounded(all.spread()),
                    rounded(all.lostGbps()),
                    all.count(),
                    all.bitErrorRate(),
                    rounded(all.stretch()),
                    rounded(all.lostGpus()));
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
                incident.kinds(),
                stored.places().stream().map(IncidentPlaceJson::of).toList(),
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
