package weir.ingest.tools;

import java.time.Duration;

/** When the next refresh is due. The pause falls to the shortest after trouble, and doubles back to the period. */
final class RefreshSchedule {
    private final long shortestNanos;
    private final long periodNanos;
    private long pauseNanos;
    private long lastNanos = System.nanoTime();
    private boolean failing;

    RefreshSchedule(Duration shortest, Duration period) {
        periodNanos = period.toNanos();
        shortestNanos = Math.min(shortest.toNanos(), periodNanos);
        pauseNanos = periodNanos;
    }

    synchronized boolean isDue() {
        return System.nanoTime() - lastNanos >= pauseNanos;
    }

    /** Whether at least the shortest pause has passed. */
    synchronized boolean isRested() {
        return System.nanoTime() - lastNanos >= shortestNanos;
    }

    synchronized void changed() {
        pause(shortestNanos, false);
    }

    synchronized void unchanged() {
        pause(2 * pauseNanos, false);
    }

    synchronized void failed() {
        pause(failing ? 2 * pauseNanos : shortestNanos, true);
    }

    private void pause(long nanos, boolean failed) {
        pauseNanos = Math.min(nanos, periodNanos);
        lastNanos = System.nanoTime();
        failing = failed;
    }
}
