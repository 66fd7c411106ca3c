package weir.monitor;

import weir.fabric.Nanos;

/** A stretch of time, in nanoseconds since 1970. */
public record TimeRange(long fromNanos, long toNanos) {
    public TimeRange {
        if (fromNanos > toNanos) {
            throw RefusedException.invalid("The period ends at " + Nanos.toInstant(toNanos) + ", before its start at "
                    + Nanos.toInstant(fromNanos) + ".");
        }
    }

    public boolean contains(long nanos) {
        return fromNanos <= nanos && nanos <= toNanos;
    }

    @Override
    public String toString() {
        return (fromNanos == Long.MIN_VALUE ? "its start" : Nanos.toInstant(fromNanos)) + " to "
                + Nanos.toInstant(toNanos);
    }
}
