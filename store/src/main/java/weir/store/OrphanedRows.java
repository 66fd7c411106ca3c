package weir.store;

import java.sql.SQLException;
import weir.fabric.sweep.Slot;

/** Removes the rows of monitored fabrics that no block or rollup needs any more. A replay's go when it does. */
record OrphanedRows(Sql sql) {
    /** @param horizonNanos nothing later goes, so that rows may arrive before those that need them */
    void remove(long horizonNanos, long nowNanos) throws SQLException {
        for (String fabric : sql.list(
                "SELECT id FROM weir.fabric WHERE id NOT IN (SELECT fabric FROM weir.replay)",
                row -> row.getString(1))) {
            sweepEnds(fabric, horizonNanos, nowNanos + Slot.MAX_AHEAD_NANOS);
            documents(fabric, horizonNanos);
            SignalTable.removeUnread(sql, fabric, nowNanos);
            summaries(fabric, Math.min(horizonNanos, firstBlockNanos(fabric)));
            sql.connection().commit();
            catalog(fabric);
            sql.connection().commit();
        }
    }

    /** The last slot stays even if its sweep failed, since it tells that the fabric is there. */
    private void sweepEnds(String fabric, long horizonNanos, long latestNanos) throws SQLException {
        sql.execute("""
                DELETE FROM weir.sweep_end AS ended WHERE fabric = ? AND slot_nanos < ?
                    AND slot_nanos < (SELECT max(slot_nanos) FROM weir.sweep_end WHERE fabric = ? AND slot_nanos <= ?)
                    AND NOT EXISTS (
                        SELECT FROM weir.block WHERE fabric = ? AND slot_nanos < ? AND slot_nanos = ended.slot_nanos)""", fabric, horizonNanos, fabric, latestNanos, fabric, horizonNanos);
    }

    /** Versions share pieces. One that no manifest has named yet stays, since its manifest may be on the way. */
    private void documents(String fabric, long horizonNanos) throws SQLException {
        // Collectors repeat a manifest for as long as its version holds, and the newest copy will do.
        sql.execute("""
                DELETE FROM weir.manifest AS earlier WHERE fabric = ? AND since_nanos < ? AND EXISTS (
                    SELECT FROM weir.manifest WHERE fabric = earlier.fabric AND version = earlier.version
                        AND kind = earlier.kind AND since_nanos > earlier.since_nanos AND pieces = earlier.pieces)""", fabric, horizonNanos);
        String[] pieces = sql.list("""
                        WITH gone AS (
                            DELETE FROM weir.manifest WHERE fabric = ? AND since_nanos < ? AND version NOT IN (
                                SELECT unnest(versions) FROM (
                                    SELECT DISTINCT document_versions FROM weir.sweep_end WHERE fabric = ?
                                ) named (versions))
                            RETURNING pieces)
                        SELECT DISTINCT unnest(pieces) FROM gone""", row -> row.getString(1), fabric, horizonNanos, fabric)
                .toArray(String[]::new);
        sql.execute("""
                DELETE FROM weir.piece WHERE fabric = ? AND digest IN (
                    SELECT unnest(?::text[]) EXCEPT SELECT unnest(pieces) FROM weir.manifest WHERE fabric = ?)""", fabric, pieces, fabric);
    }

    /** Faults last as long as the sweeps, totals as the minutes, and what else has ended as any rollup. */
    private void summaries(String fabric, long firstRawNanos) throws SQLException {
        long firstMinute = firstRollupNanos(fabric, Resolution.MINUTE, firstRawNanos);
        long firstOfAll = firstRollupNanos(fabric, Resolution.HOUR, firstMinute);
        sql.execute("DELETE FROM weir.total WHERE fabric = ? AND end_nanos < ?", fabric, firstMinute);
        sql.execute("DELETE FROM weir.silence WHERE fabric = ? AND end_nanos < ?", fabric, firstOfAll);
        // The last watch stays, since the faults that it left open are remembered from it.
        sql.execute("""
                DELETE FROM weir.fault_watch WHERE fabric = ? AND end_nanos < ?
                    AND end_nanos < (SELECT max(end_nanos) FROM weir.fault_watch WHERE fabric = ?)""", fabric, firstRawNanos, fabric);
        sql.execute("""
                DELETE FROM weir.fault USING weir.fault_watch AS watch
                WHERE watch.id = watch_id AND fabric = ? AND fault.end_nanos < ?""", fabric, firstRawNanos);
        // The next incident's number follows from the highest, and no number may come twice.
        sql.execute("""
                DELETE FROM weir.incident WHERE fabric = ? AND settled AND last_seen_nanos < ?
                    AND number < (SELECT max(number) FROM weir.incident WHERE fabric = ?)""", fabric, firstOfAll, fabric);
    }

    /** Every block has a baseline, so a layout without one has no block. Writers wait meanwhile. */
    private void catalog(String fabric) throws SQLException {
        sql.execute("SET LOCAL lock_timeout = '10s'");
        Catalog.lockForRemoval(sql);
        boolean baselines = any("""
                DELETE FROM weir.baseline USING weir.layout JOIN weir.series ON series.id = series_id
                WHERE layout.id = layout_id AND fabric = ? AND window_nanos + ?::numeric * slot_length_nanos <= ?""", fabric, Catalog.Window.SLOTS, firstBlockNanos(fabric));
        if (!baselines) {
            return;
        }
        boolean layouts = any("""
                DELETE FROM weir.layout USING weir.series WHERE series.id = series_id AND fabric = ?
                    AND NOT EXISTS (SELECT FROM weir.baseline WHERE layout_id = layout.id)""", fabric);
        sql.execute(
                "DELETE FROM weir.series WHERE fabric = ? AND NOT EXISTS (SELECT FROM weir.layout WHERE series_id = series.id)",
                fabric);
        sql.execute("UPDATE weir.deletions SET baselines = baselines + 1, fabrics = fabrics + ?", layouts ? 1 : 0);
    }

    private long firstBlockNanos(String fabric) throws SQLException {
        return sql.one(
                "SELECT coalesce(min(slot_nanos), ?) FROM weir.block WHERE fabric = ?",
                row -> row.getLong(1),
                Long.MAX_VALUE,
                fabric);
    }

    private long firstRollupNanos(String fabric, Resolution resolution, long atLatest) throws SQLException {
        return sql.one(
                "SELECT least(min(start_nanos), ?) FROM weir.rollup WHERE fabric = ? AND span_seconds = ?",
                row -> row.getLong(1),
                atLatest,
                fabric,
                resolution.seconds());
    }

    private boolean any(String deletion, Object... parameters) throws SQLException {
        return sql.one(
                "WITH gone AS (" + deletion + " RETURNING 1) SELECT EXISTS (TABLE gone)",
                row -> row.getBoolean(1),
                parameters);
    }
}
