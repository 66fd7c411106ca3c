package weir.analytics.accounts;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.analytics.verdicts.Verdict;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobRun;
import weir.fabric.jobs.JobState;

/**
 * What the network did to one run of a job.
 *
 * @param job as its scheduler last listed it
 * @param gpus as the scheduler says, or else one for each adapter; 0 if none was found
 * @param seen from the first sweep in which it ran to the last; null if there was none
 * @param goneBy the next sweep, if sweeps stopped while it ran
 * @param charges the dearest first
 */
public record JobAccount(
        FabricId fabric,
        long run,
        Job job,
        int gpus,
        @Nullable Seen seen,
        @Nullable Instant goneBy,
        Tally tally,
        List<Charge> charges) {
    /** The first and the last moment. */
    public record Seen(Instant first, Instant last) {}

    /** Of a job that is listed, and in no entry. */
    public static JobAccount unwatched(FabricId fabric, Job job) {
        return new JobAccount(fabric, JobRun.of(job).key(), job, job.gpus(), null, null, Tally.NONE, List.of());
    }

    public JobAccount with(Job other) {
        return new JobAccount(fabric, run, other, gpus, seen, goneBy, tally, charges);
    }

    public JobAccount with(Tally other, List<Charge> others) {
        return new JobAccount(fabric, run, job, gpus, seen, goneBy, other, others);
    }

    public boolean hasEnded() {
        return job.end() != null || job.phase() == JobState.Phase.ENDED;
    }

    /** The first and the last sweep that listed it stand in for times that the scheduler did not give. */
    public @Nullable Instant start() {
        return job.start() != null || seen == null ? job.start() : seen.first;
    }

    /** Null while it runs. */
    public @Nullable Instant end() {
        return job.end() != null || seen == null || !hasEnded() ? job.end() : seen.last;
    }

    /** Whether it ended at some time between {@link #end} and {@link #goneBy}, when nobody swept. */
    public boolean endedUnseen() {
        return goneBy != null && job.end() == null && hasEnded();
    }

    /** The charges for what slowed it, or else for the adapters that lagged if those decide its verdict. */
    public List<Charge> causes() {
        return charges.stream()
                .filter(charge -> tally.slowed() > 0
                        ? charge.loss().mostGpuHours() > 0 && !charge.kind().equals(Charge.SLIGHT_WAITING)
                        : tally.verdict() == Verdict.Cause.HOST && charge.kind().equals(Charge.LAGGARD))
                .toList();
    }

    /** How long it is known to have run, or NaN. */
    public double seconds() {
        Instant start = start();
        Instant end = job.end() != null || seen == null ? job.end() : seen.last;
        if (start == null || end == null) {
            return Double.NaN;
        }
        Duration length = Duration.between(start, end);
        return length.toSeconds() + Nanos.toSeconds(length.toNanosPart());
    }

    /** The part of that time which the verdict rests on. */
    public double watchedShare() {
        return tally.isKnown() ? Math.min(1, tally.watched() / seconds()) : 0;
    }
}
