package weir.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import weir.analytics.accounts.JobEntry;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.jobs.Job;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Slot;

/**
 * The periods in which jobs' accounts are made. They are noted with the sweeps, so none is missed however late those
 * come, and each is replaced whole, so none counts twice. Every method may throw {@link StoreException}.
 */
public record JobPeriods(Store store) {
    public static final long LENGTH_NANOS = Duration.ofMinutes(5).toNanos();

    /**
     * @param noted how often its sweeps had been written to
     * @param sweeps how many it was last made from
     * @param lastNanos the last of those, or 0
     */
    public record DuePeriod(FabricId fabric, long startNanos, long noted, int sweeps, long lastNanos) {
        public long endNanos() {
            return startNanos + LENGTH_NANOS;
        }
    }

    /**
     * What a period's sweeps say.
     *
     * @param sweeps their slots, at least one
     * @param others the jobs that were listed but have no entry
     */
    public record Booked(String rules, List<Long> sweeps, List<JobEntry> entries, Collection<Job> others) {}

    /** A late sweep may also be the one from which a later period's first frame starts. */
    static void note(Sql sql, List<Message.Block> blocks, List<Message.SweepEnd> ends) throws SQLException {
        // In one order for all writers, since each row stays locked until the commit.
        Map<FabricId, Set<Slot>> slots = new TreeMap<>();
        blocks.forEach(block ->
                slots.computeIfAbsent(block.fabric(), first -> new HashSet<>()).add(block.slot()));
        ends.forEach(end ->
                slots.computeIfAbsent(end.fabric(), first -> new HashSet<>()).add(end.slot()));
        for (Map.Entry<FabricId, Set<Slot>> swept : slots.entrySet()) {
            String fabric = swept.getKey().value();
            sql.execute(
                    """
                    WITH own AS (SELECT unnest(?::bigint[]) AS start)
                    INSERT INTO weir.job_period AS period (fabric, start_nanos)
                    SELECT ?, start FROM (
                        TABLE own UNION
                        SELECT start_nanos FROM own JOIN weir.job_period
                            ON fabric = ? AND start_nanos > start AND start_nanos <= start + ?) due
                    ORDER BY start
                    ON CONFLICT (fabric, start_nanos) DO UPDATE SET noted = period.noted + 1""",
                    swept.getValue().stream()
                            .mapToLong(slot -> startOf(slot.startNanos()))
                            .distinct()
                            .toArray(),
                    fabric,
                    fabric,
                    swept.getValue().stream()
                            .mapToLong(Rollups::reachNanos)
                            .max()
                            .orElseThrow());
        }
    }

    /** Of the period that holds the frame which ends at this time. */
    public static long startOf(long nanos) {
        return Math.floorDiv(nanos - 1, LENGTH_NANOS) * LENGTH_NANOS;
    }

    /** The next to be made unasked: the newest that is over, and failing that one which is still under way. */
    public Optional<DuePeriod> next(long nowNanos) {
        return store.first("read the accounts' progress", """
                SELECT * FROM weir.job_period WHERE made < noted AND ready <= now()
                ORDER BY start_nanos > ?, start_nanos DESC LIMIT 1""", JobPeriods::decode, nowNanos - LENGTH_NANOS);
    }

    /** Those that reach into a stretch of time, the newest first. */
    public List<DuePeriod> due(FabricId fabric, long fromNanos, long toNanos) {
        return store.list(
                "read the accounts' progress",
                """
                SELECT * FROM weir.job_period WHERE made < noted AND fabric = ? AND start_nanos + ? >= ? AND start_nanos < ?
                ORDER BY start_nanos DESC""",
                JobPeriods::decode,
                fabric.value(),
                LENGTH_NANOS,
                fromNanos,
                toNanos);
    }

    /** Makes all due that were made by other settings, and still have their sweeps. */
    public void judgeBy(FabricId fabric, String rules) {
        store.change("note a change of settings", """
                UPDATE weir.job_period SET noted = noted + 1 WHERE fabric = ? AND rules <> ? AND made = noted
                    AND to_nanos >= (SELECT min(slot_nanos) FROM weir.sweep_end WHERE fabric = ?)""", fabric.value(), rules, fabric.value());
    }

    public void postpone(DuePeriod due, Duration pause) {
        store.change(
                "postpone accounts",
                "UPDATE weir.job_period SET ready = now() + ? * interval '1 ms' WHERE fabric = ? AND start_nanos = ?",
                pause.toMillis(),
                due.fabric().value(),
                due.startNanos());
    }

    /** Leaves its entries as they are. */
    public void strikeOff(DuePeriod due, String rules) {
        store.change(
                "note the accounts' progress",
                "UPDATE weir.job_period SET made = greatest(made, ?), rules = ? WHERE fabric = ? AND start_nanos = ?",
                due.noted,
                rules,
                due.fabric().value(),
                due.startNanos());
    }

    /**
     * Replaces its entries, unless another process has done so from the same sweeps or later ones.
     *
     * @param pause before it is made again unasked
     */
    public void write(DuePeriod due, Booked made, Duration pause) {
        long last = made.sweeps.get(made.sweeps.size() - 1);
        store.transact("store jobs' accounts", sql -> {
            AdvisoryLock.ACCOUNTS.take(sql);
            new JobEntries(sql, due.fabric).replace(due.startNanos, last, made.entries, made.others);
            JobCosts.sum(sql, due.fabric, due.startNanos);
            // Last, since the writer of sweeps waits for this row.
            List<Boolean> stands = sql.list(
                    """
                    UPDATE weir.job_period SET made = ?, rules = ?, sweeps = ?, from_nanos = ?, to_nanos = ?,
                        gpu_hours = ?, watched_gpu_hours = ?, ready = clock_timestamp() + ? * interval '1 ms'
                    WHERE fabric = ? AND start_nanos = ? AND made < ? AND sweeps <= ? RETURNING true""",
                    row -> true,
                    due.noted,
                    made.rules,
                    made.sweeps.size(),
                    made.sweeps.get(0),
                    last,
                    gpuHours(made, entry -> Nanos.toSeconds(entry.toNanos() - entry.fromNanos())),
                    gpuHours(made, entry -> entry.tally().watched()),
                    pause.toMillis(),
                    due.fabric.value(),
                    due.startNanos,
                    due.noted,
                    made.sweeps.size());
            if (!stands.isEmpty()) {
                sql.connection().commit();
            }
        });
    }

    private static double gpuHours(Booked made, ToDoubleFunction<JobEntry> seconds) {
        return made.entries.stream()
                .mapToDouble(entry -> entry.gpus() * seconds.applyAsDouble(entry) / 3600)
                .sum();
    }

    private static DuePeriod decode(ResultSet row) throws SQLException {
        return new DuePeriod(
                new FabricId(row.getString("fabric")),
                row.getLong("start_nanos"),
                row.getLong("noted"),
                row.getInt("sweeps"),
                row.getLong("to_nanos"));
    }
}
