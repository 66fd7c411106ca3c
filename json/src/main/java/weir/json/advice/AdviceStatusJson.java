package weir.json.advice;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;
import weir.advisor.routes.RouteAdvice.Outcome;
import weir.analytics.Wording;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.json.Json;
import weir.json.advice.AdviceJson.ScoreJson;
import weir.monitor.TimeRange;
import weir.monitor.advice.Advice;
import weir.monitor.advice.AdviceStanding;
import weir.monitor.advice.Approval;
import weir.monitor.advice.Gain;
import weir.monitor.advice.Measurement;
import weir.monitor.limits.Task;

/**
 * Where a piece of advice stands, with its predicted and its measured gain.
 *
 * @param state running, cancelled, interrupted, failed, noChange, offered, applied or replaced
 * @param standing the state and the approval in a few words, for people
 * @param trafficFrom with {@code trafficTo}, the time whose counters it rests on
 * @param problem why the run gave nothing
 * @param approval the latest; null if it was never approved
 * @param measured null until a whole report lies under the advised tables
 */
public record AdviceStatusJson(
        long number,
        String state,
        String standing,
        Instant asked,
        @Nullable Instant trafficFrom,
        @Nullable Instant trafficTo,
        @Nullable Instant applied,
        @Nullable Instant replaced,
        boolean stale,
        @Nullable String staleReason,
        @Nullable ProgressJson progress,
        @Nullable String problem,
        @Nullable ApprovalJson approval,
        @Nullable PredictedJson predicted,
        @Nullable MeasuredJson measured,
        Provenance provenance) {
    /** The body of a request for advice. */
    public record NewAdviceJson(
            @Schema(minimum = "0") @Nullable Integer maxChanges) {}

    /**
     * @param advice null until the run has finished
     * @param applicable whether a guard has reported lately, which an approval needs
     */
    public record FullAdviceJson(
            AdviceStatusJson status, @Nullable AdviceJson advice, boolean applicable) {}

    /** @param done the part of this step, from 0 to 1 */
    public record ProgressJson(String step, double done) {
        public static @Nullable ProgressJson of(Task.@Nullable Stage stage) {
            return stage == null ? null : new ProgressJson(stage.step(), Json.rounded(stage.done()));
        }
    }

    /**
     * @param by null where Weir needs no login
     * @param follows the advice to which a take-back returns; null for OpenSM's own routes
     * @param ended null while the approval stands
     */
    public record ApprovalJson(
            @Nullable String by,
            Instant at,
            @Nullable Long follows,
            @Nullable ApprovalEndJson ended) {
        static ApprovalJson of(Approval approval) {
            Approval.End end = approval.end();
            return new ApprovalJson(
                    approval.by(),
                    Nanos.toInstant(approval.atNanos()),
                    approval.follows(),
                    end == null
                            ? null
                            : new ApprovalEndJson(Nanos.toInstant(end.atNanos()), end.cause(), end.reason()));
        }
    }

    /** When and why an approval ended. */
    public record ApprovalEndJson(Instant at, Approval.Ending cause, String reason) {}

    /** What the advisor expects. */
    public record PredictedJson(
            Outcome outcome, long changedEntries, @Nullable ScoreJson before, ScoreJson after) {
        static PredictedJson of(Advice.Prediction prediction) {
            return new PredictedJson(
                    prediction.outcome(),
                    prediction.changedEntries(),
                    Optional.ofNullable(prediction.before()).map(ScoreJson::of).orElse(null),
                    ScoreJson.of(prediction.after()));
        }
    }

    /** What the counters showed, for the jobs that ran both before and after. */
    public record MeasuredJson(MeasuredSideJson before, MeasuredSideJson after) {
        static MeasuredJson of(Gain gain) {
            return new MeasuredJson(
                    MeasuredSideJson.of(gain.before(), gain.jobs()), MeasuredSideJson.of(gain.after(), gain.jobs()));
        }
    }

    /**
     * @param stretch the harmonic mean over the jobs, by their traffic
     * @param jobSpeed the part of their time that the jobs did not lose, which moves as their traffic does
     * @param lostGbps what waiting adapters could have sent, in the whole fabric
     */
    public record MeasuredSideJson(
            Instant from,
            Instant to,
            @Nullable Double stretch,
            @Nullable Double jobSpeed,
            @Nullable Double sentGbps,
            @Nullable Double lostGbps,
            List<JobPaceJson> jobs) {
        static MeasuredSideJson of(Gain.Side side, List<String> jobs) {
            Measurement measurement = side.measurement();
            return new MeasuredSideJson(
                    Nanos.toInstant(measurement.startNanos()),
                    Nanos.toInstant(measurement.endNanos()),
                    Json.figure(side.stretch()),
                    Json.figure(side.jobSpeed()),
                    Json.figure(side.sentGbps()),
                    Json.figure(measurement.lostGbps()),
                    jobs.stream()
                            .map(id -> JobPaceJson.of(
                                    id,
                                    Objects.requireNonNull(measurement.jobs().get(id))))
                            .toList());
        }
    }

    /** One job's stretch, its traffic, and the part of its time that it lost. */
    public record JobPaceJson(
            String id,
            @Nullable Double stretch,
            double sentGbps,
            @Nullable Double heldShare) {
        static JobPaceJson of(String id, Measurement.Pace pace) {
            Double stretch = pace.stretch();
            return new JobPaceJson(
                    id,
                    stretch == null ? null : Json.figure(stretch),
                    Json.rounded(pace.sentGbps()),
                    Json.figure(pace.heldShare()));
        }
    }

    public static AdviceStatusJson of(AdviceStanding standing) {
        Advice advice = standing.advice();
        Optional<Advice.Trial> trial = Optional.ofNullable(advice.trial());
        TimeRange traffic = advice.request().traffic();
        return new AdviceStatusJson(
                standing.number(),
                Wording.word(advice.state()),
                standing.words(),
                Nanos.toInstant(advice.request().atNanos()),
                traffic == null ? null : Nanos.toInstant(traffic.fromNanos()),
                traffic == null ? null : Nanos.toInstant(traffic.toNanos()),
                trial.map(Advice.Trial::appliedNanos).map(Nanos::toInstant).orElse(null),
                trial.map(Advice.Trial::endedNanos).map(Nanos::toInstant).orElse(null),
                standing.staleReason() != null,
                standing.staleReason(),
                ProgressJson.of(standing.stage()),
                advice.problem(),
                Optional.ofNullable(advice.approval()).map(ApprovalJson::of).orElse(null),
                Optional.ofNullable(advice.prediction()).map(PredictedJson::of).orElse(null),
                trial.flatMap(Advice.Trial::gain).map(MeasuredJson::of).orElse(null),
                advice.request().provenance());
    }
}
