package weir.fabric;

import org.jspecify.annotations.Nullable;

/** A port of a node, and with it the link direction that leaves that port. Port 0 is a switch itself. */
public record PortId(Guid guid, int port) implements Comparable<PortId> {
    public static final int MAX_PORT = 254;

    public PortId {
        if (port < 0 || port > MAX_PORT) {
            throw new IllegalArgumentException("port " + port + " is outside 0 to " + MAX_PORT);
        }
    }

    /**
     * Reads {@code GUID/PORT}.
     *
     * @throws IllegalArgumentException if the text is not that
     */
    public static PortId parse(String text) {
        String[] parts = text.strip().split("/", 2);
        try {
            return new PortId(Guid.parse(parts[0]), Integer.parseInt(parts.length == 2 ? parts[1] : ""));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a node's GUID and a port, as in 0x0c42a10300001000/17", e);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PortId that && port == that.port && guid.value() == that.guid.value();
    }

    @Override
    public int hashCode() {
        return guid.hashCode() + port;
    }

    @Override
    public int compareTo(PortId other) {
        int byNode = guid.compareTo(other.guid);
        return byNode != 0 ? byNode : Integer.compare(port, other.port);
    }

    @Override
    public String toString() {
        return guid + "/" + port;
    }
}
