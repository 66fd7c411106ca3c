package weir.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.analytics.accounts.Charge;
import weir.analytics.accounts.CourseStep;
import weir.analytics.accounts.JobAccount;
import weir.analytics.accounts.Loss;
import weir.analytics.accounts.Tally;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.jobs.Job;

/** Reads jobs' accounts, which {@link JobPeriods} writes. Every method may throw {@link StoreException}. */
public record JobAccountTable(Store store) {
    static final String TALLY = """
            sum(watched), sum(communicating), sum(free), sum(slowed), sum(held_by_fabric), sum(held_by_host),
            sum(lagging), max(worst_stretch), sum(least_lost), sum(most_lost)""";

    /** A verdict counts the adapters that sent. Without one, all are counted. */
    static final String GPUS = "coalesce(max(gpus) FILTER (WHERE watched > 0), max(gpus))";

    static final String CAUSE = "kind, bool_or(fault), guid, port, max(peer_guid), max(peer_port), max(title)";

    private static final String START = "coalesce(start_nanos, first_nanos, told_nanos)";
    private static final String END = "coalesce(end_nanos, last_nanos, told_nanos)";

    private static final int MOST_RUNS_OF_AN_ID = 100;

    /** The greatest or latest first, and the unknown last. */
    public enum JobOrder {
        LOSS("most_lost"),
        STRETCH("stretch"),
        START(JobAccountTable.START);

        private final String column;

        JobOrder(String column) {
            this.column = column;
        }
    }

    /**
     * The runs that reach into a period.
     *
     * @param text a part of the id, name, user or account, in any letter case
     */
    public record JobFilter(
            long fromNanos,
            long toNanos,
            @Nullable String user,
            @Nullable String account,
            @Nullable String text) {
        public static JobFilter during(long fromNanos, long toNanos) {
            return new JobFilter(fromNanos, toNanos, null, null, null);
        }
    }

    /** @param total how many runs match, of which these are the first */
    public record JobPage(long total, List<JobAccount> accounts) {}

    /** Each with the figures of its whole run. */
    public JobPage list(FabricId fabric, JobFilter filter, JobOrder order, int limit) {
        record Hit(long run, long total) {}
        String user = filter.user == null ? null : Sql.storable(filter.user);
        String account = filter.account == null ? null : Sql.storable(filter.account);
        List<Hit> hits = store.list(
                "read jobs' accounts",
                """
                SELECT run, count(*) OVER () FROM weir.job_run WHERE fabric = ? AND %s >= ? AND %s <= ?
                    AND user_name = coalesce(?, user_name) AND account = coalesce(?, account)
                    AND strpos(lower(concat_ws(' ', id, raw_id, name, user_name, account)), lower(?)) > 0
                ORDER BY %s DESC NULLS LAST, %s DESC, id LIMIT ?""".formatted(END, START, order.column, START),
                row -> new Hit(row.getLong(1), row.getLong(2)),
                fabric.value(),
                filter.fromNanos,
                filter.toNanos,
                user,
                account,
                Sql.storable(Objects.requireNonNullElse(filter.text, "").strip()),
                limit);
        return new JobPage(
                hits.isEmpty() ? 0 : hits.get(0).total,
                accounts(fabric, hits.stream().map(Hit::run).toList()));
    }

    /** The latest runs that have this as their id or their raw id, the latest first. */
    public List<JobAccount> runsOf(FabricId fabric, String id) {
        return accounts(
                fabric,
                store.list(
                        "find a job",
                        "SELECT run FROM weir.job_run WHERE fabric = ? AND (id = ? OR (raw_id = ? AND raw_id <> '')) ORDER BY %s DESC, %s DESC LIMIT ?"
                                .formatted(START, END),
                        row -> row.getLong(1),
                        fabric.value(),
                        Sql.storable(id),
                        Sql.storable(id),
                        MOST_RUNS_OF_AN_ID));
    }

    /** Some ids of the tasks of an array, or of the parts of a heterogeneous job. */
    public List<String> partsOf(String id) {
        return store.list(
                "find a job",
                "SELECT DISTINCT id FROM weir.job_run WHERE starts_with(id, ?) OR starts_with(id, ?) ORDER BY id LIMIT 3",
                row -> row.getString(1),
                Sql.storable(id) + "_",
                Sql.storable(id) + "+");
    }

    /** A run's entries, oldest first. */
    public List<CourseStep> course(FabricId fabric, long run) {
        return store.list(
                "read a job's account",
                "SELECT from_nanos, to_nanos, %s FROM weir.job_entry WHERE fabric = ? AND run = ? GROUP BY 1, 2 ORDER BY 1"
                        .formatted(TALLY),
                row -> new CourseStep(row.getLong(1), row.getLong(2), tally(row, 3)),
                fabric.value(),
                run);
    }

    /** By run, the sums of the charges that lie wholly in a period, the dearest first. */
    public Map<Long, List<Charge>> charges(FabricId fabric, List<Long> runs, long fromNanos, long toNanos) {
        return store
                .list(
                        "read jobs' accounts",
                        """
                SELECT run, %s, sum(least_lost), sum(most_lost) FROM weir.job_charge
                WHERE fabric = ? AND run = ANY (?) AND from_nanos >= ? AND to_nanos <= ? GROUP BY run, kind, guid, port""".formatted(CAUSE),
                        row -> Map.entry(row.getLong(1), charge(row)),
                        fabric.value(),
                        array(runs),
                        fromNanos,
                        toNanos)
                .stream()
                .sorted(Map.Entry.comparingByValue(Charge.DEAREST_FIRST))
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
    }

    List<JobAccount> accounts(FabricId fabric, List<Long> runs) {
        if (runs.isEmpty()) {
            return List.of();
        }
        Map<Long, List<Charge>> charges = charges(fabric, runs, Long.MIN_VALUE, Long.MAX_VALUE);
        return store.list(
                "read jobs' accounts",
                """
                SELECT sums.*, run, job, first_nanos, last_nanos, (
                    SELECT next.from_nanos FROM weir.job_period AS own, LATERAL (
                        SELECT from_nanos FROM weir.job_period
                        WHERE fabric = own.fabric AND start_nanos > own.start_nanos AND (from_nanos IS NOT NULL OR made < noted)
                        ORDER BY start_nanos LIMIT 1) AS next
                    WHERE own.fabric = job_run.fabric AND own.start_nanos = (last_nanos - 1) / ? * ?
                        AND own.to_nanos = last_nanos AND next.from_nanos > last_nanos) AS gone_by
                FROM unnest(?::bigint[]) WITH ORDINALITY AS wanted (run, place) JOIN weir.job_run USING (run), LATERAL (
                    SELECT %s, %s AS gpus FROM weir.job_entry WHERE fabric = job_run.fabric AND run = job_run.run) AS sums
                WHERE fabric = ? ORDER BY place""".formatted(TALLY, GPUS),
                row -> {
                    Job job = StoredJson.read(row.getString("job"), Job.class);
                    Instant first = time(row, "first_nanos");
                    Instant last = time(row, "last_nanos");
                    return new JobAccount(
                            fabric,
                            row.getLong("run"),
                            job,
                            job.gpus() > 0 ? job.gpus() : row.getInt("gpus"),
                            first == null || last == null ? null : new JobAccount.Seen(first, last),
                            time(row, "gone_by"),
                            tally(row, 1),
                            charges.getOrDefault(row.getLong("run"), List.of()));
                },
                JobPeriods.LENGTH_NANOS,
                JobPeriods.LENGTH_NANOS,
                array(runs),
                fabric.value());
    }

    private static long[] array(List<Long> runs) {
        return runs.stream().mapToLong(Long::longValue).toArray();
    }

    private static @Nullable Instant time(ResultSet row, String column) throws SQLException {
        long nanos = row.getLong(column);
        return row.wasNull() ? null : Nanos.toInstant(nanos);
    }

    private static Tally tally(ResultSet row, int first) throws SQLException {
        return new Tally(
                row.getDouble(first),
                row.getDouble(first + 1),
                row.getDouble(first + 2),
                row.getDouble(first + 3),
                row.getDouble(first + 4),
                row.getDouble(first + 5),
                row.getDouble(first + 6),
                row.getDouble(first + 7),
                new Loss(row.getDouble(first + 8), row.getDouble(first + 9)));
    }

    /** From the second column on. */
    private static Charge charge(ResultSet row) throws SQLException {
        return new Charge(
                row.getString(2),
                row.getBoolean(3),
                new PortId(new Guid(row.getLong(4)), row.getInt(5)),
                row.getObject(6) == null ? null : new PortId(new Guid(row.getLong(6)), row.getInt(7)),
                row.getString(8),
                new Loss(row.getDouble(9), row.getDouble(10)));
    }
}
