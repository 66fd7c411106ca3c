package weir.store;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.Finding.Severity;
import weir.analytics.incidents.Incident;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.Provenance;

/**
 * An incident, with what people and receivers know of it.
 *
 * @param number counts from 1 in each fabric
 * @param acknowledgements oldest first
 */
public record StoredIncident(
        FabricId fabric,
        long number,
        Incident incident,
        Site site,
        List<Acknowledgement> acknowledgements,
        @Nullable Announcement announcement) {
    /** Where it was when it opened, since the node or cable may be gone later. */
    public record Site(String nodeName, @Nullable PortId farEnd, Provenance provenance) {}

    /** Someone has taken it on: {@code by} names their login, if Weir required one. */
    public record Acknowledgement(
            long atNanos, String comment, @Nullable String by) {}

    /**
     * The alert that receivers were told of. They know it by its labels, so these must not change.
     *
     * @param escalated whether it took the place of a milder one
     */
    public record Announcement(String kind, Severity severity, boolean escalated) {}

    /** The alert that they should know: a new one once the incident is more severe than they were told. */
    Announcement dueAnnouncement() {
        Finding worst = incident.worst();
        return announcement != null && announcement.severity().compareTo(worst.severity()) >= 0
                ? announcement
                : new Announcement(worst.kind(), worst.severity(), announcement != null);
    }

    /** It stays silenced until it is seen after the window, so what ends with the window wakes no one. */
    public boolean isSilenced(List<SilenceTable.StoredSilence> silences) {
        return silences.stream()
                .filter(candidate -> candidate.fabric().equals(fabric))
                .map(SilenceTable.StoredSilence::silence)
                .anyMatch(silence -> silence.covers(incident.worst(), site.farEnd(), incident.lastSeenNanos())
                        || (incident.open() && silence.covers(incident.worst(), site.farEnd(), Nanos.now())));
    }
}
