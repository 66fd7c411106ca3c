package weir.store;

import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.accounts.Charge;
import weir.analytics.accounts.JobEntry;
import weir.analytics.accounts.Tally;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobRun;

/** Writes a period's entries, and keeps the runs' rows in step with them. */
record JobEntries(Sql sql, FabricId fabric) {
    /** About 146 years from 1970. A scheduler may name a time beyond the reach of nanoseconds. */
    private static final Instant LATEST = Nanos.toInstant(1L << 62);

    void replace(long periodNanos, long toldNanos, List<JobEntry> entries, Collection<Job> others) throws SQLException {
        Set<Long> runs = new HashSet<>(sql.list(
                "DELETE FROM weir.job_entry WHERE fabric = ? AND period_nanos = ? RETURNING run",
                row -> row.getLong(1),
                fabric.value(),
                periodNanos));
        sql.execute("DELETE FROM weir.job_charge WHERE fabric = ? AND period_nanos = ?", fabric.value(), periodNanos);
        sql.executeEach(
                """
                INSERT INTO weir.job_run AS old VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT (fabric, run) DO UPDATE SET told_nanos = excluded.told_nanos, raw_id = excluded.raw_id,
                    job = CASE WHEN old.job = excluded.job THEN old.job ELSE excluded.job END, name = excluded.name,
                    user_name = excluded.user_name, account = excluded.account, end_nanos = excluded.end_nanos
                WHERE old.told_nanos <= excluded.told_nanos""",
                Stream.concat(others.stream(), entries.stream().map(JobEntry::job))
                        .map(job -> run(job, toldNanos)));
        List<List<?>> rows = new ArrayList<>();
        List<List<?>> charges = new ArrayList<>();
        for (JobEntry entry : entries) {
            long run = JobRun.of(entry.job()).key();
            runs.add(run);
            Tally tally = entry.tally();
            rows.add(List.of(
                    fabric.value(),
                    run,
                    periodNanos,
                    entry.fromNanos(),
                    entry.toNanos(),
                    entry.gpus(),
                    tally.watched(),
                    tally.communicating(),
                    tally.free(),
                    tally.slowed(),
                    tally.heldByFabric(),
                    tally.heldByHost(),
                    tally.lagging(),
                    tally.worstStretch(),
                    tally.loss().leastGpuHours(),
                    tally.loss().mostGpuHours()));
            for (Charge charge : entry.charges()) {
                PortId peer = charge.peer();
                charges.add(Arrays.<@Nullable Object>asList(
                        fabric.value(),
                        run,
                        periodNanos,
                        entry.fromNanos(),
                        entry.toNanos(),
                        charge.kind(),
                        charge.fault(),
                        charge.place().guid().value(),
                        charge.place().port(),
                        peer == null ? null : peer.guid().value(),
                        peer == null ? null : peer.port(),
                        Sql.storable(charge.title()),
                        charge.loss().leastGpuHours(),
                        charge.loss().mostGpuHours()));
            }
        }
        sql.executeEach(
                "INSERT INTO weir.job_entry VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows.stream());
        sql.executeEach(
                "INSERT INTO weir.job_charge VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", charges.stream());
        sql.execute(
                """
                UPDATE weir.job_run SET (first_nanos, last_nanos, stretch, most_lost) = (
                    SELECT min(from_nanos), max(to_nanos),
                        CASE WHEN sum(watched) > 0 THEN coalesce(sum(communicating) / nullif(sum(free), 0), 1) END,
                        sum(most_lost) FILTER (WHERE watched > 0)
                    FROM weir.job_entry WHERE fabric = job_run.fabric AND run = job_run.run)
                WHERE fabric = ? AND run = ANY (?)""", fabric.value(), runs.stream().mapToLong(Long::longValue).toArray());
    }

    private List<?> run(Job job, long toldNanos) {
        return Arrays.<@Nullable Object>asList(
                fabric.value(),
                JobRun.of(job).key(),
                StoredJson.write(job),
                toldNanos,
                Sql.storable(job.id()),
                Sql.storable(job.rawId()),
                Sql.storable(job.name()),
                Sql.storable(job.user()),
                Sql.storable(job.account()),
                nanos(job.start()),
                nanos(job.end()));
    }

    private static @Nullable Long nanos(@Nullable Instant time) {
        return time == null
                ? null
                : time.isAfter(LATEST) ? Nanos.of(LATEST) : time.isBefore(Instant.EPOCH) ? 0 : Nanos.of(time);
    }
}
