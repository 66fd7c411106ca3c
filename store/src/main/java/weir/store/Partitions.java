package weir.store;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.fabric.FabricId;
import weir.fabric.sweep.Message;

/**
 * The partitions of the blocks, for a server without TimescaleDB. A name holds its bounds in minutes since 1970, with
 * {@code m} for minus, so listing them locks none.
 */
final class Partitions {
    private static final long MINUTE = Duration.ofMinutes(1).toNanos();
    private static final Pattern NAME = Pattern.compile("block_(m?\\d+)_(m?\\d+)");

    /** Recordings go whole and may span months, so their partitions are long. */
    static final int REPLAY_MINUTES = 60;

    private Partitions() {}

    /**
     * Creates and commits the partitions that these blocks need, and keeps them from being dropped until the next
     * commit. Call it before the transaction has written.
     */
    static void prepare(Sql sql, List<Message.Block> blocks) throws SQLException {
        Map<Long, FabricId> slots = new HashMap<>();
        blocks.forEach(block -> slots.put(block.slot().startNanos(), block.fabric()));
        while (!slots.isEmpty()) {
            sql.execute("LOCK ONLY weir.block IN ROW EXCLUSIVE MODE");
            List<Chunk> existing = list(sql);
            List<Long> homeless = slots.keySet().stream()
                    .filter(slot -> existing.stream().noneMatch(chunk -> chunk.holds(slot)))
                    .sorted()
                    .toList();
            if (homeless.isEmpty()) {
                return;
            }
            for (long slot : homeless) {
                create(sql, Objects.requireNonNull(slots.get(slot)), slot);
            }
        }
    }

    /** Oldest first. */
    static List<Chunk> list(Sql sql) throws SQLException {
        List<Chunk> chunks = new ArrayList<>();
        sql.stream(
                "SELECT relname FROM pg_inherits JOIN pg_class ON oid = inhrelid WHERE inhparent = 'weir.block'::regclass",
                row -> {
                    Matcher name = NAME.matcher(row.getString(1));
                    if (name.matches()) {
                        chunks.add(new Chunk("weir." + name.group(), nanos(name.group(1)), nanos(name.group(2))));
                    }
                });
        chunks.sort(Comparator.comparingLong(Chunk::fromNanos));
        return chunks;
    }

    /** Makes one of the length now in force, cut short where it meets a neighbour. */
    private static void create(Sql sql, FabricId fabric, long slot) throws SQLException {
        // The lock that attaching needs. It keeps out another creator, but neither readers nor writers.
        sql.execute("LOCK ONLY weir.block IN SHARE UPDATE EXCLUSIVE MODE");
        List<Chunk> neighbours = list(sql);
        if (neighbours.stream().noneMatch(chunk -> chunk.holds(slot))) {
            long length = MINUTE
                    * sql.one(
                            "SELECT coalesce((SELECT ? FROM weir.replay WHERE fabric = ?), chunk_minutes) FROM weir.retention",
                            row -> row.getInt(1),
                            REPLAY_MINUTES,
                            fabric.value());
            long from = slot - Math.floorMod(slot, length);
            long to = from + length;
            for (Chunk neighbour : neighbours) {
                if (neighbour.fromNanos() > slot) {
                    to = Math.min(to, neighbour.fromNanos());
                } else {
                    from = Math.max(from, neighbour.toNanos());
                }
            }
            String table = ("weir.block_" + from / MINUTE + "_" + to / MINUTE).replace('-', 'm');
            sql.execute("CREATE TABLE " + table + " (LIKE weir.block INCLUDING COMPRESSION)");
            sql.execute("ALTER TABLE weir.block ATTACH PARTITION " + table + " FOR VALUES FROM (" + from + ") TO (" + to
                    + ")");
        }
        sql.connection().commit();
    }

    private static long nanos(String minutes) {
        return MINUTE * Long.parseLong(minutes.replace('m', '-'));
    }
}
