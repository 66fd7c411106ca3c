package weir.analytics.incidents;

import java.util.Set;
import weir.analytics.Finding;
import weir.fabric.PortId;

/**
 * What stays the same while an incident lasts.
 *
 * @param family a finding's kind, except that all kinds of congestion root are one: the diagnosis of a full link may
 *     change from sweep to sweep while the link stays full
 */
public record IncidentKey(PortId place, String family) {
    public static final String CONGESTION = "congestion";
    public static final String BROKEN_ROUTES = "brokenRoutes";
    public static final String NO_MASTER = "noMaster";
    public static final String CLOCK_AHEAD = "clockAhead";

    private static final Set<String> ROOTS =
            Set.of("collidingRoutes", "tooLittleCapacity", "slowLink", "manySenders", "slowHost", "imbalance");

    public static IncidentKey of(Finding finding) {
        return new IncidentKey(finding.place(), ROOTS.contains(finding.kind()) ? CONGESTION : finding.kind());
    }

    /** Whether it is certain and will not pass by itself, so that it opens an incident of its own at first sight. */
    public boolean isUrgent() {
        return family.equals(BROKEN_ROUTES) || family.equals(CLOCK_AHEAD) || family.equals(NO_MASTER);
    }

    public boolean isWholeNode() {
        return place.port() == 0;
    }
}
