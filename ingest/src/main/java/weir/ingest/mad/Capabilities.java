package weir.ingest.mad;

import java.nio.ByteBuffer;

/** The two capability masks of a performance agent, read as perfquery reads them. */
record Capabilities(int mask, int mask2) {
    static Capabilities of(ByteBuffer classPortInfo) {
        return new Capabilities(
                MadOffsets.u16(classPortInfo, MadOffsets.DATA + 2), classPortInfo.getInt(MadOffsets.DATA + 4) >>> 5);
    }

    boolean hasExtended() {
        return (mask & 0x600) != 0;
    }

    boolean hasUnicastAndMulticast() {
        return (mask & 0x200) != 0;
    }

    boolean hasBasicWait() {
        return (mask & 0x1000) != 0;
    }

    boolean hasExtendedWaitAndErrors() {
        return hasExtended() && (mask2 & 0x2) != 0;
    }

    /** Whether a counter that is needed in every sweep is only in PortCounters. */
    boolean needsBasicEverySweep() {
        return !hasExtended() || (hasBasicWait() && !hasExtendedWaitAndErrors());
    }
}
