package weir.json.accounts;

import java.time.Instant;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import weir.analytics.accounts.Charge;
import weir.analytics.accounts.JobAccount;
import weir.analytics.accounts.Tally;
import weir.analytics.verdicts.Verdict;
import weir.fabric.jobs.Job;
import weir.json.Json;

/**
 * One run of a job. Its figures cover the time that was watched, and are null if there was none.
 *
 * @param run tells it from the other runs under its id
 * @param end null while it runs. Where the scheduler gives none, the last sweep that listed it
 * @param latestEnd if it ended while nobody swept, the first sweep after that
 * @param gpusFrom whether the scheduler counted them, or one is assumed for each adapter
 * @param worstStretch in any five minutes
 * @param mainCause what cost it most, if it was slowed at any time
 * @param faultCount how many it met
 */
public record JobAccountJson(
        String fabric,
        String id,
        String run,
        String name,
        String user,
        String account,
        String state,
        @Nullable Instant start,
        @Nullable Instant end,
        @Nullable Instant latestEnd,
        int hostCount,
        @Nullable Integer gpus,
        GpuSource gpusFrom,
        Verdict.Cause verdict,
        @Nullable Double stretch,
        @Nullable Double worstStretch,
        double watchedSeconds,
        double watchedShare,
        @Nullable LossJson gpuHoursLost,
        @Nullable ChargeJson mainCause,
        int faultCount) {
    /** Where the count of GPUs comes from. */
    public enum GpuSource {
        SCHEDULER,
        ADAPTERS
    }

    public static JobAccountJson of(JobAccount account) {
        Job job = account.job();
        Tally tally = account.tally();
        return new JobAccountJson(
                account.fabric().value(),
                job.id(),
                HexFormat.of().toHexDigits(account.run()),
                job.name(),
                job.user(),
                job.account(),
                job.state(),
                account.start(),
                account.end(),
                account.endedUnseen() ? account.goneBy() : null,
                job.hosts().size(),
                account.gpus() == 0 ? null : account.gpus(),
                job.gpus() > 0 ? GpuSource.SCHEDULER : GpuSource.ADAPTERS,
                tally.verdict(),
                Json.figure(tally.stretch()),
                tally.isKnown() ? Json.figure(tally.worstStretch()) : null,
                Json.rounded(tally.watched()),
                Json.rounded(account.watchedShare()),
                tally.isKnown() ? LossJson.of(tally.loss()) : null,
                account.causes().stream().findFirst().map(ChargeJson::of).orElse(null),
                (int) account.charges().stream().filter(Charge::fault).count());
    }
}
