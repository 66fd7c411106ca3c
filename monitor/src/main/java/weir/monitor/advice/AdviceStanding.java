package weir.monitor.advice;

import org.jspecify.annotations.Nullable;
import weir.analytics.Wording;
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
    /** Whether it is being made, waits for approval, is approved or is in force. */
    public boolean isCurrent() {
        return switch (advice.state()) {
            case RUNNING, APPLIED -> true;
            case OFFERED -> advice.isApproved() || (staleReason == null && advice.approval() == null);
            default -> advice.isApproved();
        };
    }

    /** Its state and its approval together, in a few words. */
    public String words() {
        Approval.End end = advice.approval() == null ? null : advice.approval().end();
        if (end != null && end.cause() != Approval.Ending.SUPERSEDED) {
            return advice.state() == Advice.State.APPLIED ? "still in force" : words(end.cause());
        }
        if (advice.isApproved() && advice.state() != Advice.State.APPLIED) {
            return "approved, not in force";
        }
        return switch (advice.state()) {
            case RUNNING -> "being made";
            case CANCELLED, INTERRUPTED, FAILED -> Wording.word(advice.state());
            case NO_CHANGE -> "change nothing";
            case OFFERED -> staleReason == null ? "ready" : "stale";
            case APPLIED -> "in force";
            case REPLACED -> "no longer in force";
        };
    }

    private static String words(Approval.Ending ending) {
        return switch (ending) {
            case TAKEN_BACK -> "taken back";
            case WORSE -> "taken back by Weir";
            case REFUSED -> "refused by a guard";
            case LAPSED -> "approval lapsed";
            case SUPERSEDED -> "superseded";
        };
    }

    /** @param silent whether the report is too old to go by */
    public record Guard(GuardReport report, boolean silent) {}
}
