package weir.store;

import com.github.benmanes.caffeine.cache.Cache;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import weir.fabric.counters.ReadTime;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.Message;

/**
 * Writes the blocks of one transaction: their catalog rows first, then a binary {@code COPY}.
 * Every table is written in key order, so that two writers cannot deadlock.
 */
final class BlockWriter {
    /** The signature, no flags and no extension. */
    private static final byte[] COPY_HEADER =
            "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(StandardCharsets.ISO_8859_1);

    private static final byte[] COPY_TRAILER = {-1, -1};
    private static final int FIXED_BYTES = 5 * Long.BYTES + 2 * Integer.BYTES;
    private static final int COLUMNS = 10;
    private static final long MINUTE = Duration.ofMinutes(1).toNanos();
    private static final String UNIQUE_VIOLATION = "23505";

    private final Sql sql;
    private final Catalog catalog;
    private final List<Runnable> cacheUpdates = new ArrayList<>();

    private record Row(Message.Block block, BlockLayout layout, Digest digest) {
        static Row of(Message.Block block) {
            BlockLayout layout = BlockLayout.of(block);
            return new Row(block, layout, layout.digest());
        }

        /** Made when needed, so that the work overlaps with the server's. */
        long[] cells() {
            return BlockLayout.cells(block.readings());
        }
    }

    private interface Adder<V> {
        V add(Row row) throws SQLException;
    }

    BlockWriter(Sql sql, Catalog catalog) {
        this.sql = sql;
        this.catalog = catalog;
    }

    void write(List<Message.Block> blocks) throws SQLException {
        if (blocks.isEmpty()) {
            return;
        }
        List<Row> rows = blocks.stream().map(Row::of).toList();
        Function<Row, Integer> seriesId = resolve(
                rows,
                row -> row.layout.series(),
                BlockLayout.Series.ORDER,
                catalog.seriesIds,
                row -> Catalog.addSeries(sql, row.layout.series()));
        Function<Row, Integer> layoutId = resolve(
                rows,
                Row::digest,
                Comparator.comparing(Digest::hex),
                catalog.layoutIds,
                row -> Catalog.addLayout(sql, seriesId.apply(row), row.layout));
        Function<Row, Catalog.Window> window = row -> Catalog.Window.of(layoutId.apply(row), row.block.slot());
        Function<Row, long[]> baseline = resolve(
                rows,
                window,
                Catalog.Window.ORDER,
                catalog.baselines,
                row -> Catalog.addBaseline(sql, window.apply(row), row.cells()));

        List<Row> ordered = rows.stream()
                .sorted(Comparator.comparingLong((Row row) -> row.block.slot().startNanos())
                        .thenComparing(seriesId))
                .toList();
        Iterable<byte[]> tuples = () -> ordered.stream()
                .map(row -> encode(row, seriesId.apply(row), window.apply(row), baseline.apply(row)))
                .iterator();
        if (!inOneChunk(rows) || !copyStraight(tuples)) {
            copySkippingRepeats(tuples);
        }
    }

    /** Only within one chunk does COPY keep to the order of its rows. Chunks start on whole minutes. */
    private static boolean inOneChunk(List<Row> rows) {
        return rows.stream()
                        .mapToLong(row -> Math.floorDiv(row.block.slot().startNanos(), MINUTE))
                        .distinct()
                        .count()
                == 1;
    }

    /** False, with nothing written, if a row is a repeat. */
    private boolean copyStraight(Iterable<byte[]> tuples) throws SQLException {
        Savepoint before = sql.connection().setSavepoint();
        try {
            copy("weir.block", tuples);
            return true;
        } catch (SQLException e) {
            if (!UNIQUE_VIOLATION.equals(e.getSQLState())) {
                throw e;
            }
            sql.connection().rollback(before);
            return false;
        }
    }

    private void copySkippingRepeats(Iterable<byte[]> tuples) throws SQLException {
        sql.execute("CREATE TEMP TABLE IF NOT EXISTS incoming (LIKE weir.block INCLUDING COMPRESSION) "
                + "ON COMMIT DELETE ROWS");
        copy("pg_temp.incoming", tuples);
        sql.execute("INSERT INTO weir.block SELECT * FROM pg_temp.incoming ORDER BY slot_nanos, series_id "
                + "ON CONFLICT DO NOTHING");
    }

    /** The server stores one tuple while the next is being packed. */
    private void copy(String table, Iterable<byte[]> tuples) throws SQLException {
        CopyIn copy = sql.connection()
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("COPY " + table + " FROM STDIN (FORMAT binary)");
        try {
            copy.writeToCopy(COPY_HEADER, 0, COPY_HEADER.length);
            for (byte[] tuple : tuples) {
                copy.writeToCopy(tuple, 0, tuple.length);
            }
            copy.writeToCopy(COPY_TRAILER, 0, COPY_TRAILER.length);
            copy.endCopy();
        } finally {
            if (copy.isActive()) {
                copy.cancelCopy();
            }
        }
    }

    /** Call once the transaction has committed: only then may others rely on its catalog rows. */
    void committed() {
        cacheUpdates.forEach(Runnable::run);
    }

    /** Finds each row's value in the cache, or else adds it to the database, once for each key and in key order. */
    private <K, V> Function<Row, V> resolve(
            List<Row> rows, Function<Row, K> key, Comparator<K> order, Cache<K, V> cache, Adder<V> adder)
            throws SQLException {
        IdentityHashMap<Row, V> values = new IdentityHashMap<>(rows.size());
        SortedMap<K, List<Row>> missing = new TreeMap<>(order);
        for (Row row : rows) {
            K wanted = key.apply(row);
            V known = cache.getIfPresent(wanted);
            if (known != null) {
                values.put(row, known);
            } else {
                missing.computeIfAbsent(wanted, first -> new ArrayList<>()).add(row);
            }
        }
        for (Map.Entry<K, List<Row>> entry : missing.entrySet()) {
            V value = adder.add(entry.getValue().get(0));
            entry.getValue().forEach(row -> values.put(row, value));
            cacheUpdates.add(() -> cache.put(entry.getKey(), value));
        }
        return row -> Objects.requireNonNull(values.get(row));
    }

    private static byte[] encode(Row row, int seriesId, Catalog.Window window, long[] baseline) {
        ReadTime first = BlockLayout.firstTime(row.block.readings());
        Differences differences = Differences.between(baseline, row.cells(), row.layout.columns());
        byte[] fabric = row.block.fabric().value().getBytes(StandardCharsets.UTF_8);
        ByteBuffer out = ByteBuffer.allocate(Short.BYTES
                + COLUMNS * Integer.BYTES
                + FIXED_BYTES
                + fabric.length
                + differences.widths().length
                + differences.bytes().length);
        out.putShort((short) COLUMNS);
        out.putInt(Long.BYTES).putLong(row.block.slot().startNanos());
        out.putInt(Long.BYTES).putLong(window.startNanos());
        out.putInt(Long.BYTES).putLong(first.wallNanos());
        out.putInt(Long.BYTES).putLong(first.monotonicNanos());
        out.putInt(Long.BYTES).putLong(first.clockEpoch());
        out.putInt(Integer.BYTES).putInt(seriesId);
        out.putInt(Integer.BYTES).putInt(window.layoutId());
        out.putInt(fabric.length).put(fabric);
        out.putInt(differences.widths().length).put(differences.widths());
        out.putInt(differences.bytes().length).put(differences.bytes());
        return out.array();
    }
}
