package weir.ingest.mad;

import java.nio.ByteBuffer;
import java.util.Optional;
import weir.fabric.Lid;
import weir.ingest.tools.ManagementKey;

/** Where a request goes. */
record Address(int lid, int queuePair, int serviceLevel, int queueKey, ManagementKey managementKey) {
    private static final int GENERAL_SERVICES_KEY = 0x80010000;

    static Address subnetAgent(Lid lid, ManagementKey key) {
        return new Address(lid.value(), 0, 0, 0, key);
    }

    static Address performanceAgent(Lid lid) {
        return new Address(lid.value(), 1, 0, GENERAL_SERVICES_KEY, ManagementKey.NONE);
    }

    /** The address in the ClassPortInfo of a redirect; none if it names only a GID, which lies in another subnet. */
    static Optional<Address> redirectedBy(ByteBuffer reply) {
        int serviceLevel = MadOffsets.u8(reply, MadOffsets.DATA + 25) >>> 4;
        int lid = MadOffsets.u16(reply, MadOffsets.DATA + 28);
        int queuePair = reply.getInt(MadOffsets.DATA + 32) & 0xFFFFFF;
        return Lid.isUnicast(lid) && queuePair != 0
                ? Optional.of(new Address(
                        lid, queuePair, serviceLevel, reply.getInt(MadOffsets.DATA + 36), ManagementKey.NONE))
                : Optional.empty();
    }
}
