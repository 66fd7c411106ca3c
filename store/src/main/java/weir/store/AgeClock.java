package weir.store;

import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The time by which data ages. It follows the wall clock, but believes a leap forward only once that has lasted for a
 * day, since a wrong date would otherwise erase all history in one round. For one thread.
 */
final class AgeClock {
    private static final Logger LOG = LoggerFactory.getLogger(AgeClock.class);
    private static final long LEAP_NANOS = Duration.ofHours(1).toNanos();
    private static final long DOUBT_NANOS = Duration.ofDays(1).toNanos();

    private long trustedWallNanos;
    private long trustedMonotonicNanos;
    private boolean doubting;

    AgeClock(long wallNanos, long monotonicNanos) {
        trustedWallNanos = wallNanos;
        trustedMonotonicNanos = monotonicNanos;
    }

    long read(long wallNanos, long monotonicNanos) {
        long elapsed = monotonicNanos - trustedMonotonicNanos;
        long expected = trustedWallNanos + elapsed;
        if (wallNanos - expected > LEAP_NANOS && elapsed < DOUBT_NANOS) {
            if (!doubting) {
                LOG.warn("The clock has leapt forward. For a day, data ages as if it had not.");
            }
            doubting = true;
            return expected;
        }
        doubting = false;
        trustedWallNanos = wallNanos;
        trustedMonotonicNanos = monotonicNanos;
        return wallNanos;
    }
}
