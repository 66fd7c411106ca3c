package weir.analytics.capacity;

import java.util.ArrayDeque;
import java.util.Deque;
import weir.fabric.Nanos;

/** The length of a union of intervals, which come in the order of their ends. */
final class IntervalUnion {
    /** Only a figure that bridges missed sweeps reaches back at all, and hardly ever past so many stretches. */
    private static final int KEPT = 1024;

    private record Stretch(long startNanos, long endNanos) {}

    private final Deque<Stretch> recent = new ArrayDeque<>();
    private long settledUntilNanos = Long.MIN_VALUE;
    private long totalNanos;

    void add(long startNanos, long endNanos) {
        long start = Math.max(startNanos, settledUntilNanos);
        while (!recent.isEmpty() && recent.getLast().endNanos() >= start) {
            Stretch overlapped = recent.removeLast();
            totalNanos -= overlapped.endNanos() - overlapped.startNanos();
            start = Math.min(start, overlapped.startNanos());
        }
        recent.addLast(new Stretch(start, endNanos));
        totalNanos += endNanos - start;
        if (recent.size() > KEPT) {
            settledUntilNanos = recent.removeFirst().endNanos();
        }
    }

    double seconds() {
        return Nanos.toSeconds(totalNanos);
    }
}
