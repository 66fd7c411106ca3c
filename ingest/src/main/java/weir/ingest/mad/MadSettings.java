package weir.ingest.mad;

import java.time.Duration;

/**
 * How hard the direct collector may press a fabric.
 *
 * @param requestsPerSecond the most requests that leave in a second, repeated ones included
 * @param inFlight the most requests that await their reply
 * @param inFlightPerNode the most of them that go to one switch or adapter port
 * @param timeout how long one attempt waits for its reply
 * @param retries how often an unanswered request is repeated
 * @param errorsEvery how often the error counters are read; zero reads them in every sweep
 * @param sweepDeadline after which a sweep asks for no further counters; longer if the rate limit needs it
 */
public record MadSettings(
        int requestsPerSecond,
        int inFlight,
        int inFlightPerNode,
        Duration timeout,
        int retries,
        Duration errorsEvery,
        Duration sweepDeadline) {
    private static final int MAX_REQUESTS_PER_SECOND = 10_000_000;
    private static final int MAX_IN_FLIGHT = 256;
    private static final int MAX_TIMEOUT_MILLIS = 60_000;
    private static final int MAX_RETRIES = 10;

    public MadSettings {
        requireWithin("requests a second", requestsPerSecond, 1, MAX_REQUESTS_PER_SECOND);
        requireWithin("requests in flight", inFlight, 1, MAX_IN_FLIGHT);
        requireWithin("requests in flight to one node", inFlightPerNode, 1, MAX_IN_FLIGHT);
        requireWithin("the time-out in milliseconds", timeout.toMillis(), 1, MAX_TIMEOUT_MILLIS);
        requireWithin("retries", retries, 0, MAX_RETRIES);
        if (errorsEvery.isNegative()) {
            throw new IllegalArgumentException("the period of error counters cannot be negative: " + errorsEvery);
        }
        if (sweepDeadline.isNegative() || sweepDeadline.isZero()) {
            throw new IllegalArgumentException("a sweep's deadline must be above zero, not " + sweepDeadline);
        }
    }

    public static MadSettings defaults() {
        return new MadSettings(150_000, 32, 2, Duration.ofMillis(200), 2, Duration.ofMinutes(1), Duration.ofSeconds(8));
    }

    public MadSettings withRequestsPerSecond(int rate) {
        return new MadSettings(rate, inFlight, inFlightPerNode, timeout, retries, errorsEvery, sweepDeadline);
    }

    public MadSettings withInFlight(int requests) {
        return new MadSettings(
                requestsPerSecond, requests, inFlightPerNode, timeout, retries, errorsEvery, sweepDeadline);
    }

    public MadSettings withErrorsEvery(Duration period) {
        return new MadSettings(requestsPerSecond, inFlight, inFlightPerNode, timeout, retries, period, sweepDeadline);
    }

    private static void requireWithin(String what, long value, int least, int most) {
        if (value < least || value > most) {
            throw new IllegalArgumentException(what + " must be " + least + " to " + most + ", not " + value);
        }
    }
}
