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
        for (int offset = 0; offset < Packet.BYTES; offset += Long.BYTES) {
            packet.putLong(offset, 0);
        }
        packet.put(Packet.BASE_VERSION, VERSION)
                .put(Packet.CLASS, (byte) attribute.managementClass())
                .put(Packet.CLASS_VERSION, VERSION)
                .put(Packet.METHOD, METHOD_GET)
                .putInt(Packet.TRANSACTION, transaction)
                .putShort(Packet.ATTRIBUTE, (short) attribute.id());
        if (attribute.isSubnetManagement()) {
            packet.putLong(Packet.MANAGEMENT_KEY, key.value());
        }
        if (attribute == Attribute.PORT_INFO) {
            packet.putInt(Packet.MODIFIER, port);
        } else if (attribute.selectsPort()) {
            packet.put(Packet.PORT_SELECT, (byte) port);
        }
    }

    /** Whether a successful reply is about what was asked. */
    boolean isAnsweredBy(ByteBuffer reply) {
        return Packet.u16(reply, Packet.ATTRIBUTE) == attribute.id()
                && (!attribute.repeatsPort() || Packet.u8(reply, Packet.PORT_SELECT) == port);
    }
}
