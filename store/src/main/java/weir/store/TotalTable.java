package weir.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalInt;
import weir.analytics.load.FrameTotal;
import weir.analytics.load.TotalPoint;
import weir.fabric.FabricId;

/** The totals of every frame. Every method may throw {@link StoreException}. */
public final class TotalTable {
    private final Store store;

    /** One frame of one fabric. */
    public record Row(FabricId fabric, FrameTotal total) {}

    public TotalTable(Store store) {
        this.store = store;
    }

    /** A frame that is stored already stays as it is. */
    public void write(List<Row> rows) {
        store.transact("store totals", sql -> {
            sql.executeEach("""
                    INSERT INTO weir.total VALUES (?, ?, ?, nullif(?::float8, 'NaN'), nullif(?::float8, 'NaN'),
                        nullif(?::float8, 'NaN'), ?, ?, ?) ON CONFLICT DO NOTHING""", rows.stream().map(TotalTable::cells));
            sql.connection().commit();
        });
    }

    /**
     * The frames that end after the period's start and within it, oldest first. They are merged by equal stretches of
     * time only if there are too many.
     *
     * @param waitBytes overrides the wait unit that each port reported
     */
    public List<TotalPoint> points(FabricId fabric, long fromNanos, long toNanos, int most, OptionalInt waitBytes) {
        return store.query(
                "read totals",
                sql -> sql.list(
                        """
                        WITH frame AS (
                            SELECT *, (end_nanos - start_nanos) / 1e9::float8 AS seconds,
                                coalesce(wait_count_gbps * ?::integer, wait_gbps) AS lost_gbps
                            FROM weir.total WHERE fabric = ? AND end_nanos > ? AND end_nanos <= ?
                        ), stretch AS MATERIALIZED (
                            SELECT min(end_nanos) AS origin,
                                CASE WHEN count(*) <= ? THEN 1 ELSE (max(end_nanos) - min(end_nanos)) / ? + 1 END AS nanos
                            FROM frame
                        )
                        SELECT min(start_nanos), max(end_nanos), sum(seconds),
                            sum(traffic_gbps * seconds) / nullif(sum(seconds) FILTER (WHERE traffic_gbps IS NOT NULL), 0),
                            max(traffic_gbps),
                            sum(lost_gbps * seconds) / nullif(sum(seconds) FILTER (WHERE lost_gbps IS NOT NULL), 0),
                            max(lost_gbps),
                            coalesce(bool_and(wait_at_adapters) FILTER (WHERE lost_gbps IS NOT NULL), false),
                            min(ports_read), max(ports)
                        FROM frame, stretch GROUP BY (end_nanos - origin) / nanos ORDER BY 2""",
                        TotalTable::read,
                        waitBytes.isPresent() ? Integer.valueOf(waitBytes.getAsInt()) : null,
                        fabric.value(),
                        fromNanos,
                        toNanos,
                        most,
                        most));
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
