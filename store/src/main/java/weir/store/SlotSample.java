package weir.store;

import java.util.List;
import java.util.stream.Stream;

/**
 * Evenly spaced slots that stand for a period.
 *
 * @param startNanos the start of each slot, oldest first
 * @param stride one slot was taken out of so many, so 1 means all of them
 */
public record SlotSample(List<Long> startNanos, long stride) {
    static SlotSample of(List<Long> slots) {
        return new SlotSample(slots.stream().distinct().sorted().toList(), 1);
    }

    /** The slots of both, which are no longer evenly spaced. */
    public SlotSample and(SlotSample other) {
        return of(Stream.concat(startNanos.stream(), other.startNanos.stream()).toList());
    }
}
