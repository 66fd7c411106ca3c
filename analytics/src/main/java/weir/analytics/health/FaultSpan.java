package weir.analytics.health;

import java.util.Comparator;
import java.util.List;

/**
 * The sweeps, first to last, in which a fault held with one severity.
 *
 * @param worst the fault at its worst in that time
 */
public record FaultSpan(Fault worst, long startNanos, long endNanos) {
    /** As an end, or as the last time of a fault: as long as it is watched. */
    public static final long OPEN = Long.MAX_VALUE;

    /** The part of it that lies in a period. */
    public FaultSpan within(long fromNanos, long toNanos) {
        long end = Math.min(endNanos, toNanos);
        return new FaultSpan(
                worst.during(worst.firstNanos(), Math.min(worst.lastNanos(), end)),
                Math.max(startNanos, fromNanos),
                end);
    }

    /** Each fault once, at its worst, and the most severe first. */
    public static List<Fault> worstOfEach(List<FaultSpan> spans) {
        FaultLog log = new FaultLog();
        spans.stream()
                .sorted(Comparator.comparingLong(FaultSpan::startNanos))
                .forEach(span -> log.record(List.of(span.worst)));
        return log.overall();
    }
}
