package weir.analytics.incidents;

import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;

/**
 * A maintenance window, from its start up to its end. What it leaves null, it does not ask about.
 *
 * @param kind a finding's kind, or {@code congestion} for every kind of root
 */
public record Silence(
        long startNanos,
        long endNanos,
        String comment,
        @Nullable Guid node,
        @Nullable Integer port,
        @Nullable String kind) {
    public Silence {
        if (endNanos <= startNanos) {
            throw new IllegalArgumentException("A silence must end after its start, " + Nanos.toInstant(startNanos));
        }
        if (port != null && node == null) {
            throw new IllegalArgumentException("A silence for a port needs the guid of its node");
        }
    }

    /** @param farEnd the other end of the finding's cable, since work on either end disturbs both */
    public boolean covers(Finding finding, @Nullable PortId farEnd, long nanos) {
        return startNanos <= nanos
                && nanos < endNanos
                && (kind == null
                        || kind.equalsIgnoreCase(finding.kind())
                        || kind.equalsIgnoreCase(IncidentKey.of(finding).family()))
                && (includes(finding.place()) || (farEnd != null && includes(farEnd)));
    }

    private boolean includes(PortId place) {
        return (node == null || node.equals(place.guid())) && (port == null || port == place.port());
    }
}
