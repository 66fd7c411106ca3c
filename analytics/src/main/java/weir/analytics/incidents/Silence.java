package weir.analytics.incidents;

import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;

/**
 * A maintenance window, from its start up to its end. What it leaves null, it does not ask about.
 *
 * @param name of the node or, without one, of a host. A host is known by it, since a repair may change its adapters.
 * @param kind a finding's kind, or {@code congestion} for every kind of root
 */
public record Silence(
        long startNanos,
        long endNanos,
        String comment,
        @Nullable String name,
        @Nullable Guid node,
        @Nullable Integer port,
        @Nullable String kind) {
    public Silence {
        if (endNanos <= startNanos) {
            throw new IllegalArgumentException("A silence must end after its start, " + Nanos.toInstant(startNanos));
        }
        if (port != null && node == null) {
            throw new IllegalArgumentException("A silence for a port needs the guid or name of its switch or adapter");
        }
    }

    public boolean holdsAt(long nanos) {
        return startNanos <= nanos && nanos < endNanos;
    }

    /** Either end of a cable will do, since work on one disturbs both. */
    public boolean covers(String findingKind, IncidentPlace place) {
        return (kind == null || Kinds.names(kind, findingKind))
                && (node == null
                        ? name == null || name.equalsIgnoreCase(place.host())
                        : includes(place.port()) || includes(place.farEnd()));
    }

    private boolean includes(@Nullable PortId end) {
        return end != null && end.guid().equals(node) && (port == null || port == end.port());
    }
}
