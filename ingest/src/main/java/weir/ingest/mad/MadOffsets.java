package weir.ingest.mad;

import java.nio.ByteBuffer;

/** Byte offsets in a management datagram, which is big-endian. */
final class MadOffsets {
    static final int BYTES = 256;

    static final int BASE_VERSION = 0;
    static final int CLASS = 1;
    static final int CLASS_VERSION = 2;
    static final int METHOD = 3;
    static final int STATUS = 4;
    /** The low half of the transaction id. The kernel owns the high half. */
    static final int TRANSACTION = 12;

    static final int ATTRIBUTE = 16;
    static final int MODIFIER = 20;
    static final int MANAGEMENT_KEY = 24;
    static final int DATA = 64;

    static final int PORT_SELECT = DATA + 1;
    static final int TICK = DATA + 2;
    static final int NODE_GUID = DATA + 12;
    static final int CAPABILITY_MASK = DATA + 20;
    static final int LOCAL_PORT = DATA + 36;
    /** In the low four bits. */
    static final int PORT_STATE = DATA + 32;

    static final int METHOD_GET_RESPONSE = 0x81;
    static final int STATUS_BUSY = 1;
    static final int STATUS_REDIRECT = 2;

    private MadOffsets() {}

    static int u8(ByteBuffer packet, int offset) {
        return Byte.toUnsignedInt(packet.get(offset));
    }

    static int u16(ByteBuffer packet, int offset) {
        return Short.toUnsignedInt(packet.getShort(offset));
    }
}
