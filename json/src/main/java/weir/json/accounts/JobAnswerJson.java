package weir.json.accounts;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.analytics.accounts.Charge;
import weir.analytics.accounts.CourseStep;
import weir.analytics.accounts.JobAccount;
import weir.analytics.accounts.Loss;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.json.Json;
import weir.monitor.accounts.JobAnswer;

/**
 * A run's whole account.
 *
 * @param lines the answer in five lines, for people
 * @param course at most 200 steps. Time in no step was not watched
 * @param roots what it met other than faults, the dearest first. With the faults' their losses add up to the whole
 * @param runs all under its id on this fabric, the latest first
 * @param otherFabrics those that have a job of this id too
 * @param complete false while some of its sweeps are still to be gone through
 */
public record JobAnswerJson(
        @JsonUnwrapped JobAccountJson job,
        List<String> lines,
        List<String> hosts,
        Provenance provenance,
        String assumption,
        List<CourseStepJson> course,
        List<ChargeJson> roots,
        List<ChargeJson> faults,
        List<JobAccountJson> runs,
        List<String> otherFabrics,
        boolean complete) {
    /** Its figures are null where the counters could not tell. */
    public record CourseStepJson(
            Instant start,
            Instant end,
            @Nullable Double stretch,
            @Nullable LossJson gpuHoursLost) {
        static CourseStepJson of(CourseStep step) {
            return new CourseStepJson(
                    Nanos.toInstant(step.fromNanos()),
                    Nanos.toInstant(step.toNanos()),
                    Json.figure(step.tally().stretch()),
                    step.tally().isKnown() ? LossJson.of(step.tally().loss()) : null);
        }
    }

    public static JobAnswerJson of(JobAnswer answer) {
        JobAccount account = answer.account();
        return new JobAnswerJson(
                JobAccountJson.of(account),
                answer.lines(),
                account.job().hosts(),
                answer.provenance(),
                Loss.ASSUMPTION,
                answer.course().stream().map(CourseStepJson::of).toList(),
                account.charges().stream()
                        .filter(charge -> !charge.fault())
                        .map(ChargeJson::of)
                        .toList(),
                account.charges().stream()
                        .filter(Charge::fault)
                        .map(ChargeJson::of)
                        .toList(),
                answer.runs().stream().map(JobAccountJson::of).toList(),
                answer.elsewhere().stream().map(FabricId::value).toList(),
                answer.complete());
    }
}
