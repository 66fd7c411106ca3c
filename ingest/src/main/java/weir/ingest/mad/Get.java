package weir.ingest.mad;

import java.nio.ByteBuffer;
import weir.ingest.tools.ManagementKey;

/**
 * A request, and the only packet that Weir can build. Its method is a constant, and its data is zero but for the port,
 * so no caller can make it a Set or select a counter to clear.
 *
 * @param port ignored by attributes of a whole node
 */
record Get(Attribute attribute, int port) {
    private static final byte VERSION = 1;
    private static final byte METHOD_GET = 1;

    /** Overwrites the whole packet. */
    void write(ByteBuffer packet, int transaction, ManagementKey key) {
        for (int offset = 0; offset < MadOffsets.BYTES; offset += Long.BYTES) {
            packet.putLong(offset, 0);
        }
        packet.put(MadOffsets.BASE_VERSION, VERSION)
                .put(MadOffsets.CLASS, (byte) attribute.managementClass())
                .put(MadOffsets.CLASS_VERSION, VERSION)
                .put(MadOffsets.METHOD, METHOD_GET)
                .putInt(MadOffsets.TRANSACTION, transaction)
                .putShort(MadOffsets.ATTRIBUTE, (short) attribute.id());
        if (attribute.isSubnetManagement()) {
            packet.putLong(MadOffsets.MANAGEMENT_KEY, key.value());
        }
        if (attribute == Attribute.PORT_INFO) {
            packet.putInt(MadOffsets.MODIFIER, port);
        } else if (attribute.selectsPort()) {
            packet.put(MadOffsets.PORT_SELECT, (byte) port);
        }
    }

    /** Whether a successful reply is about what was asked. */
    boolean isAnsweredBy(ByteBuffer reply) {
        return MadOffsets.u16(reply, MadOffsets.ATTRIBUTE) == attribute.id()
                && (!attribute.repeatsPort() || MadOffsets.u8(reply, MadOffsets.PORT_SELECT) == port);
    }
}
