package weir.analytics.incidents;

import weir.fabric.Nanos;
import weir.fabric.sweep.Slot;

/**
 * How slowly incidents open and end.
 *
 * @param toOpen how long a fault must show, and a large loss
 * @param toOpenCongestion longer than the window of a diagnosis, in all of which one short burst shows
 * @param toEnd how long a trouble must stay away, since most come back with the next job or the next flap
 * @param toEndCured the same for one that does not come back by itself
 * @param afterRestart how long its absence means nothing, since the analyses start without a memory
 */
public record Hysteresis(Span toOpen, Span toOpenCongestion, Span toEnd, Span toEndCured, Span afterRestart) {
    public static final Hysteresis DEFAULT = new Hysteresis(
            new Span(3, 20 * Nanos.PER_SECOND),
            new Span(9, 60 * Nanos.PER_SECOND),
            new Span(5, 600 * Nanos.PER_SECOND),
            new Span(5, 60 * Nanos.PER_SECOND),
            new Span(10, 120 * Nanos.PER_SECOND));

    /** Some sweeps, and the time that they cover. */
    public record Span(long sweeps, long nanos) {
        static final Span NONE = new Span(0, 0);

        /** Shorter slots come only from simulations, which would be over before any incident opened. */
        private static final long SHORTEST_REAL_SLOT_NANOS = 10_000_000;

        private static final long USUAL_SLOT_NANOS = 10 * Nanos.PER_SECOND;

        Span plus(Slot sweep) {
            long length = sweep.lengthNanos() < SHORTEST_REAL_SLOT_NANOS ? USUAL_SLOT_NANOS : sweep.lengthNanos();
            return new Span(sweeps + 1, nanos + length);
        }

        boolean reaches(Span other) {
            return sweeps >= other.sweeps && nanos >= other.nanos;
        }
    }
}
