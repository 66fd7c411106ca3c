package weir.store;

import java.sql.SQLException;
import java.time.Duration;

/** Keeps the accounts of monitored fabrics small, and ends them by age alone. A replay's go when it does. */
record JobRetention(Store store) {
    private static final long HOUR = Duration.ofHours(1).toNanos();
    private static final long DAY = Duration.ofDays(1).toNanos();

    void enforce(long oldestKeptNanos) {
        for (String fabric : store.list(
                "list the fabrics",
                "SELECT id FROM weir.fabric WHERE id NOT IN (SELECT fabric FROM weir.replay)",
                row -> row.getString(1))) {
            for (long day : store.list(
                    "find old accounts",
                    """
                    SELECT DISTINCT start_nanos / ? FROM weir.job_period WHERE fabric = ? AND sweeps < ? AND start_nanos >= 0
                        AND start_nanos < (SELECT (min(slot_nanos) - 1) / ? * ? FROM weir.sweep_end WHERE fabric = ?)""",
                    row -> row.getLong(1),
                    DAY,
                    fabric,
                    Integer.MAX_VALUE,
                    DAY,
                    DAY,
                    fabric)) {
                locked(sql -> fold(sql, fabric, day * DAY));
            }
            locked(sql -> remove(sql, fabric, oldestKeptNanos));
        }
    }

    private void locked(Store.Work work) {
        store.transact("tidy jobs' accounts", sql -> {
            AdvisoryLock.ACCOUNTS.take(sql);
            work.run(sql);
            sql.connection().commit();
        });
    }

    /** A day without sweeps is never made again, so a run that has over 24 entries in it keeps one for each hour. */
    private static void fold(Sql sql, String fabric, long startNanos) throws SQLException {
        long last = startNanos + DAY - 1;
        long[] runs = sql.list("""
                SELECT run FROM weir.job_entry WHERE fabric = ? AND period_nanos BETWEEN ? AND ?
                GROUP BY run HAVING count(*) > 24""", row -> row.getLong(1), fabric, startNanos, last).stream()
                .mapToLong(Long::longValue)
                .toArray();
        String folding = """
                WITH gone AS (
                    DELETE FROM weir.%1$s WHERE fabric = ? AND run = ANY (?) AND period_nanos BETWEEN ? AND ? RETURNING *)
                INSERT INTO weir.%1$s SELECT fabric, run, min(period_nanos), min(from_nanos), max(to_nanos), %2$s
                FROM gone GROUP BY fabric, run, period_nanos / ? %3$s""";
        sql.execute(
                folding.formatted("job_entry", JobAccountTable.GPUS + ", " + JobAccountTable.TALLY, ""),
                fabric,
                runs,
                startNanos,
                last,
                HOUR);
        sql.execute(
                folding.formatted(
                        "job_charge",
                        JobAccountTable.CAUSE + ", sum(least_lost), sum(most_lost)",
                        ", kind, guid, port"),
                fabric,
                runs,
                startNanos,
                last,
                HOUR);
        sql.execute(
                "UPDATE weir.job_period SET sweeps = ?, made = noted WHERE fabric = ? AND start_nanos BETWEEN ? AND ?",
                Integer.MAX_VALUE,
                fabric,
                startNanos,
                last);
    }

    /** A run goes whole, once all of it is too old. */
    private static void remove(Sql sql, String fabric, long beforeNanos) throws SQLException {
        sql.execute("""
                WITH gone AS (DELETE FROM weir.job_run WHERE fabric = ? AND told_nanos < ? RETURNING fabric, run),
                    entries AS (DELETE FROM weir.job_entry WHERE (fabric, run) IN (TABLE gone))
                DELETE FROM weir.job_charge WHERE (fabric, run) IN (TABLE gone)""", fabric, beforeNanos);
        sql.execute("""
                WITH gone AS (
                    DELETE FROM weir.job_period WHERE fabric = ? AND start_nanos < ? AND sweeps = ?
                    RETURNING fabric, start_nanos)
                DELETE FROM weir.job_cost WHERE (fabric, period_nanos) IN (TABLE gone)""", fabric, beforeNanos, Integer.MAX_VALUE);
    }
}
