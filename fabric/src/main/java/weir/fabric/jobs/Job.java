package weir.fabric.jobs;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.fabric.Nanos;

/**
 * A scheduler's job. Its id is text, such as {@code 511_[3-9]}, and a requeued job has it for each of its runs.
 *
 * @param hosts in the scheduler's order, which is usually the order of the ranks; empty for a job that has none yet
 * @param user empty if unknown, like {@code name} and {@code state}
 * @param end null while it runs, or if unknown
 * @param account the one that it is charged to; empty if unknown
 * @param gpus on all its hosts together, or 0 if the scheduler does not say
 * @param rawId the plain number of an array's task or of a heterogeneous job's part, which it sees as {@code
 *     SLURM_JOB_ID}; empty if unknown, or the same as {@code id}
 */
public record Job(
        String id,
        String name,
        List<String> hosts,
        String user,
        String state,
        @Nullable Instant start,
        @Nullable Instant end,
        String account,
        int gpus,
        String rawId) {
    public Job {
        hosts = List.copyOf(hosts);
        rawId = rawId.equals(id) ? "" : rawId;
    }

    public Job(
            String id,
            String name,
            List<String> hosts,
            String user,
            String state,
            @Nullable Instant start,
            @Nullable Instant end) {
        this(id, name, hosts, user, state, start, end, "", 0, "");
    }

    /** A job of which nothing more is known. */
    public Job(String id, String name, List<String> hosts) {
        this(id, name, hosts, "", "", null, null);
    }

    public JobState.Phase phase() {
        return JobState.phaseOf(state);
    }

    /** Whether it can have sent anything in this time. Of a job that has ended, that is known only with both times. */
    public boolean ranBetween(Instant from, Instant to) {
        boolean placed = phase() == JobState.Phase.RUNNING || (hasEnded() && start != null && end != null);
        return placed
                && !hosts.isEmpty()
                && (start == null || start.isBefore(to))
                && (end == null || end.isAfter(from));
    }

    /** Whether its hosts are not free for another job. */
    public boolean holdsHostsAt(Instant time) {
        boolean lingers = phase() == JobState.Phase.PAUSED || state.equals(JobState.COMPLETING.name());
        return ranBetween(time, time.plusNanos(1)) || (lingers && (start == null || !start.isAfter(time)));
    }

    /** Whether it has ended without saying when it ran. */
    public boolean lacksTimes() {
        return hasEnded() && !hosts.isEmpty() && (start == null || end == null);
    }

    /** The part of a stretch of time that lies between its start and its end, as far as those are known. */
    public double shareOf(long fromNanos, long toNanos) {
        Instant from = Nanos.toInstant(fromNanos);
        Instant to = Nanos.toInstant(toNanos);
        Instant first = start != null && start.isAfter(from) ? start : from;
        Instant last = end != null && end.isBefore(to) ? end : to;
        return last.isAfter(first) ? (double) (Nanos.of(last) - Nanos.of(first)) / (double) (toNanos - fromNanos) : 0;
    }

    /** False only if their times show that one had ended when the other began. */
    public boolean mayOverlap(Job other) {
        return !endedBefore(other) && !other.endedBefore(this);
    }

    private boolean endedBefore(Job other) {
        return end != null && other.start != null && !end.isAfter(other.start);
    }

    /** What is known of it once the scheduler no longer lists it, as squeue does with a job that is over. */
    public Job unlisted() {
        return hasEnded() ? this : withState("ENDED");
    }

    public Job withState(String other) {
        return new Job(id, name, hosts, user, other, start, end, account, gpus, rawId);
    }

    public Job withName(String other) {
        return new Job(id, other, hosts, user, state, start, end, account, gpus, rawId);
    }

    public Job withHosts(List<String> others) {
        return new Job(id, name, others, user, state, start, end, account, gpus, rawId);
    }

    public Job withTimes(@Nullable Instant from, @Nullable Instant to) {
        return new Job(id, name, hosts, user, state, from, to, account, gpus, rawId);
    }

    public Job withId(String other) {
        return new Job(other, name, hosts, user, state, start, end, account, gpus, rawId);
    }

    private boolean hasEnded() {
        return phase() == JobState.Phase.ENDED;
    }
}
