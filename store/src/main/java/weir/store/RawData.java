package weir.store;

import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;
import weir.fabric.FabricId;
import weir.fabric.sweep.Slot;

/** What retention asks of the blocks and does to them, each step in a transaction of its own. */
record RawData(Store store) {
    private static final long MINUTE = Duration.ofMinutes(1).toNanos();
    private static final List<Integer> CHUNK_MINUTES = List.of(60, 30, 15, 10, 5, 2, 1);
    private static final int CHUNKS_IN_BUDGET = 16;
    static final int BYTES_A_PORT = 35;
    static final int BYTES_A_BLOCK = 200;
    private static final String LOCK_NOT_AVAILABLE = "55P03";

    private interface Step<T> {
        T run(Chunks chunks) throws SQLException;
    }

    long bytes() {
        return step("measure raw counters", Chunks::bytes);
    }

    /** Of any monitored fabric. */
    OptionalLong oldestNanos() {
        return store.list("find the oldest counters", """
                        SELECT first FROM weir.fabric,
                            LATERAL (SELECT min(slot_nanos) AS first FROM weir.block WHERE fabric = id) oldest
                        WHERE first IS NOT NULL AND id NOT IN (SELECT fabric FROM weir.replay)""", row -> row.getLong(1)).stream()
                .mapToLong(Long::longValue)
                .min();
    }

    /** Spares every replay, and of each monitored fabric its last two slots up to now, which make its last frame. */
    RetentionCutoffs cuts(long nowNanos, ToLongFunction<FabricId> atLatest) {
        Map<FabricId, Long> cuts = new HashMap<>();
        store.transact(
                "find the newest counters",
                sql -> sql.stream(
                        """
                SELECT id, spared FROM weir.fabric, LATERAL (
                    SELECT max(slot_nanos) AS spared FROM weir.block WHERE fabric = id
                        AND slot_nanos < (SELECT max(slot_nanos) FROM weir.block WHERE fabric = id AND slot_nanos <= ?)) newest
                WHERE spared IS NOT NULL AND id NOT IN (SELECT fabric FROM weir.replay)""",
                        row -> cuts.put(new FabricId(row.getString(1)), row.getLong(2)),
                        nowNanos + Slot.MAX_AHEAD_NANOS));
        cuts.replaceAll((fabric, spared) -> Math.min(spared, atLatest.applyAsLong(fabric)));
        return new RetentionCutoffs(cuts);
    }

    /** Removes one chunk's worth of what a wrong clock has dated in the future, and returns whether there was any. */
    boolean siftFuture(long nowNanos) {
        Map<FabricId, Long> monitored = new HashMap<>();
        store.fabrics().forEach(fabric -> monitored.put(fabric, Long.MAX_VALUE));
        new ReplayTable(store).all().forEach(replay -> monitored.remove(replay.fabric()));
        RetentionCutoffs all = new RetentionCutoffs(monitored);
        Optional<Chunk> first = chunks().stream()
                .filter(chunk -> chunk.fromNanos() > nowNanos + Slot.MAX_AHEAD_NANOS && holdsAny(chunk, all))
                .findFirst();
        first.ifPresent(chunk -> sift(chunk, all));
        return first.isPresent();
    }

    /** Oldest first. */
    List<Chunk> chunks() {
        return step("list the chunks", Chunks::list);
    }

    long chunkNanos() {
        return MINUTE
                * store.one(
                        "read the length of chunks", "SELECT chunk_minutes FROM weir.retention", row -> row.getInt(1));
    }

    /** Where the closed chunks would end if all had the length now in force. */
    long wouldBeClosedBefore(long nowNanos) {
        long length = chunkNanos();
        return Math.floorDiv(nowNanos - MINUTE, length) * length;
    }

    /** All but those within a minute of now, oldest first. */
    List<Chunk> closedChunks(long nowNanos) {
        return chunks().stream()
                .filter(chunk -> chunk.toNanos() <= nowNanos - MINUTE || chunk.fromNanos() > nowNanos + MINUTE)
                .toList();
    }

    boolean holdsAny(Chunk chunk, RetentionCutoffs cuts) {
        return step("look into a chunk", chunks -> chunks.holdsAny(chunk, cuts));
    }

    void sift(Chunk chunk, RetentionCutoffs cuts) {
        step("remove old counters", chunks -> {
            chunks.sql().execute("SET LOCAL lock_timeout = '10s'");
            chunks.sift(chunk, cuts);
            return true;
        });
    }

    /** Writers queue behind a drop that waits for a reader, so it soon gives up. An empty chunk costs little. */
    void dropEmptyChunks(long nowNanos) {
        List<Chunk> closed = closedChunks(nowNanos);
        step("drop empty chunks", chunks -> {
            try {
                for (Chunk chunk : closed) {
                    chunks.sql().execute("SET LOCAL lock_timeout = '300ms'");
                    if (chunks.isEmpty(chunk)) {
                        chunks.dropIfEmpty(chunk);
                    }
                    chunks.sql().connection().commit();
                }
            } catch (SQLException e) {
                if (!LOCK_NOT_AVAILABLE.equals(e.getSQLState())) {
                    throw e;
                }
                chunks.sql().connection().rollback();
            }
            return true;
        });
    }

    /** Makes new chunks as long as they can be while each stays a small part of the budget, at the present rate. */
    void fitChunkLength(long nowNanos, long budgetBytes) {
        step("set the length of chunks", chunks -> {
            double bytesAMinute = chunks.sql()
                    .one(
                            """
                            SELECT sum(rate) FROM (
                                SELECT max((?::float8 * ports + ?::float8 * blocks) * 60e9 / slot_length_nanos) AS rate
                                FROM weir.fabric JOIN weir.sweep_end ON sweep_end.fabric = id
                                WHERE slot_nanos BETWEEN ? AND ? AND id NOT IN (SELECT fabric FROM weir.replay)
                                GROUP BY id, collector) collectors""",
                            row -> row.getDouble(1),
                            BYTES_A_PORT,
                            BYTES_A_BLOCK,
                            nowNanos - 5 * MINUTE,
                            nowNanos + MINUTE);
            if (bytesAMinute > 0) {
                chunks.setLength(CHUNK_MINUTES.stream()
                        .filter(minutes -> minutes * bytesAMinute * CHUNKS_IN_BUDGET <= (double) budgetBytes)
                        .findFirst()
                        .orElse(1));
            }
            return true;
        });
    }

    void compressOne(long endedByNanos) {
        step("compress old counters", chunks -> {
            if (chunks.canCompress()) {
                chunks.sql().execute("SET LOCAL lock_timeout = '1s'");
                chunks.compressOne(endedByNanos);
            }
            return true;
        });
    }

    private <T> T step(String action, Step<T> step) {
        return store.query(action, sql -> {
            T result = step.run(Chunks.of(sql, store.usesTimescale()));
            sql.connection().commit();
            return result;
        });
    }
}
