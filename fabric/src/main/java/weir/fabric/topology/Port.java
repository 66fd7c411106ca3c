package weir.fabric.topology;

import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.PortId;

/**
 * What is known of one port besides its cable. A switch's address is that of its port 0.
 *
 * @param lmc the port answers to 2^lmc LIDs, from {@code lid} up
 * @param label the number on the front panel, such as {@code 1/3/2}
 * @param plane the plane of a port that is one of several behind one socket, else 0
 */
public record Port(
        int number,
        @Nullable Guid portGuid,
        @Nullable Lid lid,
        int lmc,
        @Nullable String label,
        int plane) {
    public Port {
        if (number < 0 || number > PortId.MAX_PORT) {
            throw new IllegalArgumentException("port " + number + " is outside 0 to " + PortId.MAX_PORT);
        }
        if (lmc < 0 || lmc > 7) {
            throw new IllegalArgumentException("LMC " + lmc + " is outside 0 to 7");
        }
    }

    public static Port addressed(int number, @Nullable Guid portGuid, @Nullable Lid lid) {
        return new Port(number, portGuid, lid, 0, null, 0);
    }

    public static Port labelled(int number, @Nullable String label, int plane) {
        return new Port(number, null, null, 0, label, plane);
    }
}
