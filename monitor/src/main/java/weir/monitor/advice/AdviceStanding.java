package weir.monitor.advice;

import org.jspecify.annotations.Nullable;
import weir.monitor.limits.Task.Stage;

/**
 * A piece of advice, held against the fabric's latest sweep.
 *
 * @param staleReason null unless it was made for a fabric that is no longer this one
 * @param stage null unless it is running
 */
public record AdviceStanding(
        long number,
        Advice advice,
        @Nullable String staleReason,
        @Nullable Stage stage) {
    /** @param silent whether the report is too old to go by */
    public record Guard(GuardReport report, boolean silent) {}
}
