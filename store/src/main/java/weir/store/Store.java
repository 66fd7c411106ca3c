package weir.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.ds.PGSimpleDataSource;
import weir.fabric.FabricId;
import weir.fabric.PortId;
import weir.fabric.counters.Counter;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.Message;

/**
 * Weir's history, in PostgreSQL with or without TimescaleDB. Safe for many threads, and for many processes on one
 * database. Periods include both ends and go by a slot's start. Every method may throw {@link StoreException}.
 */
public final class Store implements AutoCloseable {
    /** For everything but storing sweeps, which therefore always finds a connection. */
    static final int SHARED_CONNECTIONS = 14;

    private static final int CONNECTIONS = SHARED_CONNECTIONS + 2;

    /** The name by which the server lists a running Weir's sessions. */
    static final String APPLICATION = "weir";

    private static final Duration CONNECTION_WAIT = Duration.ofSeconds(5);

    /** Longer than from one {@link DatabasePulse} to the next. */
    private static final Duration DISK_FULL_FOR = Duration.ofSeconds(15);

    private static final String DISK_FULL = "53100";
    private static final int SILENT_SERVER_SECONDS = 300;

    /** About 146 years. Partition bounds would overflow near the ends of a long. */
    private static final long SLOT_LIMIT_NANOS = 1L << 62;

    private final HikariDataSource pool;
    private final Semaphore shared = new Semaphore(SHARED_CONNECTIONS);
    private final boolean timescale;
    private final String restoreMark;
    private volatile long diskFullUntilNanos = System.nanoTime();
    private volatile Catalog catalog = new Catalog("");

    interface Query<T> {
        T run(Sql sql) throws SQLException;
    }

    interface Work {
        void run(Sql sql) throws SQLException;
    }

    /** The pool would allow a login only its own short wait. A cold JVM on a busy host needs longer for TLS and SCRAM. */
    private static final class PatientLogin extends PGSimpleDataSource {
        private static final long serialVersionUID = 1;
        private static final int LEAST_SECONDS = 30;

        @Override
        public void setLoginTimeout(int seconds) {
            super.setLoginTimeout(Math.max(seconds, LEAST_SECONDS));
        }
    }

    private Store(HikariDataSource pool) {
        this.pool = pool;
        Schema.migrate(pool);
        restoreMark = query("read the schema", Restore::mark);
        timescale = query(
                "read the schema",
                sql -> sql.one(
                        "SELECT relkind <> 'p' FROM pg_class WHERE oid = 'weir.block'::regclass",
                        row -> row.getBoolean(1)));
    }

    /** Connects and migrates. A database that a newer Weir wrote is refused untouched. */
    public static Store open(DatabaseSettings settings) {
        HikariDataSource pool = connect(settings, APPLICATION);
        try {
            return new Store(pool);
        } catch (RuntimeException e) {
            pool.close();
            throw e;
        }
    }

    /** Differs after each restore, and is empty before the first. What was written earlier may be gone. */
    public String restoreMark() {
        return restoreMark;
    }

    /** Whether blocks are in a hypertable. That is settled when the schema is created. */
    public boolean usesTimescale() {
        return timescale;
    }

    /**
     * Stores all the messages or none. Repeats change nothing, whatever their order and whoever writes them. A NUL in
     * text is stored as U+FFFD.
     */
    public void write(List<Message> messages) {
        List<Message.Block> blocks = only(Message.Block.class, messages);
        blocks.forEach(Store::checkSlot);
        connected("store sweeps", sql -> {
            if (!timescale) {
                Partitions.prepare(sql, blocks);
            }
            Catalog.lockForWriting(sql);
            sql.executeEach(
                    "INSERT INTO weir.fabric (id) VALUES (?) ON CONFLICT DO NOTHING",
                    messages.stream().map(Message::fabric).distinct().sorted().map(id -> List.of(id.value())));
            BlockWriter writer = new BlockWriter(sql, catalog(sql));
            writer.write(blocks);
            new SweepEnds(sql).write(only(Message.SweepEnd.class, messages));
            new DueRollups(sql).note(blocks, only(Message.SweepEnd.class, messages));
            new DocumentTable(sql).write(only(Message.Piece.class, messages), only(Message.Manifest.class, messages));
            JobPeriods.note(sql, blocks, only(Message.SweepEnd.class, messages));
            sql.connection().commit();
            writer.committed();
            return true;
        });
    }

    /** Every fabric of which a message is stored, in order. */
    public List<FabricId> fabrics() {
        return query(
                "list the fabrics",
                sql -> sql.list(
                        "SELECT id FROM weir.fabric ORDER BY id COLLATE \"C\"", row -> new FabricId(row.getString(1))));
    }

    /** Removes a fabric with all that is stored of it. */
    public void delete(FabricId fabric) {
        transact("delete a fabric", sql -> new FabricRows(sql).delete(fabric.value()));
    }

    /** A version of a document, once its manifest and all its pieces are stored and have that digest. */
    public Optional<byte[]> document(FabricId fabric, Digest version) {
        return query("read a document", sql -> new DocumentTable(sql).read(fabric, version));
    }

    /** Oldest first. */
    public List<Message.SweepEnd> sweepEnds(FabricId fabric, long fromNanos, long toNanos) {
        return query("read sweeps", sql -> new SweepEnds(sql).between(fabric, fromNanos, toNanos));
    }

    /** Every collector's end of the newest so many slots, oldest first. */
    public List<Message.SweepEnd> latestSweepEnds(FabricId fabric, long atOrBeforeNanos, int slots) {
        return query("read sweeps", sql -> new SweepEnds(sql).latest(fabric, atOrBeforeNanos, slots));
    }

    /** The newest so many slots. */
    public SlotSample latestSlots(FabricId fabric, long atOrBeforeNanos, int slots) {
        return SlotSample.of(
                query("read sweeps", sql -> new SweepEnds(sql).latestSlots(fabric, atOrBeforeNanos, slots)));
    }

    /** The first slot in each step of a period. */
    public SlotSample firstSlots(FabricId fabric, long fromNanos, long toNanos, long stepNanos) {
        return SlotSample.of(
                query("read sweeps", sql -> new SweepEnds(sql).firstOfEachStep(fabric, fromNanos, toNanos, stepNanos)));
    }

    /** The start of the oldest stored slot. */
    public Optional<Long> firstSlotNanos(FabricId fabric) {
        return query("read sweeps", sql -> new SweepEnds(sql).first(fabric));
    }

    /**
     * The slots from the last one at or before the period's start, thinned to at most {@code maxSlots} that hold about
     * {@code maxPorts} port readings at most. The first and the last are always among them.
     */
    public SlotSample slots(FabricId fabric, long fromNanos, long toNanos, int maxSlots, long maxPorts) {
        if (maxSlots < 2) {
            throw new IllegalArgumentException("a period's two ends need 2 slots, not " + maxSlots);
        }
        return query("read sweeps", sql -> new SweepEnds(sql).sample(fabric, fromNanos, toNanos, maxSlots, maxPorts));
    }

    /** Every collector's end of these slots, oldest first. */
    public List<Message.SweepEnd> sweepEnds(FabricId fabric, long[] slots) {
        return query("read sweeps", sql -> new SweepEnds(sql).at(fabric, slots));
    }

    /** Streams the blocks of these slots in slot order, cut down to these counters. */
    public void blocks(FabricId fabric, long[] slots, Set<Counter> counters, Consumer<Message.Block> consumer) {
        transact("read counters", sql -> new BlockReader(sql, catalog(sql), counters).all(fabric, slots, consumer));
    }

    /** The same for the blocks that hold any of the ports, under whichever anchor, cut down to those ports. */
    public void blocks(FabricId fabric, Set<PortId> ports, long[] slots, Consumer<Message.Block> consumer) {
        transact("read counters", sql -> new BlockReader(sql, catalog(sql)).ofPorts(fabric, ports, slots, consumer));
    }

    @Override
    public void close() {
        pool.close();
    }

    static HikariDataSource connect(DatabaseSettings settings, String application) {
        if (Driver.parseURL(settings.jdbcUrl(), null) == null) {
            throw new StoreException(
                    "The database address must look like jdbc:postgresql://host:5432/name, but it is: " + settings,
                    false);
        }
        PGSimpleDataSource server = new PatientLogin();
        server.setUrl(settings.jdbcUrl());
        server.setUser(settings.user());
        server.setPassword(settings.password());
        server.setApplicationName(application);
        server.setTcpKeepAlive(true);
        if (server.getSocketTimeout() == 0) {
            server.setSocketTimeout(SILENT_SERVER_SECONDS);
        }
        HikariConfig config = new HikariConfig();
        config.setPoolName("weir-store");
        config.setDataSource(server);
        config.setMaximumPoolSize(CONNECTIONS);
        config.setMinimumIdle(1);
        config.setConnectionTimeout(CONNECTION_WAIT.toMillis());
        // Writers read back what another has just committed, whatever the server's default.
        config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        try {
            return new HikariDataSource(config);
        } catch (HikariPool.PoolInitializationException e) {
            throw StoreException.of(
                    "connect to the database as " + settings,
                    e.getCause() instanceof SQLException cause ? cause : new SQLException(e.getMessage(), e));
        }
    }

    private static void checkSlot(Message.Block block) {
        long start = block.slot().startNanos();
        if (start > SLOT_LIMIT_NANOS || start < -SLOT_LIMIT_NANOS) {
            throw new StoreException(
                    "Cannot store a sweep dated " + Instant.EPOCH.plusNanos(start) + ": check the clock of collector "
                            + block.origin().collector(),
                    false);
        }
    }

    private static <T extends Message> List<T> only(Class<T> kind, List<Message> messages) {
        return messages.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    private Catalog catalog(Sql sql) throws SQLException {
        Catalog valid = catalog.validFor(sql);
        catalog = valid;
        return valid;
    }

    void transact(String action, Work work) {
        query(action, sql -> {
            work.run(sql);
            return true;
        });
    }

    /** Runs one statement, and commits it. So do the three below. */
    <T> List<T> list(String action, String statement, Sql.RowReader<T> reader, @Nullable Object... parameters) {
        return query(action, sql -> {
            List<T> rows = sql.list(statement, reader, parameters);
            sql.connection().commit();
            return rows;
        });
    }

    <T> Optional<T> first(String action, String statement, Sql.RowReader<T> reader, @Nullable Object... parameters) {
        return list(action, statement, reader, parameters).stream().findFirst();
    }

    <T> T one(String action, String statement, Sql.RowReader<T> reader, @Nullable Object... parameters) {
        return first(action, statement, reader, parameters).orElseThrow();
    }

    void change(String action, String statement, @Nullable Object... parameters) {
        transact(action, sql -> {
            sql.execute(statement, parameters);
            sql.connection().commit();
        });
    }

    <T> T query(String action, Query<T> query) {
        try {
            if (!shared.tryAcquire() && !shared.tryAcquire(CONNECTION_WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
                throw new StoreException("Cannot " + action + ": the database is busy or away", true);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StoreException("Cannot " + action + ": interrupted", true, e);
        }
        try {
            return connected(action, query);
        } finally {
            shared.release();
        }
    }

    /** The pool rolls back what has not been committed. */
    <T> T connected(String action, Query<T> query) {
        try (Connection connection = pool.getConnection()) {
            connection.setAutoCommit(false);
            return query.run(new Sql(connection));
        } catch (SQLException e) {
            if (DISK_FULL.equals(e.getSQLState())) {
                noteFullDisk();
            }
            StoreException failure = StoreException.of(action, e);
            // A server that has stopped for want of room can only refuse connections.
            throw failure.isTransient() && isDiskFull() ? StoreException.diskFull(action, failure) : failure;
        }
    }

    void noteFullDisk() {
        diskFullUntilNanos = System.nanoTime() + DISK_FULL_FOR.toNanos();
    }

    boolean isDiskFull() {
        return System.nanoTime() - diskFullUntilNanos < 0;
    }
}
