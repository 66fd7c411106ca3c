package weir.monitor.pipeline;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Turns a reader's offsets into time, by remembering when the topic was seen to reach each of them. No clock of another
 * machine is involved. The time is a lower bound, since a message may have come before it was first seen.
 */
final class LagClock {
    private static final int MOST_SIGHTINGS = 1024;

    private record Sighting(long nanos, Map<Integer, Long> ends) {}

    private final List<Sighting> unread = new ArrayList<>();

    /** Both maps give an offset for each partition. */
    StageReport.Lag next(long nowNanos, Map<Integer, Long> ends, Map<Integer, Long> positions) {
        unread.add(new Sighting(nowNanos, ends));
        // An end beyond the present one belongs to a topic that has since been made anew.
        unread.removeIf(seen -> waiting(seen.ends(), positions) == 0 || waiting(seen.ends(), ends) > 0);
        if (unread.size() > MOST_SIGHTINGS) {
            for (int i = unread.size() - 2; i > 0; i -= 2) {
                unread.remove(i);
            }
        }
        long nanos = unread.isEmpty() ? 0 : nowNanos - unread.get(0).nanos();
        return new StageReport.Lag(Duration.ofNanos(nanos), waiting(ends, positions));
    }

    private static long waiting(Map<Integer, Long> ends, Map<Integer, Long> positions) {
        return ends.entrySet().stream()
                .mapToLong(end -> Math.max(0, end.getValue() - positions.getOrDefault(end.getKey(), 0L)))
                .sum();
    }
}
