package weir.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import weir.analytics.accounts.JobAccount;
import weir.analytics.accounts.Loss;
import weir.analytics.verdicts.Stretch;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.PortId;

/**
 * What all jobs together ran and lost in a stretch of time. The sums are kept for each of the {@link JobPeriods}, so a
 * year reads the same few rows however many jobs it had. A period at an edge counts by the part that lies within. Every
 * method may throw {@link StoreException}.
 */
public record JobCosts(Store store, FabricId fabric, long fromNanos, long toNanos) {
    private static final String PERIODS = """
            WITH asked (fabric, since, until) AS (VALUES (?, ?::bigint, ?::bigint)),
            period AS NOT MATERIALIZED (
                SELECT fabric, start_nanos AS period_nanos, gpu_hours, watched_gpu_hours,
                    greatest(from_nanos, since) AS from_nanos, least(to_nanos, until) AS to_nanos,
                    (least(to_nanos, until) - greatest(from_nanos, since))::float8 / (to_nanos - from_nanos) AS part
                FROM asked JOIN weir.job_period USING (fabric)
                WHERE start_nanos > since - %d AND to_nanos > since AND from_nanos < until AND to_nanos > from_nanos)
            """.formatted(JobPeriods.LENGTH_NANOS);

    /** A period that reaches into several steps is a group of its own, so that the reader can divide it. */
    private static final String BY_STEP = " GROUP BY from_nanos / ?, (to_nanos - 1) / ?";

    /**
     * The sweeps within one step.
     *
     * @param seconds how much of that time lay between sweeps
     * @param watchedGpuHours the part of {@code gpuHours} for which jobs could be judged
     */
    public record Running(long fromNanos, long toNanos, double seconds, double gpuHours, double watchedGpuHours) {}

    /** What one kind of cause cost within one step. */
    public record Cost(long fromNanos, long toNanos, String kind, Loss loss) {}

    /** The runs that were seen, by their verdicts on the whole run. */
    public record RunCounts(long all, long slowed, long untold) {}

    /** @param loss the part of the account's that lies in this time */
    public record DearRun(JobAccount account, Loss loss) {}

    /** Sums a period's charges anew. Only those for faults keep their place. */
    static void sum(Sql sql, FabricId fabric, long periodNanos) throws SQLException {
        sql.execute("DELETE FROM weir.job_cost WHERE fabric = ? AND period_nanos = ?", fabric.value(), periodNanos);
        sql.execute("""
                INSERT INTO weir.job_cost
                SELECT fabric, period_nanos, kind, guid * fault::int, port * fault::int, sum(least_lost), sum(most_lost)
                FROM weir.job_charge WHERE fabric = ? AND period_nanos = ? AND most_lost > 0
                GROUP BY 1, 2, 3, 4, 5""", fabric.value(), periodNanos);
    }

    /** When watching began, within this time. */
    public Optional<Long> firstWatchedNanos() {
        return store.first(
                "sum jobs' accounts",
                PERIODS + "SELECT from_nanos FROM period ORDER BY period_nanos LIMIT 1",
                row -> row.getLong(1),
                fabric.value(),
                fromNanos,
                toNanos);
    }

    public List<Running> running(long stepNanos) {
        return store.list(
                "sum jobs' accounts",
                PERIODS + """
                        SELECT min(from_nanos), max(to_nanos), sum(to_nanos - from_nanos) / 1e9,
                            sum(part * gpu_hours), sum(part * watched_gpu_hours) FROM period""" + BY_STEP,
                row -> new Running(
                        row.getLong(1), row.getLong(2), row.getDouble(3), row.getDouble(4), row.getDouble(5)),
                fabric.value(),
                fromNanos,
                toNanos,
                stepNanos,
                stepNanos);
    }

    public List<Cost> byKind(long stepNanos) {
        return store.list(
                "sum jobs' accounts",
                PERIODS + """
                        SELECT sum(part * least_lost), sum(part * most_lost), min(from_nanos), max(to_nanos), kind
                        FROM period JOIN weir.job_cost USING (fabric, period_nanos)""" + BY_STEP + ", kind",
                row -> new Cost(row.getLong(3), row.getLong(4), row.getString(5), loss(row)),
                fabric.value(),
                fromNanos,
                toNanos,
                stepNanos,
                stepNanos);
    }

    /** What the faults of each cable cost, by the lower of its ends. */
    public Map<PortId, Loss> byCable() {
        return store
                .list(
                        "sum jobs' accounts",
                        PERIODS + """
                                SELECT sum(part * least_lost), sum(part * most_lost), guid, port
                                FROM period JOIN weir.job_cost USING (fabric, period_nanos)
                                WHERE port > 0 GROUP BY guid, port""",
                        row -> Map.entry(new PortId(new Guid(row.getLong(3)), row.getInt(4)), loss(row)),
                        fabric.value(),
                        fromNanos,
                        toNanos)
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public RunCounts counts() {
        return store.first(
                        "count jobs",
                        """
                        SELECT count(*), count(*) FILTER (WHERE stretch >= ?), count(*) - count(stretch)
                        FROM weir.job_run WHERE fabric = ? AND last_nanos > ? AND first_nanos < ?""",
                        row -> new RunCounts(row.getLong(1), row.getLong(2), row.getLong(3)),
                        Stretch.SLOWED,
                        fabric.value(),
                        fromNanos,
                        toNanos)
                .orElseThrow();
    }

    /**
     * The runs that lost most in this time, the dearest first. One that reaches beyond it loses less within than in all,
     * so its entries are read only if its whole loss would earn it a place.
     */
    public List<DearRun> dearestRuns(int limit) {
        Map<Long, Loss> losses = store
                .list(
                        "find the dearest jobs",
                        """
                        WITH asked (fabric, since, until) AS NOT MATERIALIZED (VALUES (?, ?::bigint, ?::bigint)),
                        within AS (
                            SELECT run, most_lost FROM asked JOIN weir.job_run USING (fabric)
                            WHERE first_nanos >= since AND last_nanos <= until AND most_lost > 0
                            ORDER BY most_lost DESC, run LIMIT ?),
                        candidate AS (
                            SELECT run FROM within UNION ALL
                            SELECT run FROM asked JOIN weir.job_run USING (fabric)
                            WHERE last_nanos > since AND first_nanos < until AND (first_nanos < since OR last_nanos > until)
                              AND most_lost > coalesce((SELECT min(most_lost) FROM within HAVING count(*) = ?), 0))
                        SELECT sums.*, run FROM candidate, asked, LATERAL (
                            SELECT sum(part * least_lost), sum(part * most_lost) AS most FROM weir.job_entry, LATERAL (
                                SELECT (least(to_nanos, until) - greatest(from_nanos, since))::float8
                                    / (to_nanos - from_nanos) AS part) AS overlap
                            WHERE job_entry.fabric = asked.fabric AND job_entry.run = candidate.run
                              AND to_nanos > since AND from_nanos < until AND to_nanos > from_nanos) AS sums
                        WHERE most > 0 ORDER BY most DESC, run LIMIT ?""",
                        row -> Map.entry(row.getLong(3), loss(row)),
                        fabric.value(),
                        fromNanos,
                        toNanos,
                        limit,
                        limit,
                        limit)
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        return new JobAccountTable(store)
                .accounts(fabric, List.copyOf(losses.keySet())).stream()
                        .map(account -> new DearRun(account, losses.getOrDefault(account.run(), Loss.NONE)))
                        .sorted(Comparator.comparingDouble(run -> -run.loss.mostGpuHours()))
                        .toList();
    }

    private static Loss loss(ResultSet row) throws SQLException {
        return new Loss(row.getDouble(1), row.getDouble(2));
    }
}
