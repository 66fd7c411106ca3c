package weir.analytics.cables;

import org.jspecify.annotations.Nullable;
import weir.analytics.health.Fault;
import weir.analytics.health.FaultText;

/**
 * One line of a cable's history. It is stored as JSON, so the names of its parts must stay.
 *
 * @param by the operator or guard; null where Weir says so itself
 * @param comment the operator's words, or Weir's reason; may be empty
 * @param fault that made it suspect, or that failed its check
 */
public record CableEvent(
        Step step,
        long nanos,
        @Nullable String by,
        String comment,
        @Nullable String ticket,
        @Nullable Fault fault) {

    /** What happened. The names are stored, and in camel case they are public. */
    public enum Step {
        /** A fault began, or a worse one did. */
        SUSPECT,
        /** The faults of a suspect cable ended, though nobody marked it. */
        CLEARED,
        OUT_OF_SERVICE,
        /** A guard keeps routes off it. */
        DRAINED,
        UNDRAINED,
        TICKETED,
        /** An end has another serial number. */
        REPLACED,
        REPAIRED,
        CHECK_FAILED,
        VERIFIED,
        BACK,
        COMMENT
    }

    static CableEvent seen(Step step, long nanos, String reason, @Nullable Fault fault) {
        return new CableEvent(step, nanos, null, reason, null, fault);
    }

    /** The comment, or else what was wrong. */
    public String text() {
        return comment.isEmpty() && fault != null ? FaultText.of(fault).cause() : comment;
    }
}
