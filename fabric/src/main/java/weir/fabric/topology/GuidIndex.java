package weir.fabric.topology;

import java.util.Arrays;
import weir.fabric.Guid;

/** From a GUID to a dense index, by open addressing: each row of each sweep is looked up, so nothing here is boxed. */
final class GuidIndex {
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    private final long[] guids;
    private final int[] indices;
    private final int shift;

    /** With room for this many, at most half full. */
    GuidIndex(int count) {
        int slots = 4 * Integer.highestOneBit(Math.max(1, count));
        guids = new long[slots];
        indices = new int[slots];
        Arrays.fill(indices, Topology.ABSENT);
        shift = Long.SIZE - Integer.numberOfTrailingZeros(slots);
    }

    /** Returns false, and changes nothing, if the GUID is there already. */
    boolean add(Guid guid, int index) {
        int slot = slotOf(guid.value());
        if (indices[slot] != Topology.ABSENT) {
            return false;
        }
        guids[slot] = guid.value();
        indices[slot] = index;
        return true;
    }

    /** The index, or {@link Topology#ABSENT}. */
    int find(Guid guid) {
        return indices[slotOf(guid.value())];
    }

    private int slotOf(long guid) {
        int slot = (int) ((guid * SPREAD) >>> shift);
        while (indices[slot] != Topology.ABSENT && guids[slot] != guid) {
            slot = (slot + 1) & (guids.length - 1);
        }
        return slot;
    }
}
