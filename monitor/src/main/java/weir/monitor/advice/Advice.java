package weir.monitor.advice;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.advisor.Score;
import weir.advisor.routes.RouteAdvice;
import weir.fabric.Provenance;
import weir.fabric.routing.ForwardingTables;
import weir.monitor.TimeRange;

/**
 * What has become of one request for advice. It is stored as JSON under these names.
 *
 * @param problem why the run gave nothing
 * @param prediction null until the run has finished
 * @param trial null until the tables have been seen in force
 * @param approval the latest; null if it was never approved
 */
public record Advice(
        State state,
        Request request,
        @Nullable String problem,
        @Nullable Prediction prediction,
        @Nullable Trial trial,
        @Nullable Approval approval) {
    /** Where it stands. */
    public enum State {
        RUNNING,
        CANCELLED,
        /** Ended by a stop of Weir or a lost database. Asking again may do. */
        INTERRUPTED,
        FAILED,
        NO_CHANGE,
        OFFERED,
        APPLIED,
        /** It was applied, and other tables have followed. */
        REPLACED;

        public boolean hasTables() {
            return this == OFFERED || this == APPLIED || this == REPLACED;
        }
    }

    /**
     * The fabric as it was when the advice was asked for.
     *
     * @param wiring see {@link CablesAndLids#digest}
     * @param tablesDigest of the tables then in force; see {@link TablesDigest}
     * @param tablesHash their hash code, which advice was stored with before it had a digest
     * @param traffic the time whose counters it rests on
     */
    public record Request(
            long atNanos,
            Provenance provenance,
            String wiring,
            @Nullable String tablesDigest,
            @Nullable Integer tablesHash,
            Measurement measurement,
            @Nullable TimeRange traffic) {
        boolean wasMadeUnder(ForwardingTables tables, String digest) {
            return tablesDigest != null ? tablesDigest.equals(digest) : Objects.equals(tablesHash, tables.hashCode());
        }
    }

    /** The advisor's conclusion in short. */
    public record Prediction(
            RouteAdvice.Outcome outcome,
            long changedEntries,
            @Nullable Score before,
            Score after) {}

    /**
     * The latest time in force.
     *
     * @param after null until a whole report lies under the advised tables
     */
    public record Trial(
            long appliedNanos,
            Measurement before,
            @Nullable Measurement after,
            @Nullable Long endedNanos) {
        public Optional<Gain> gain() {
            return Optional.ofNullable(after).map(measured -> Gain.between(before, measured));
        }
    }

    static Advice running(Request request) {
        return new Advice(State.RUNNING, request, null, null, null, null);
    }

    Advice stopped(State how, String why) {
        return new Advice(how, request, why, null, null, null);
    }

    Advice finished(RouteAdvice result) {
        return new Advice(
                result.outcome().changesTables() ? State.OFFERED : State.NO_CHANGE,
                request,
                null,
                new Prediction(result.outcome(), result.changedEntries(), result.before(), result.after()),
                null,
                null);
    }

    Advice applied(long nanos, Measurement before) {
        return with(State.APPLIED, new Trial(nanos, before, null, null));
    }

    Advice measured(Measurement after) {
        Trial begun = Objects.requireNonNull(trial);
        return with(state, new Trial(begun.appliedNanos(), begun.before(), after, null));
    }

    Advice replaced(long nanos) {
        Trial begun = Objects.requireNonNull(trial);
        return with(State.REPLACED, new Trial(begun.appliedNanos(), begun.before(), begun.after(), nanos));
    }

    Advice with(Approval next) {
        return new Advice(state, request, problem, prediction, trial, next);
    }

    /** Whether it was asked for in the period, or its latest trial overlaps that. */
    public boolean belongsTo(TimeRange period) {
        return period.contains(request.atNanos())
                || (trial != null
                        && trial.appliedNanos() <= period.toNanos()
                        && (trial.endedNanos() == null || trial.endedNanos() >= period.fromNanos()));
    }

    boolean isApproved() {
        return approval != null && approval.end() == null;
    }

    boolean endedBy(Approval.Ending cause) {
        Approval.End end = approval == null ? null : approval.end();
        return end != null && end.cause() == cause;
    }

    /** When it last came into force or went out of it. */
    long latestTurnNanos() {
        return trial == null ? Long.MIN_VALUE : Objects.requireNonNullElse(trial.endedNanos(), trial.appliedNanos());
    }

    private Advice with(State next, Trial latest) {
        return new Advice(next, request, problem, prediction, latest, approval);
    }
}
