package weir.formats.trace;

import org.jspecify.annotations.Nullable;
import weir.fabric.Nanos;
import weir.formats.envelope.SweepFile;

/**
 * How far a trace could be read.
 *
 * @param sweeps how many were whole
 * @param lastNanos the start of the last whole sweep's slot; null without one
 * @param damage null if the trace is whole; its offset counts unpacked bytes
 */
public record Ending(String file, long sweeps, @Nullable Long lastNanos, SweepFile.@Nullable Damage damage) {
    public boolean isWhole() {
        return damage == null;
    }

    /** A sentence for the user, without the file's name. */
    public String describe() {
        String extent = lastNanos == null
                ? "before its first sweep"
                : "after sweep " + sweeps + " (" + Nanos.toInstant(lastNanos) + ")";
        return damage == null
                ? "the trace is whole, and ends " + extent
                : "the trace ends at byte " + damage.offset() + ", " + extent + ": " + damage.cause();
    }

    @Override
    public String toString() {
        return file + ": " + describe();
    }
}
