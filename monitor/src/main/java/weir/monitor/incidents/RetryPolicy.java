package weir.monitor.incidents;

import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * How often notifications are tried.
 *
 * @param poll the pause between looks at an empty outbox, and the first wait after a failure
 * @param repeat how often Alertmanager hears again of what is open
 */
record RetryPolicy(Duration poll, Duration repeat) {
    static final RetryPolicy DEFAULT = new RetryPolicy(Duration.ofSeconds(1), Duration.ofMinutes(1));

    /** Doubles up to the repeat time, which is well within Alertmanager's five minutes of patience. */
    Duration backoff(int attempt) {
        return Collections.min(List.of(poll.multipliedBy(1L << Math.min(attempt - 1, 20)), repeat));
    }
}
