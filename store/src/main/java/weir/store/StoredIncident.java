package weir.store;

import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.Finding.Severity;
import weir.analytics.incidents.Incident;
import weir.analytics.incidents.Silence;
import weir.fabric.FabricId;
import weir.fabric.PortId;
import weir.fabric.Provenance;

/**
 * An incident, with what people and receivers know of it.
 *
 * @param number counts from 1 in each fabric
 */
public record StoredIncident(
        FabricId fabric,
        long number,
        Incident incident,
        Site site,
        @Nullable Acknowledgement acknowledgement,
        @Nullable Announcement announcement) {
    /** Where it was when it opened, since the node or cable may be gone later. */
    public record Site(String nodeName, @Nullable PortId farEnd, Provenance provenance) {}

    /** Someone has taken it on: {@code by} names their login, if Weir required one. */
    public record Acknowledgement(
            long atNanos, String comment, @Nullable String by) {}

    /** What receivers were first told. They know an alert by its labels, so these must not change. */
    public record Announcement(String kind, Severity severity) {}

    /** As it stands once receivers are told that it has opened. */
    public StoredIncident announced() {
        Finding finding = incident.finding();
        return new StoredIncident(
                fabric,
                number,
                incident,
                site,
                acknowledgement,
                announcement != null ? announcement : new Announcement(finding.kind(), finding.severity()));
    }

    public boolean isCoveredBy(Silence silence, long nanos) {
        return silence.covers(incident.finding(), site.farEnd(), nanos);
    }
}
