package weir.store;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding.Severity;
import weir.analytics.incidents.Incident;
import weir.analytics.incidents.IncidentPlace;
import weir.analytics.incidents.Silence;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.Provenance;

/**
 * An incident, with what people and receivers know of it.
 *
 * @param number counts from 1 in each fabric
 * @param acknowledgements oldest first
 * @param announcements by receiver
 */
public record StoredIncident(
        FabricId fabric,
        long number,
        Incident incident,
        Site site,
        List<Acknowledgement> acknowledgements,
        Map<String, Announcement> announcements) {
    /** Holds what was sent before receivers had filters. */
    private static final String EVERY_RECEIVER = "*";

    /** Where it was when it opened, since the node or cable may be gone later. */
    public record Site(String nodeName, @Nullable PortId farEnd, Provenance provenance) {
        IncidentPlace at(PortId port) {
            return new IncidentPlace(port, nodeName, farEnd, null, null);
        }
    }

    /** Someone has taken it on: {@code by} names their login, if Weir required one. */
    public record Acknowledgement(
            long atNanos, String comment, @Nullable String by) {}

    /**
     * The alert that a receiver was told of. It is stored as JSON, so the names of its parts must stay.
     *
     * @param labels by which the receiver knows it, so they never change
     * @param escalated whether it took the place of a milder one
     */
    public record Announcement(Map<String, String> labels, boolean escalated) {
        public Severity severity() {
            return "critical".equals(labels.get("severity")) ? Severity.CRITICAL : Severity.WARNING;
        }
    }

    public @Nullable Announcement announcementTo(String receiver) {
        return announcements.getOrDefault(receiver, announcements.get(EVERY_RECEIVER));
    }

    /** At least one. */
    public List<IncidentPlace> places() {
        return incident.places().isEmpty() ? List.of(site.at(incident.port())) : incident.places();
    }

    public List<String> hosts() {
        return places().stream()
                .flatMap(place -> Stream.ofNullable(place.host()))
                .distinct()
                .toList();
    }

    /**
     * Each of its places must be covered, so that work on one switch hides nothing elsewhere. It stays silenced until it
     * is seen after the window, so what ends with the window wakes no one.
     */
    public boolean isSilenced(List<SilenceTable.StoredSilence> silences) {
        List<Silence> inForce = silences.stream()
                .filter(candidate -> candidate.fabric().equals(fabric))
                .map(SilenceTable.StoredSilence::silence)
                .filter(silence ->
                        silence.holdsAt(incident.lastSeenNanos()) || (incident.open() && silence.holdsAt(Nanos.now())))
                .toList();
        return places().stream()
                .allMatch(place -> inForce.stream()
                        .anyMatch(silence -> silence.covers(incident.worst().kind(), place)));
    }
}
