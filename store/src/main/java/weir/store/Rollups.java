package weir.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.RolledBlock;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.Provenance;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.Slot;

/**
 * The minutes and hours of every fabric. Any number of processes may use it: an advisory lock lets one at a time make
 * or drop rollups, each in one transaction. Every method may throw {@link StoreException}.
 */
public record Rollups(Store store) {
    /** A minute's first frames start from up to so many earlier sweeps. */
    public static final int LEAD_SWEEPS = 3;

    private static final long LEAST_REACH_NANOS = Duration.ofMinutes(5).toNanos();
    private static final long LONGEST_SLOT_NANOS = Duration.ofDays(1).toNanos();

    /** How long nothing must have been added to a minute or an hour before it is rolled up. */
    public record Patience(Duration minute, Duration hour) {
        public static final Patience NONE = new Patience(Duration.ZERO, Duration.ZERO);
    }

    /** @param packedTopology asked for only if that version is not stored yet */
    public record Made(Rollup rollup, List<RolledBlock> blocks, Supplier<byte[]> packedTopology) {}

    /** How long after a sweep a minute may still start its first frame from it. A longer silence is a gap. */
    public static long reachNanos(Slot slot) {
        return Math.max(LEAST_REACH_NANOS, LEAD_SWEEPS * Math.min(slot.lengthNanos(), LONGEST_SLOT_NANOS));
    }

    /**
     * No rollup waits for the fabric's sweeps before this time. It is {@link Long#MAX_VALUE} if none waits at all, and
     * moves back when a sweep comes late.
     */
    public long rolledUpTo(FabricId fabric) {
        return store.one(
                "read the rollups' progress",
                "SELECT coalesce(min(start_nanos) - ?, ?) FROM weir.rollup_due"
                        + " WHERE fabric = ? AND span_seconds = 60",
                row -> row.getLong(1),
                LEAST_REACH_NANOS,
                Long.MAX_VALUE,
                fabric.value());
    }

    /** Where the oldest partition ends: the earliest time for which {@link #dropBefore} frees any space. */
    public Optional<Long> firstDropNanos(Resolution resolution) {
        return store
                .query("read the rollups' partitions", sql -> new RollupBlocks(sql, resolution).partitions())
                .stream()
                .findFirst()
                .map(start -> start + resolution.partitionNanos());
    }

    /**
     * Drops, for every fabric, the partitions that end at or before a time, and so frees their space at once. Minutes
     * that an hour still waits for stay.
     *
     * @return whether anything was dropped
     */
    public boolean dropBefore(Resolution resolution, long nanos) {
        return store.query("drop old rollups", sql -> {
            AdvisoryLock.ROLLUPS.take(sql);
            // Dropping waits for readers, and new readers would queue behind it.
            sql.execute("SET LOCAL lock_timeout = '5s'");
            long limit = sql.one(
                    "SELECT least(min(start_nanos), ?) FROM weir.rollup_due WHERE span_seconds > ?",
                    row -> row.getLong(1),
                    nanos,
                    resolution.seconds());
            RollupBlocks blocks = new RollupBlocks(sql, resolution);
            List<Long> old = blocks.partitions().stream()
                    .filter(start -> start + resolution.partitionNanos() <= limit)
                    .toList();
            if (old.isEmpty()) {
                return false;
            }
            forgetBefore(sql, resolution, old.get(old.size() - 1) + resolution.partitionNanos());
            for (long start : old) {
                blocks.dropPartition(start);
            }
            sql.execute("""
                    DELETE FROM weir.rollup_layout WHERE NOT EXISTS (SELECT FROM weir.rollup_hour WHERE layout_id = id)
                        AND NOT EXISTS (SELECT FROM weir.rollup_minute WHERE layout_id = id)""");
            sql.connection().commit();
            return true;
        });
    }

    /**
     * Makes the next rollup that is due, in place of any earlier one of that time.
     *
     * @param maker gives none to leave things as they are; if it fails, that rollup steps back so that others go on
     * @return false if none is due, or another process is at it
     */
    public boolean makeNext(Patience patience, Function<Rollup.Key, Optional<Made>> maker) {
        return store.query("make a rollup", sql -> {
            DueRollups queue = new DueRollups(sql);
            boolean locked = AdvisoryLock.ROLLUPS.tryTake(sql);
            Optional<DueRollups.Due> due = locked ? queue.next(patience) : Optional.empty();
            if (due.isEmpty()) {
                return false;
            }
            Optional<Made> made;
            try {
                made = maker.apply(due.get().key());
            } catch (RuntimeException e) {
                queue.postpone(due.get());
                sql.connection().commit();
                throw e;
            }
            if (made.isPresent()) {
                write(sql, made.get());
            }
            queue.strikeOff(due.get());
            sql.connection().commit();
            return true;
        });
    }

    /** Those that hold any frame that ends after the first time and starts before the second, oldest first. */
    public List<Rollup> between(FabricId fabric, Resolution resolution, long fromNanos, long toNanos) {
        return store.list(
                "read rollups",
                """
                        SELECT * FROM weir.rollup WHERE fabric = ? AND span_seconds = ?
                            AND start_nanos > ? AND start_nanos < ? AND last_nanos > ? ORDER BY start_nanos""",
                row -> decode(fabric, resolution, row),
                fabric.value(),
                resolution.seconds(),
                Math.max(fromNanos, Long.MIN_VALUE + resolution.nanos()) - resolution.nanos(),
                toNanos,
                fromNanos);
    }

    /** The oldest that is left. */
    public Optional<Rollup> first(FabricId fabric, Resolution resolution) {
        return store.first(
                "read rollups",
                "SELECT * FROM weir.rollup WHERE fabric = ? AND span_seconds = ?" + " ORDER BY start_nanos LIMIT 1",
                row -> decode(fabric, resolution, row),
                fabric.value(),
                resolution.seconds());
    }

    /** The end of the newest frame that has been rolled up. */
    public Optional<Long> lastNanos(FabricId fabric) {
        return store.list("read rollups", """
                SELECT last_nanos FROM unnest(ARRAY[60, 3600]) AS span, LATERAL (
                    SELECT last_nanos FROM weir.rollup WHERE fabric = ? AND span_seconds = span
                    ORDER BY start_nanos DESC LIMIT 1) AS newest""", row -> row.getLong(1), fabric.value()).stream()
                .max(Long::compare);
    }

    /** The oldest slot whose counters are left. */
    public Optional<Long> firstRawNanos(FabricId fabric) {
        return store.first(
                "read counters",
                "SELECT slot_nanos FROM weir.block WHERE fabric = ? ORDER BY slot_nanos LIMIT 1",
                row -> row.getLong(1),
                fabric.value());
    }

    /**
     * Gives rollups of one fabric and resolution their blocks, one rollup in memory at a time.
     *
     * @param rollups oldest first
     * @param nodes whose blocks are wanted, or null for all
     */
    public void read(List<Rollup> rollups, @Nullable Set<Guid> nodes, BiConsumer<Rollup, List<RolledBlock>> out) {
        if (rollups.isEmpty()) {
            return;
        }
        Rollup.Key first = rollups.get(0).key();
        long last = rollups.get(rollups.size() - 1).key().startNanos();
        Gathering gathering = new Gathering(new ArrayDeque<>(rollups), new ArrayList<>(), out);
        store.transact("read rollups", sql -> {
            RollupBlocks blocks = new RollupBlocks(sql, first.resolution());
            if (nodes == null) {
                blocks.all(first.fabric(), first.startNanos(), last, gathering);
            } else {
                blocks.ofNodes(first.fabric(), nodes, first.startNanos(), last, gathering);
            }
        });
        gathering.closeBefore(Long.MAX_VALUE);
    }

    /** The packed cables that a rollup names. */
    public byte[] topology(FabricId fabric, Digest version) {
        return store.one(
                "read a rollup's cables",
                "SELECT content FROM weir.rollup_topology WHERE fabric = ? AND version = ?",
                row -> row.getBytes(1),
                fabric.value(),
                version.hex());
    }

    private static void write(Sql sql, Made made) throws SQLException {
        Rollup rollup = made.rollup();
        Rollup.Key key = rollup.key();
        String fabric = key.fabric().value();
        String version = rollup.topology().hex();
        if (sql.list("SELECT FROM weir.rollup_topology WHERE fabric = ? AND version = ?", row -> true, fabric, version)
                .isEmpty()) {
            sql.execute(
                    "INSERT INTO weir.rollup_topology VALUES (?, ?, ?)",
                    fabric,
                    version,
                    made.packedTopology().get());
        }
        sql.execute(
                """
                INSERT INTO weir.rollup VALUES (?, ?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT (fabric, span_seconds, start_nanos) DO UPDATE SET first_nanos = excluded.first_nanos,
                    last_nanos = excluded.last_nanos, readings = excluded.readings, provenance = excluded.provenance,
                    topology = excluded.topology""",
                fabric,
                key.resolution().seconds(),
                key.startNanos(),
                rollup.firstNanos(),
                rollup.lastNanos(),
                rollup.readings(),
                rollup.provenance().name(),
                version);
        new RollupBlocks(sql, key.resolution()).replace(key, made.blocks());
        if (key.resolution() == Resolution.MINUTE) {
            new DueRollups(sql).add(key.fabric(), Resolution.HOUR, Resolution.HOUR.startOf(key.endNanos()));
        }
    }

    private static void forgetBefore(Sql sql, Resolution resolution, long nanos) throws SQLException {
        sql.execute("DELETE FROM weir.rollup WHERE span_seconds = ? AND start_nanos < ?", resolution.seconds(), nanos);
        sql.execute(
                "DELETE FROM weir.total_rollup WHERE span_seconds = ? AND end_nanos <= ?"
                        + " AND fabric NOT IN (SELECT fabric FROM weir.replay)",
                resolution.seconds(),
                nanos);
        sql.execute("""
                DELETE FROM weir.rollup_topology AS kept
                WHERE NOT EXISTS (SELECT FROM weir.rollup WHERE fabric = kept.fabric AND topology = kept.version)""");
    }

    private static Rollup decode(FabricId fabric, Resolution resolution, ResultSet row) throws SQLException {
        return new Rollup(
                new Rollup.Key(fabric, resolution, row.getLong("start_nanos")),
                row.getLong("first_nanos"),
                row.getLong("last_nanos"),
                row.getLong("readings"),
                Provenance.valueOf(row.getString("provenance")),
                new Digest(row.getString("topology")));
    }

    /** Merges rollups with the stream of their blocks, both oldest first. */
    private record Gathering(Deque<Rollup> pending, List<RolledBlock> blocks, BiConsumer<Rollup, List<RolledBlock>> out)
            implements RollupBlocks.Handler {
        @Override
        public void handle(long startNanos, RolledBlock block) {
            closeBefore(startNanos);
            if (!pending.isEmpty() && pending.getFirst().key().startNanos() == startNanos) {
                blocks.add(block);
            }
        }

        void closeBefore(long startNanos) {
            while (!pending.isEmpty() && pending.getFirst().key().startNanos() < startNanos) {
                out.accept(pending.removeFirst(), List.copyOf(blocks));
                blocks.clear();
            }
        }
    }
}
