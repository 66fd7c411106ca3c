package weir.fabric.sweep;

import java.time.Duration;
import weir.fabric.Nanos;

/** The stretch of wall time that one sweep belongs to. Slots are aligned, so collectors agree without talking. */
public record Slot(long startNanos, long lengthNanos) {
    /** Clocks may differ by this much. A collected sweep that is dated further ahead is not believed. */
    public static final long MAX_AHEAD_NANOS = Duration.ofMinutes(10).toNanos();

    public Slot {
        if (lengthNanos <= 0) {
            throw new IllegalArgumentException("a slot cannot last " + lengthNanos + " ns");
        }
    }

    /** The slot of this length that holds the time. */
    public static Slot containing(long wallNanos, Duration interval) {
        long length = interval.toNanos();
        return new Slot(wallNanos - Math.floorMod(wallNanos, length), length);
    }

    public long endNanos() {
        return startNanos + lengthNanos;
    }

    /** Whether a later sweep should have arrived by then: three intervals on, with a few seconds for delivery. */
    public boolean isOverdueAt(long wallNanos) {
        return wallNanos - startNanos > 3 * lengthNanos + 5 * Nanos.PER_SECOND;
    }

    public Slot next() {
        return new Slot(endNanos(), lengthNanos);
    }
}
