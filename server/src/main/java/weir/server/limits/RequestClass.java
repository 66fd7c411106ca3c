package weir.server.limits;

import java.time.Duration;
import weir.monitor.limits.ConcurrencyLimit;

/** The kinds of costly request. Each has its own turns, so that a chart never waits behind a month's report. */
public enum RequestClass {
    /** Reads the past of a few ports, or the totals. */
    CHART("charts", 4, Duration.ofSeconds(30)),
    /** Mostly waits for the one thread that keeps jobs' accounts. Many jobs may end at once. */
    ACCOUNT("questions about jobs", 6, Duration.ofMinutes(2)),
    /** Reads the past of a whole fabric. */
    PERIOD("questions about past periods", 2, Duration.ofMinutes(2)),
    /** Computes on a whole fabric or network, without the database. */
    FORECAST("checks and forecasts", 2, Duration.ofMinutes(1));

    /** Five dashboards at once. Each that waits holds one of the server's 200 threads. */
    private static final int WAITING = 40;

    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final String what;
    private final int atOnce;

    private final Duration time;

    RequestClass(String what, int atOnce, Duration time) {
        this.what = what;
        this.atOnce = atOnce;
        this.time = time;
    }

    ConcurrencyLimit turns() {
        return new ConcurrencyLimit(what, new ConcurrencyLimit.Limit(atOnce, WAITING, PATIENCE, time));
    }
}
