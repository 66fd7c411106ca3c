package weir.formats.draft;

import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.PortId;

/**
 * A port as a counter file names it: by GUID, by LID or by both.
 *
 * @param guid of the node or of the port
 */
public record PortAddress(@Nullable Guid guid, @Nullable Lid lid, int port) {
    public PortAddress {
        guid = Guid.unlessZero(guid);
        if (guid == null && lid == null) {
            throw new IllegalArgumentException("the port has neither a GUID nor a LID");
        }
        if (port < 0 || port > PortId.MAX_PORT) {
            throw new IllegalArgumentException("port " + port + " is outside 0 to " + PortId.MAX_PORT);
        }
    }

    public PortAddress(PortId port) {
        this(port.guid(), null, port.port());
    }

    @Override
    public String toString() {
        return (guid != null ? guid.toString() : "LID " + lid) + " port " + port;
    }
}
