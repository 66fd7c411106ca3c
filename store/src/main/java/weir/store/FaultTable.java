package weir.store;

import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weir.analytics.health.Fault;
import weir.analytics.health.FaultSpan;
import weir.fabric.FabricId;

/** The faults that were found while fabrics were watched. Every method may throw {@link StoreException}. */
public record FaultTable(Store store) {
    /**
     * One unbroken run of watching a fabric.
     *
     * @param rules names the settings by which its faults were found
     */
    public record Watch(FabricId fabric, String rules, long startNanos) {}

    /** @param endNanos the last sweep that was watched */
    public record Watched(Watch watch, long endNanos, Collection<FaultSpan> spans) {}

    /** The first and the last of some slots. */
    public record Slots(long firstNanos, long lastNanos) {}

    /** Extends the watch, and adds or updates its spans. */
    public void write(Watched watched) {
        store.transact("store faults", sql -> {
            write(sql, watched);
            sql.connection().commit();
        });
    }

    /** In place of all that is stored of the fabric's faults. */
    public void replace(Watched watched) {
        store.transact("store faults", sql -> {
            sql.execute(
                    "DELETE FROM weir.fault_watch WHERE fabric = ?",
                    watched.watch().fabric().value());
            write(sql, watched);
            sql.connection().commit();
        });
    }

    /** The spans that these rules found, cut to a period. */
    public List<FaultSpan> during(FabricId fabric, String rules, long fromNanos, long toNanos) {
        return store.list(
                "read faults",
                """
                        SELECT worst, fault.start_nanos, least(fault.end_nanos, watch.end_nanos)
                        FROM weir.fault_watch AS watch JOIN weir.fault ON watch_id = watch.id
                        WHERE fabric = ? AND rules = ? AND fault.start_nanos <= ?
                            AND fault.end_nanos >= ? AND watch.end_nanos >= ?
                        ORDER BY fault.start_nanos, kind, guid, port""",
                row -> new FaultSpan(StoredJson.read(row.getString(1), Fault.class), row.getLong(2), row.getLong(3))
                        .within(fromNanos, toNanos),
                fabric.value(),
                rules,
                toNanos,
                fromNanos,
                fromNanos);
    }

    /** The watch that saw the last watched sweep at or before a time, with the faults of that sweep. */
    public Optional<Watched> lastBefore(FabricId fabric, long nanos) {
        return store
                .list(
                        "read faults",
                        """
                                SELECT rules, start_nanos, least(end_nanos, ?) AS last FROM weir.fault_watch
                                WHERE fabric = ? AND start_nanos <= ? ORDER BY last DESC, id DESC LIMIT 1""",
                        row -> Map.entry(new Watch(fabric, row.getString(1), row.getLong(2)), row.getLong(3)),
                        nanos,
                        fabric.value(),
                        nanos)
                .stream()
                .map(last -> new Watched(
                        last.getKey(),
                        last.getValue(),
                        during(fabric, last.getKey().rules(), last.getValue(), last.getValue())))
                .findFirst();
    }

    /** The stored sweeps of a period that nobody watched by these rules. */
    public Optional<Slots> unwatched(FabricId fabric, String rules, long fromNanos, long toNanos) {
        return store.first(
                "read faults",
                """
                                SELECT min(slot_nanos), max(slot_nanos) FROM weir.sweep_end AS sweep
                                WHERE fabric = ? AND slot_nanos BETWEEN ? AND ? AND NOT EXISTS (
                                    SELECT FROM weir.fault_watch WHERE fabric = sweep.fabric AND rules = ?
                                        AND slot_nanos BETWEEN start_nanos AND end_nanos)
                                HAVING count(*) > 0""",
                row -> new Slots(row.getLong(1), row.getLong(2)),
                fabric.value(),
                fromNanos,
                toNanos,
                rules);
    }

    private static void write(Sql sql, Watched watched) throws SQLException {
        Watch watch = watched.watch();
        long id = sql.one(
                """
                INSERT INTO weir.fault_watch (fabric, rules, start_nanos, end_nanos) VALUES (?, ?, ?, ?)
                ON CONFLICT (fabric, rules, start_nanos)
                DO UPDATE SET end_nanos = greatest(fault_watch.end_nanos, excluded.end_nanos) RETURNING id""",
                row -> row.getLong(1),
                watch.fabric().value(),
                watch.rules(),
                watch.startNanos(),
                watched.endNanos());
        sql.executeEach(
                """
                INSERT INTO weir.fault VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (watch_id, kind, guid, port, start_nanos)
                DO UPDATE SET end_nanos = excluded.end_nanos, worst = excluded.worst""",
                watched.spans().stream()
                        .map(span -> List.of(
                                id,
                                span.worst().kind().name(),
                                span.worst().port().guid().value(),
                                span.worst().port().port(),
                                span.startNanos(),
                                span.endNanos(),
                                StoredJson.write(span.worst()))));
    }
}
