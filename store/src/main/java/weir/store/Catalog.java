package weir.store;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.Provenance;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.Slot;

/**
 * The rows that blocks refer to: series, layouts and baselines. They never change, so committed ones are cached. The
 * first writer of each wins, and the others read back what it wrote.
 */
final class Catalog {
    private static final int CACHED_IDS = 100_000;
    private static final long CACHED_BYTES = 64L << 20;
    private static final int ENTRY_BYTES = 200;

    /** The slots that share a baseline. Longer windows need fewer baselines, and wider differences. */
    record Window(int layoutId, long startNanos) {
        static final int SLOTS = 128;
        static final Comparator<Window> ORDER =
                Comparator.comparingInt(Window::layoutId).thenComparingLong(Window::startNanos);

        /** Windows are shifted by the layout, so that a fabric's baselines do not all fall due in one sweep. */
        static Window of(int layoutId, Slot slot) {
            int position = Math.floorMod(Math.floorDiv(slot.startNanos(), slot.lengthNanos()) + layoutId, SLOTS);
            long aligned = slot.startNanos() - Math.floorMod(slot.startNanos(), slot.lengthNanos());
            return new Window(layoutId, aligned - position * slot.lengthNanos());
        }
    }

    final Cache<BlockLayout.Series, Integer> seriesIds;
    final Cache<Digest, Integer> layoutIds;
    final Cache<Window, long[]> baselines = Caffeine.newBuilder()
            .maximumWeight(CACHED_BYTES)
            .weigher((Window window, long[] cells) -> ENTRY_BYTES + Long.BYTES * cells.length)
            .build();
    private final Cache<Integer, BlockLayout> layouts = Caffeine.newBuilder()
            .maximumWeight(CACHED_BYTES)
            .weigher((Integer id, BlockLayout layout) -> ENTRY_BYTES + 2 * Long.BYTES * layout.guids().length)
            .build();
    private final String incarnation;
    private final long baselineRemovals;

    Catalog(String incarnation) {
        this.incarnation = incarnation;
        baselineRemovals = -1;
        seriesIds = Caffeine.newBuilder().maximumSize(CACHED_IDS).build();
        layoutIds = Caffeine.newBuilder().maximumSize(CACHED_IDS).build();
    }

    private Catalog(Catalog ids, long baselineRemovals) {
        this.baselineRemovals = baselineRemovals;
        incarnation = ids.incarnation;
        seriesIds = ids.seriesIds;
        layoutIds = ids.layoutIds;
    }

    /** Keeps retention from removing catalog rows until the transaction ends. Call it before {@link #validFor}. */
    static void lockForWriting(Sql sql) throws SQLException {
        AdvisoryLock.CATALOG.share(sql);
    }

    static void lockForRemoval(Sql sql) throws SQLException {
        AdvisoryLock.CATALOG.take(sql);
    }

    /** This catalog, or an empty one after a restart, failover, restore or deletion, which may have taken rows. */
    Catalog validFor(Sql sql) throws SQLException {
        return sql.one(
                "SELECT pg_postmaster_start_time() || ' ' || pg_relation_filenode('weir.baseline') || ' ' || fabrics"
                        + ", baselines FROM weir.deletions",
                row -> {
                    Catalog ids = row.getString(1).equals(incarnation) ? this : new Catalog(row.getString(1));
                    return ids.baselineRemovals == row.getLong(2) ? ids : new Catalog(ids, row.getLong(2));
                });
    }

    static int addSeries(Sql sql, BlockLayout.Series series) throws SQLException {
        Object[] key = {
            series.fabric().value(), series.collector(), series.anchor().value()
        };
        sql.execute("INSERT INTO weir.series (fabric, collector, anchor) VALUES (?, ?, ?) ON CONFLICT DO NOTHING", key);
        return sql.one(
                "SELECT id FROM weir.series WHERE fabric = ? AND collector = ? AND anchor = ?",
                row -> row.getInt(1),
                key);
    }

    static int addLayout(Sql sql, int seriesId, BlockLayout layout) throws SQLException {
        String digest = layout.digest().hex();
        sql.execute(
                """
                INSERT INTO weir.layout (digest, series_id, source, provenance, slot_length_nanos,
                                         guids, ports, wait_bytes, registers, present)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING""",
                digest,
                seriesId,
                layout.source(),
                layout.provenance().name(),
                layout.slotLengthNanos(),
                layout.guids(),
                layout.ports(),
                layout.waitBytes(),
                layout.registers(),
                layout.present());
        return sql.one("SELECT id FROM weir.layout WHERE digest = ?", row -> row.getInt(1), digest);
    }

    /** Offers cells as a window's baseline, and returns those that are. */
    static long[] addBaseline(Sql sql, Window window, long[] cells) throws SQLException {
        List<Boolean> added = sql.list(
                "INSERT INTO weir.baseline (layout_id, window_nanos, cells) VALUES (?, ?, ?)"
                        + " ON CONFLICT DO NOTHING RETURNING true",
                row -> true,
                window.layoutId(),
                window.startNanos(),
                cells);
        return added.isEmpty() ? readBaseline(sql, window) : cells;
    }

    /** For transactions that only read. */
    long[] baseline(Sql sql, Window window) throws SQLException {
        long[] cells = baselines.getIfPresent(window);
        if (cells == null) {
            cells = readBaseline(sql, window);
            baselines.put(window, cells);
        }
        return cells;
    }

    /** For transactions that only read. */
    BlockLayout layout(Sql sql, int id) throws SQLException {
        BlockLayout layout = layouts.getIfPresent(id);
        if (layout == null) {
            layout = readLayout(sql, id);
            layouts.put(id, layout);
        }
        return layout;
    }

    private static long[] readBaseline(Sql sql, Window window) throws SQLException {
        return sql.one(
                "SELECT cells FROM weir.baseline WHERE layout_id = ? AND window_nanos = ?",
                row -> Sql.longs(row, "cells"),
                window.layoutId(),
                window.startNanos());
    }

    private static BlockLayout readLayout(Sql sql, int id) throws SQLException {
        return sql.one(
                "SELECT * FROM weir.layout JOIN weir.series ON series.id = series_id WHERE layout.id = ?",
                row -> new BlockLayout(
                        new BlockLayout.Series(
                                new FabricId(row.getString("fabric")),
                                row.getString("collector"),
                                new Guid(row.getLong("anchor"))),
                        row.getString("source"),
                        Provenance.valueOf(row.getString("provenance")),
                        row.getLong("slot_length_nanos"),
                        Sql.longs(row, "guids"),
                        Sql.ints(row, "ports"),
                        Sql.ints(row, "wait_bytes"),
                        Sql.ints(row, "registers"),
                        row.getBytes("present")),
                id);
    }
}
