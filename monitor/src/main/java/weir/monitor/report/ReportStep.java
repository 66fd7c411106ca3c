package weir.monitor.report;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import weir.monitor.TimeRange;

/** The steps into which a report divides its period. They follow UTC, and weeks begin on Monday. */
public enum ReportStep {
    FIVE_MINUTES(Duration.ofMinutes(5)),
    HOUR(Duration.ofHours(1)),
    DAY(Duration.ofDays(1)),
    WEEK(Duration.ofDays(7));

    /** More columns cannot be told apart on paper. */
    private static final int MOST_STEPS = 72;

    /** 5 January 1970. */
    private static final long FIRST_MONDAY_NANOS = Duration.ofDays(4).toNanos();

    private final long nanos;

    ReportStep(Duration length) {
        nanos = length.toNanos();
    }

    /** The finest that a plot of the period can show. */
    static ReportStep fitting(TimeRange period) {
        return Stream.of(values())
                .filter(step -> period.toNanos() - period.fromNanos() <= MOST_STEPS * step.nanos)
                .findFirst()
                .orElse(WEEK);
    }

    /** A length that counts from 1970, and that both these steps and weeks are made of. */
    long grainNanos() {
        return Math.min(nanos, DAY.nanos);
    }

    /** The first and the last may be short. */
    List<TimeRange> divide(TimeRange period) {
        List<TimeRange> steps = new ArrayList<>();
        long from = period.fromNanos();
        while (from < period.toNanos()) {
            long to = Math.min(period.toNanos(), from - Math.floorMod(from - FIRST_MONDAY_NANOS, nanos) + nanos);
            steps.add(new TimeRange(from, to));
            from = to;
        }
        return steps;
    }
}
