package weir.formats.draft;

import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.topology.NodeKind;

/**
 * One end of a cable, from a format that does not print node GUIDs.
 *
 * @param kind null if the format does not say
 * @param owner the GUID to call its node by, unless another file knows better
 * @param lid 0 if it has none
 * @param number 0 if the line names the port by its label alone
 * @param label the number on the front panel
 */
public record ListedPort(
        @Nullable NodeKind kind,
        @Nullable Guid owner,
        @Nullable Guid portGuid,
        int lid,
        int number,
        String name,
        @Nullable String label) {
    public ListedPort {
        if (number > PortId.MAX_PORT) {
            throw new IllegalArgumentException("port " + number + " is outside 0 to " + PortId.MAX_PORT);
        }
        lid = Lid.isUnicast(lid) ? lid : 0;
        owner = Guid.unlessZero(owner);
        portGuid = Guid.unlessZero(portGuid);
    }

    ListedPort numbered(int given) {
        return new ListedPort(kind, owner, portGuid, lid, given, name, label);
    }

    /** What every mention of a port has, whether or not it has a GUID. */
    record Address(int lid, String name, int number) {
        Address node() {
            return new Address(lid, name, 0);
        }
    }

    Address address() {
        return new Address(lid, name.strip(), number);
    }
}
