package weir.store;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Measures, empties and drops chunks, whether TimescaleDB's or native. Nothing here commits.
 *
 * @param timescale the schema of TimescaleDB's functions, or null if the partitions are native
 */
record Chunks(Sql sql, @Nullable String timescale) {
    private static final String CUTS = "unnest(?::text[], ?::bigint[]) AS cut (fabric, before_nanos)";

    static Chunks of(Sql sql, boolean timescale) throws SQLException {
        return new Chunks(
                sql,
                timescale
                        ? sql.one(
                                "SELECT extnamespace::regnamespace FROM pg_extension WHERE extname = 'timescaledb'",
                                row -> row.getString(1))
                        : null);
    }

    /** Oldest first. */
    List<Chunk> list() throws SQLException {
        return timescale == null ? Partitions.list(sql) : hypertableChunks("true");
    }

    /** Of all chunks, with their indexes. */
    long bytes() throws SQLException {
        return sql.one(
                timescale == null
                        ? "SELECT sum(pg_total_relation_size(inhrelid)) FROM pg_inherits WHERE inhparent = 'weir.block'::regclass"
                        : "SELECT " + timescale + ".hypertable_size('weir.block')",
                row -> row.getLong(1));
    }

    /** For the chunks that are made from now on. */
    void setLength(int minutes) throws SQLException {
        boolean changed = !sql.list(
                        "UPDATE weir.retention SET chunk_minutes = ? WHERE chunk_minutes <> ? RETURNING 1",
                        row -> true,
                        minutes,
                        minutes)
                .isEmpty();
        if (changed && timescale != null) {
            sql.execute(
                    "SELECT " + timescale + ".set_chunk_time_interval('weir.block', ?::bigint)",
                    Duration.ofMinutes(minutes).toNanos());
        }
    }

    /** Whether it has a block from before its fabric's cut. */
    boolean holdsAny(Chunk chunk, RetentionCutoffs cuts) throws SQLException {
        return sql.one(
                "SELECT EXISTS (SELECT FROM " + CUTS + " WHERE before_nanos > (SELECT min(slot_nanos) FROM "
                        + rowsOf(chunk) + " AND fabric = cut.fabric))",
                row -> row.getBoolean(1),
                cuts.fabrics(),
                cuts.nanos());
    }

    /**
     * Removes the blocks from before their fabric's cut, and gives the space back at once, as a DELETE would not. The
     * others, which are few or none, are written anew. Only users of this chunk have to wait.
     */
    void sift(Chunk chunk, RetentionCutoffs cuts) throws SQLException {
        sql.execute("LOCK " + chunk.table());
        if (canCompress()) {
            // Some versions silently ignore a statement that names a compressed chunk.
            sql.execute("SELECT " + timescale + ".decompress_chunk(?::regclass, if_compressed => true)", chunk.table());
        }
        sql.execute("CREATE TEMP TABLE spared (LIKE weir.block) ON COMMIT DROP");
        sql.execute(
                "INSERT INTO pg_temp.spared SELECT * FROM " + rowsOf(chunk) + " AND NOT EXISTS (SELECT FROM " + CUTS
                        + " WHERE cut.fabric = block.fabric AND slot_nanos < before_nanos)",
                cuts.fabrics(),
                cuts.nanos());
        sql.execute("TRUNCATE " + chunk.table());
        sql.execute("INSERT INTO weir.block SELECT * FROM pg_temp.spared ORDER BY slot_nanos, series_id");
    }

    boolean isEmpty(Chunk chunk) throws SQLException {
        return sql.one("SELECT NOT EXISTS (SELECT FROM " + rowsOf(chunk) + ")", row -> row.getBoolean(1));
    }

    /** Waits for every reader and writer of blocks, and then looks again. */
    void dropIfEmpty(Chunk chunk) throws SQLException {
        sql.execute("LOCK ONLY weir.block");
        if (!isEmpty(chunk)) {
            return;
        }
        if (timescale == null) {
            sql.execute("DROP TABLE " + chunk.table());
        } else {
            sql.execute(
                    "SELECT " + timescale
                            + ".drop_chunks('weir.block', older_than => ?::bigint, newer_than => ?::bigint)",
                    chunk.toNanos(),
                    chunk.fromNanos());
        }
    }

    /** The Apache edition cannot compress, and before 2.11 a compressed chunk took no late or repeated block. */
    boolean canCompress() throws SQLException {
        return timescale != null && sql.one("""
                        SELECT current_setting('timescaledb.license') = 'timescale'
                            AND string_to_array(substring(extversion FROM '^\\d+\\.\\d+'), '.')::integer[] >= '{2,11}'
                        FROM pg_extension WHERE extname = 'timescaledb'""", row -> row.getBoolean(1));
    }

    /** Compresses the oldest chunk that has ended by then and is not compressed yet. */
    void compressOne(long endedByNanos) throws SQLException {
        List<Chunk> waiting = hypertableChunks("NOT is_compressed AND range_end_integer <= " + endedByNanos);
        if (waiting.isEmpty()) {
            return;
        }
        if (!sql.one("""
                SELECT compression_enabled FROM timescaledb_information.hypertables
                WHERE hypertable_schema = 'weir' AND hypertable_name = 'block'""", row -> row.getBoolean(1))) {
            sql.execute("""
                    ALTER TABLE weir.block SET (timescaledb.compress,
                        timescaledb.compress_segmentby = 'fabric, series_id', timescaledb.compress_orderby = 'slot_nanos')""");
            return; // Commit first: this lock stops the writers.
        }
        sql.execute(
                "SELECT " + timescale + ".compress_chunk(?::regclass, if_not_compressed => true)",
                waiting.get(0).table());
    }

    private static String rowsOf(Chunk chunk) {
        return "weir.block WHERE slot_nanos >= " + chunk.fromNanos() + " AND slot_nanos < " + chunk.toNanos();
    }

    private List<Chunk> hypertableChunks(String condition) throws SQLException {
        return sql.list(
                """
                SELECT format('%I.%I', chunk_schema, chunk_name), range_start_integer, range_end_integer
                FROM timescaledb_information.chunks WHERE hypertable_schema = 'weir' AND hypertable_name = 'block'""" + " AND " + condition + " ORDER BY range_start_integer",
                row -> new Chunk(row.getString(1), row.getLong(2), row.getLong(3)));
    }
}
