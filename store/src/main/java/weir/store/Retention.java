package weir.store;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.fabric.FabricId;
import weir.fabric.Nanos;

/**
 * Removes what is too old, and then what does not fit the disk budget. Any number of processes may run it: an advisory
 * lock lets one at a time. Each step commits by itself, so a round that breaks off is finished by later ones. For one
 * thread; every method may throw {@link StoreException}.
 */
public final class Retention {
    private static final Logger LOG = LoggerFactory.getLogger(Retention.class);
    private static final long HOUR = Duration.ofHours(1).toNanos();

    /** Leaves room for what is written until the next round. */
    private static final double FILL = 0.95;

    /** Uploads stop short of that, by Kafka's copy of them and by what their estimates may miss. */
    private static final double UPLOAD_FILL = 0.8;

    /** Recordings may lie above {@link #FILL} by this share, so that a full Weir still takes small ones. */
    private static final double RECORDINGS_RESERVE = 0.04;

    /** No kind of data gives way to the others once it is down to this share of the room. */
    private static final double PROTECTED_SHARE = 0.25;

    /** A query may lock every chunk and its indexes, and a server has some thousand locks. */
    private static final int MOST_CHUNKS = 1000;

    private static final int CHUNKS_ALWAYS_FREE = 24;
    private static final long MEGABYTE = 1L << 20;

    private final Store store;
    private final RetentionPolicy policy;
    private final Consumer<StoredReplay> evict;
    private final RawData raw;
    private final Rollups rollups;
    private final ReplayTable replays;
    private long nextTidyNanos = Long.MIN_VALUE;
    private boolean overBudget;
    private @Nullable AgeClock ageClock;
    private long agedNanos;

    /** @param evict removes a recording's data from the store, and from whoever holds it in memory */
    public Retention(Store store, RetentionPolicy policy, Consumer<StoredReplay> evict) {
        this.store = store;
        this.policy = policy;
        this.evict = evict;
        raw = new RawData(store);
        rollups = new Rollups(store);
        replays = new ReplayTable(store);
    }

    /**
     * One round.
     *
     * @param besideBytes how much of the budget is spent outside the tables
     * @return false if another process is at it
     */
    public boolean enforce(long nowNanos, long besideBytes) {
        if (ageClock == null) {
            ageClock = new AgeClock(nowNanos, System.nanoTime());
        }
        agedNanos = ageClock.read(nowNanos, System.nanoTime());
        return store.query("remove old data", lock -> {
            if (!AdvisoryLock.RETENTION.tryTake(lock)) {
                return false;
            }
            new Round(nowNanos).run(share(FILL) - besideBytes);
            return true;
        });
    }

    /** What is older than this has outlived the hours' limit, as of the last round. */
    public long oldestKeptNanos() {
        return agedNanos - policy.hours().toNanos();
    }

    public DiskUse measure(long besideBytes) {
        long rawBytes = raw.bytes();
        return new DiskUse(policy.budgetBytes(), rawBytes, rawBytes + otherBytes("%"), besideBytes, raw.oldestNanos());
    }

    /** Any thread may ask. What a deleted recording has left empty is free at once. */
    public UploadRoom roomForUploads(long nowNanos, long besideBytes) {
        raw.dropEmptyChunks(nowNanos);
        long used = raw.bytes() + otherBytes("%") + besideBytes;
        long free = share(UPLOAD_FILL) - used;
        long reserve = share(RECORDINGS_RESERVE / 2);
        return new UploadRoom(
                policy.budgetBytes(),
                used,
                free > reserve ? free : Math.max(free, reserve - replays.bytes()),
                store.usesTimescale()
                        ? raw.chunkNanos()
                        : Duration.ofMinutes(Partitions.REPLAY_MINUTES).toNanos(),
                Math.max(CHUNKS_ALWAYS_FREE, MOST_CHUNKS - raw.chunks().size()));
    }

    /** Holds the log to a sixteenth of the budget, up to PostgreSQL's own default. Only for a server that is Weir's. */
    public void limitWriteAheadLog() {
        long megabytes = Math.max(64, Math.min(1024, policy.budgetBytes() / 16 / MEGABYTE));
        store.transact("limit the write-ahead log", sql -> {
            sql.connection().setAutoCommit(true);
            sql.execute("ALTER SYSTEM SET max_wal_size = '" + megabytes + "MB'");
            sql.execute("ALTER SYSTEM SET min_wal_size = '32MB'");
            sql.execute("SELECT pg_reload_conf()");
        });
    }

    private long share(double ofBudget) {
        return (long) (ofBudget * (double) policy.budgetBytes());
    }

    /** Of the tables other than blocks whose names are like this. */
    private long otherBytes(String pattern) {
        return store.one("measure the tables", """
                        SELECT sum(pg_total_relation_size(oid)) FROM pg_class
                        WHERE relnamespace = 'weir'::regnamespace AND relkind = 'r'
                            AND relname NOT LIKE 'block%' AND relname LIKE ?""", row -> row.getLong(1), pattern);
    }

    private final class Round {
        private final long nowNanos;

        /** Raw data from before this time is no longer promised. */
        private long horizonNanos;

        private boolean removed;

        Round(long nowNanos) {
            this.nowNanos = nowNanos;
            horizonNanos = agedNanos - policy.raw().toNanos();
        }

        void run(long roomBytes) {
            raw.fitChunkLength(nowNanos, policy.budgetBytes());
            try {
                expire();
            } finally {
                // The disk must not fill because some old chunk is busy.
                fit(roomBytes);
            }
            raw.dropEmptyChunks(nowNanos);
            if (removed || agedNanos >= nextTidyNanos) {
                store.transact(
                        "remove what nothing needs", sql -> new OrphanedRows(sql).remove(horizonNanos, nowNanos));
                new JobRetention(store).enforce(oldestKeptNanos());
                new AuditTable(store).removeBefore(Nanos.toInstant(oldestKeptNanos()));
                nextTidyNanos = agedNanos + HOUR;
            }
            raw.compressOne(nowNanos - HOUR);
        }

        private void expire() {
            RetentionCutoffs cuts = raw.cuts(nowNanos, rollups::rolledUpTo);
            for (Chunk chunk : raw.closedChunks(nowNanos)) {
                if (chunk.toNanos() <= horizonNanos && raw.holdsAny(chunk, cuts)) {
                    raw.sift(chunk, cuts);
                    removed = true;
                }
            }
            dropBefore(Resolution.MINUTE, agedNanos - policy.minutes().toNanos());
            dropBefore(Resolution.HOUR, oldestKeptNanos());
        }

        private void fit(long roomBytes) {
            while (raw.bytes() + otherBytes("%") > roomBytes) {
                if (Thread.currentThread().isInterrupted()) {
                    return;
                }
                long recorded = replays.bytes();
                if (recorded >= share(RECORDINGS_RESERVE) && removeOneReplay()) {
                    continue;
                }
                if (raw.bytes() + otherBytes("%") - recorded <= roomBytes) {
                    break;
                }
                if (!removeOldestAbove((long) (PROTECTED_SHARE * (double) roomBytes)) && !removeOldestAbove(-1)) {
                    if (!overBudget) {
                        LOG.warn(
                                "Weir is over its disk budget, and only the newest data is left. Raise --disk-budget.");
                    }
                    overBudget = true;
                    return;
                }
            }
            overBudget = false;
        }

        private boolean removeOldestAbove(long bytes) {
            return (raw.bytes() > bytes && (removeOldestChunk() || trimOpenChunk()))
                    || (otherBytes("rollup_minute%") > bytes && dropFirst(Resolution.MINUTE))
                    || (otherBytes("rollup_hour%") > bytes && dropFirst(Resolution.HOUR));
        }

        private boolean removeOldestChunk() {
            return raw.siftFuture(nowNanos) || siftFirst(raw.closedChunks(nowNanos), Long.MAX_VALUE);
        }

        /** A chunk made before the data grew is too long. It loses what chunks of the present length would have closed. */
        private boolean trimOpenChunk() {
            return siftFirst(raw.chunks(), raw.wouldBeClosedBefore(nowNanos));
        }

        private boolean siftFirst(List<Chunk> chunks, long beforeNanos) {
            RetentionCutoffs cuts = raw.cuts(nowNanos, fabric -> beforeNanos);
            Optional<Chunk> first =
                    chunks.stream().filter(chunk -> raw.holdsAny(chunk, cuts)).findFirst();
            first.ifPresent(chunk -> {
                long cutNanos = Math.min(chunk.toNanos(), beforeNanos);
                warnIfNotRolledUp(cutNanos, cuts);
                raw.sift(chunk, cuts);
                horizonNanos = Math.max(horizonNanos, Math.min(cutNanos, nowNanos));
                removed = true;
            });
            return first.isPresent();
        }

        private void warnIfNotRolledUp(long cutNanos, RetentionCutoffs cuts) {
            for (FabricId fabric : cuts.beforeNanos().keySet()) {
                if (rollups.rolledUpTo(fabric) < cutNanos) {
                    LOG.warn(
                            "To keep the disk budget, counters of {} before {} go although rollups still wait for them.",
                            fabric,
                            Nanos.toInstant(cutNanos));
                }
            }
        }

        /** Recordings go before any monitored history: one that is still growing, or else the oldest. */
        private boolean removeOneReplay() {
            Optional<StoredReplay> first = replays.all().stream()
                    .filter(replay -> replay.state() != StoredReplay.ReplayState.REMOVED)
                    .min(Comparator.comparing(
                                    (StoredReplay replay) -> replay.state() != StoredReplay.ReplayState.PLAYING)
                            .thenComparingLong(StoredReplay::loadedNanos));
            first.ifPresent(this::remove);
            return first.isPresent();
        }

        private void remove(StoredReplay replay) {
            List<Chunk> shared = raw.closedChunks(nowNanos).stream()
                    .filter(chunk -> raw.holdsAny(chunk, new RetentionCutoffs(Map.of(replay.fabric(), Long.MAX_VALUE))))
                    .toList();
            evict.accept(replay);
            LOG.warn(
                    "To keep the disk budget, replay {} was removed. It was loaded at {}.",
                    replay.fabric(),
                    Nanos.toInstant(replay.loadedNanos()));
            shared.forEach(chunk -> raw.sift(chunk, RetentionCutoffs.NONE));
        }

        private boolean dropFirst(Resolution resolution) {
            return dropBefore(
                    resolution,
                    Math.min(nowNanos, rollups.firstDropNanos(resolution).orElse(nowNanos)));
        }

        private boolean dropBefore(Resolution resolution, long beforeNanos) {
            boolean dropped = rollups.firstDropNanos(resolution)
                            .filter(first -> first <= beforeNanos)
                            .isPresent()
                    && rollups.dropBefore(resolution, beforeNanos);
            removed |= dropped;
            return dropped;
        }
    }
}
