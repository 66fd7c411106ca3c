package weir.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import weir.analytics.load.FrameTotal;
import weir.analytics.load.TotalPoint;
import weir.fabric.FabricId;

/** The totals of every frame, and their sums by minutes and hours. Every method may throw {@link StoreException}. */
public record TotalTable(Store store) {
    private static final String INSERT = """
            INSERT INTO weir.total VALUES (?, ?, ?, nullif(?::float8, 'NaN'), nullif(?::float8, 'NaN'),
                nullif(?::float8, 'NaN'), ?, ?, ?) ON CONFLICT DO NOTHING RETURNING true""";

    private static final String ROLL_UP = """
            INSERT INTO weir.total_rollup AS kept
            SELECT fabric, span, (end_nanos - 1) / (span * 1000000000::bigint), start_nanos, end_nanos, seconds,
                traffic_seconds, traffic_sum, peak_traffic_gbps, wait_seconds, wait_sum, wait_count_sum,
                peak_wait_gbps, peak_wait_count_gbps, wait_at_adapters, ports_read, ports
            FROM weir.total_frame, unnest(ARRAY[60, 3600]) AS span WHERE fabric = ? AND end_nanos = ?
            ON CONFLICT (fabric, span_seconds, number) DO UPDATE SET
                start_nanos = least(kept.start_nanos, excluded.start_nanos),
                end_nanos = greatest(kept.end_nanos, excluded.end_nanos),
                seconds = kept.seconds + excluded.seconds,
                traffic_seconds = kept.traffic_seconds + excluded.traffic_seconds,
                traffic_sum = kept.traffic_sum + excluded.traffic_sum,
                peak_traffic_gbps = greatest(kept.peak_traffic_gbps, excluded.peak_traffic_gbps),
                wait_seconds = kept.wait_seconds + excluded.wait_seconds,
                wait_sum = kept.wait_sum + excluded.wait_sum,
                wait_count_sum = kept.wait_count_sum + excluded.wait_count_sum,
                peak_wait_gbps = greatest(kept.peak_wait_gbps, excluded.peak_wait_gbps),
                peak_wait_count_gbps = greatest(kept.peak_wait_count_gbps, excluded.peak_wait_count_gbps),
                wait_at_adapters = kept.wait_at_adapters AND excluded.wait_at_adapters,
                ports_read = least(kept.ports_read, excluded.ports_read),
                ports = greatest(kept.ports, excluded.ports)""";

    /** Merges the rows of {@code part} by equal stretches of time. */
    private static final String MERGE = """
            stretch AS MATERIALIZED (
                SELECT min(end_nanos) AS origin,
                    CASE WHEN count(*) <= ? THEN 1 ELSE (max(end_nanos) - min(end_nanos)) / ? + 1 END AS nanos
                FROM part
            )
            SELECT min(start_nanos), max(end_nanos), sum(seconds),
                sum(traffic_sum) / nullif(sum(traffic_seconds), 0), max(peak_traffic_gbps),
                coalesce(sum(wait_count_sum) * ?::integer, sum(wait_sum)) / nullif(sum(wait_seconds), 0),
                coalesce(max(peak_wait_count_gbps) * ?::integer, max(peak_wait_gbps)),
                bool_and(wait_at_adapters) AND max(peak_wait_gbps) IS NOT NULL, min(ports_read), max(ports)
            FROM part, stretch GROUP BY (end_nanos - origin) / nanos ORDER BY 2""";

    /** One frame of one fabric. */
    public record Row(FabricId fabric, FrameTotal total) {}

    /** A frame that is stored already stays as it is. */
    public void write(List<Row> rows) {
        store.transact("store totals", sql -> {
            // Two processes with the same frames would otherwise each wait for a sum that the other holds.
            AdvisoryLock.TOTALS.take(sql);
            for (Row row : rows) {
                if (!sql.list(INSERT, inserted -> true, cells(row).toArray()).isEmpty()) {
                    sql.execute(ROLL_UP, row.fabric().value(), row.total().endNanos());
                }
            }
            sql.connection().commit();
        });
    }

    /**
     * The frames that end after the period's start and within it, oldest first. They are merged by equal stretches of
     * time only if there are too many. A long period is read by minutes or hours, and those at its edges count whole.
     *
     * @param waitBytes overrides the wait unit that each port reported
     */
    public List<TotalPoint> points(FabricId fabric, long fromNanos, long toNanos, int most, OptionalInt waitBytes) {
        Integer unit = waitBytes.isPresent() ? Integer.valueOf(waitBytes.getAsInt()) : null;
        return store.query("read totals", sql -> {
            Optional<Resolution> resolution = resolution(sql, fabric, fromNanos, toNanos, most);
            String source = resolution
                    .map(chosen -> "weir.total_rollup WHERE " + numbers(chosen, fromNanos, toNanos)
                            + " AND fabric = ? AND end_nanos > ? AND start_nanos < ?")
                    .orElse("weir.total_frame WHERE fabric = ? AND end_nanos > ? AND end_nanos <= ?");
            return sql.list(
                    "WITH part AS NOT MATERIALIZED (SELECT * FROM " + source + "), " + MERGE,
                    TotalTable::read,
                    fabric.value(),
                    fromNanos,
                    toNanos,
                    most,
                    most,
                    unit,
                    unit);
        });
    }

    /** The coarsest that still fills the points, or a coarser one if that no longer reaches back. None for frames. */
    private static Optional<Resolution> resolution(Sql sql, FabricId fabric, long fromNanos, long toNanos, int most)
            throws SQLException {
        record Extent(long from, long to, long minutesFrom, long framesFrom) {}
        List<Extent> extents = sql.list(
                """
                SELECT greatest(min(start_nanos), ?), least(max(end_nanos), ?),
                    coalesce((SELECT start_nanos FROM weir.total_rollup WHERE fabric = ? AND span_seconds = 60
                        ORDER BY number LIMIT 1), max(end_nanos)),
                    coalesce((SELECT start_nanos FROM weir.total WHERE fabric = ?
                        ORDER BY end_nanos LIMIT 1), max(end_nanos))
                FROM weir.total_rollup WHERE fabric = ? AND\s""" + numbers(Resolution.HOUR, fromNanos, toNanos) + " HAVING count(*) > 0",
                row -> new Extent(row.getLong(1), row.getLong(2), row.getLong(3), row.getLong(4)),
                fromNanos,
                toNanos,
                fabric.value(),
                fabric.value(),
                fabric.value());
        return extents.stream().findFirst().flatMap(extent -> {
            long perPoint = extent.to() / most - extent.from() / most;
            if (perPoint < Resolution.MINUTE.nanos() && extent.framesFrom() <= extent.from()) {
                return Optional.empty();
            }
            boolean minutesDo = perPoint < Resolution.HOUR.nanos() && extent.minutesFrom() <= extent.from();
            return Optional.of(minutesDo ? Resolution.MINUTE : Resolution.HOUR);
        });
    }

    /** The condition that finds a period's rollups by their key. */
    private static String numbers(Resolution resolution, long fromNanos, long toNanos) {
        return "span_seconds = " + resolution.seconds() + " AND number BETWEEN " + fromNanos / resolution.nanos()
                + " AND " + toNanos / resolution.nanos();
    }

    private static List<?> cells(Row row) {
        FrameTotal total = row.total();
        return List.of(
                row.fabric().value(),
                total.startNanos(),
                total.endNanos(),
                total.trafficGbps(),
                total.waitGbps(),
                total.waitCountGbps(),
                total.waitAtAdapters(),
                total.portsRead(),
                total.ports());
    }

    private static TotalPoint read(ResultSet row) throws SQLException {
        return new TotalPoint(
                row.getLong(1),
                row.getLong(2),
                row.getDouble(3),
                figure(row, 4),
                figure(row, 5),
                figure(row, 6),
                figure(row, 7),
                row.getBoolean(8),
                row.getInt(9),
                row.getInt(10));
    }

    private static double figure(ResultSet row, int column) throws SQLException {
        double value = row.getDouble(column);
        return row.wasNull() ? Double.NaN : value;
    }
}
