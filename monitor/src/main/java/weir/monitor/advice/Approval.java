package weir.monitor.advice;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * An operator's word that the guards may load a piece of advice. It is stored as JSON under these names.
 *
 * @param by null where Weir needs no login
 * @param follows the advice that was approved and in force before, to which a take-back returns
 * @param end null while it stands
 */
public record Approval(
        @Nullable String by,
        long atNanos,
        @Nullable Long follows,
        Phase phase,
        @Nullable End end) {
    /** An approval lapses if for so long no guard loads it, before any has confirmed it. */
    static final Duration PICKUP = Duration.ofMinutes(5);

    /** How far it has come. */
    public enum Phase {
        WAITING,
        /** A guard has confirmed the tables, and a worse result still takes them back. */
        ON_PROBATION,
        KEPT
    }

    /** Why an approval no longer stands. */
    public enum Ending {
        TAKEN_BACK,
        /** Weir took it back, since the measured result was worse. */
        WORSE,
        /** By a guard. */
        REFUSED,
        /** No guard loaded it in time. */
        LAPSED,
        /** Other advice was approved. */
        SUPERSEDED
    }

    /** @param reason whole sentences */
    public record End(long atNanos, Ending cause, String reason) {}

    Approval in(Phase next) {
        return new Approval(by, atNanos, follows, next, end);
    }

    Approval with(@Nullable End next) {
        return new Approval(by, atNanos, follows, phase, next);
    }
}
