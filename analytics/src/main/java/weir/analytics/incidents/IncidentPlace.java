package weir.analytics.incidents;

import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fabric.PortId;

/**
 * A link or a node at which an incident has shown, with the names that it had then. It is stored as JSON, so the names
 * of its parts must stay.
 *
 * @param port 0 for a whole node
 * @param host whose adapter is at either end
 */
public record IncidentPlace(
        PortId port,
        String name,
        @Nullable PortId farEnd,
        @Nullable String farName,
        @Nullable String host) {
    /** The same from either end of a cable. */
    public PortId lowerEnd() {
        return farEnd != null && farEnd.compareTo(port) < 0 ? farEnd : port;
    }

    /** In lower case, the names and GUIDs that it is found by. */
    public Stream<String> aliases() {
        return Stream.of(name, port.guid(), farName, farEnd == null ? null : farEnd.guid(), host)
                .filter(Objects::nonNull)
                .map(alias -> alias.toString().toLowerCase(Locale.ROOT));
    }
}
