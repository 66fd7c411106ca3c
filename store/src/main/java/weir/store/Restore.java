package weir.store;

import com.zaxxer.hikari.HikariDataSource;
import java.io.DataInputStream;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import weir.store.BackupContents.Range;
import weir.store.BackupContents.Table;

/**
 * Puts a backup in place of the schema {@code weir}, in one transaction. The schema is built by the backup's own
 * migrations, so it suits this server, with or without TimescaleDB. The later migrations then run as in any upgrade.
 */
public final class Restore {
    /** The tables that have rows before anything is stored. */
    private static final Set<String> SEEDED = Set.of(SchemaCatalog.HISTORY, "deletions", "retention");

    private static final String MARK = "restore ";

    private final Sql sql;
    private final SchemaCatalog inventory;

    private Restore(Sql sql) {
        this.sql = sql;
        inventory = new SchemaCatalog(sql);
    }

    /** @throws BackupRefusedException if a Weir is using the database, or it has data and is not to be replaced */
    public static BackupSummary into(DatabaseSettings database, BackupFile backup, boolean replace) throws IOException {
        try (HikariDataSource pool = Store.connect(database, "weir restore")) {
            long rows;
            try (Connection connection = pool.getConnection()) {
                connection.setAutoCommit(false);
                // Dropping or building a large schema keeps the server silent for long.
                connection.setNetworkTimeout(Runnable::run, 0);
                Restore restore = new Restore(new Sql(connection));
                restore.checkTarget(replace);
                rows = restore.load(backup);
                connection.commit();
            }
            Schema.migrate(pool);
            return backup.contents().summary(rows);
        } catch (SQLException e) {
            throw StoreException.of("restore the database, which stays as it was", e);
        }
    }

    /** What tells this restore from any other, or nothing for a database that was never restored. */
    static String mark(Sql sql) throws SQLException {
        String comment = sql.one(
                "SELECT coalesce(obj_description('weir'::regnamespace, 'pg_namespace'), '')", row -> row.getString(1));
        return comment.matches(MARK + "[\\w-]+") ? comment.substring(MARK.length()) : "";
    }

    private void checkTarget(boolean replace) throws SQLException {
        Schema.refuseNewer(inventory.migrations());
        if (sql.one("""
                SELECT EXISTS (SELECT FROM pg_stat_activity
                               WHERE datname = current_database() AND application_name = ?)""", row -> row.getBoolean(1), Store.APPLICATION)) {
            throw new BackupRefusedException(
                    "A Weir is using this database. Stop every 'weir serve' and 'weir write' first. Nothing was changed.");
        }
        for (String table : inventory.tableNames()) {
            if (!replace
                    && !SEEDED.contains(table)
                    && sql.one(
                            "SELECT EXISTS (SELECT FROM " + SchemaCatalog.qualified(table) + ")",
                            row -> row.getBoolean(1))) {
                throw new BackupRefusedException("This database already holds data, in weir." + table
                        + ". Nothing was changed. Add --replace to put the backup in its place.");
            }
        }
    }

    private long load(BackupFile backup) throws SQLException, IOException {
        BackupContents contents = backup.contents();
        sql.execute("SET LOCAL statement_timeout = 0");
        for (String table : inventory.tableNames()) {
            sql.execute("DROP TABLE " + SchemaCatalog.qualified(table) + " CASCADE");
        }
        sql.execute("DROP SCHEMA IF EXISTS weir CASCADE");
        Schema.build(sql, contents.migrations());
        long rows = 0;
        try (DataInputStream in = backup.openRows()) {
            for (Table table : contents.tables()) {
                makeRoom(table);
                rows += copy(table, in);
                sql.execute("ANALYZE " + table.qualified());
            }
        }
        if (inventory.has("retention") && inventory.isHypertable("block")) {
            int minutes = sql.one("SELECT chunk_minutes FROM weir.retention", row -> row.getInt(1));
            setChunkLength("weir.block", Duration.ofMinutes(minutes).toNanos());
        }
        for (BackupContents.Sequence sequence : contents.sequences()) {
            sql.execute(
                    "SELECT setval(?::regclass, ?)", SchemaCatalog.qualified(sequence.name()), sequence.lastValue());
        }
        sql.execute("COMMENT ON SCHEMA weir IS '" + MARK + UUID.randomUUID() + "'");
        return rows;
    }

    private void makeRoom(Table table) throws SQLException {
        if (!inventory.has(table.name())) {
            throw new SQLException("the backup has a table that none of Weir's migrations makes: " + table.qualified());
        }
        sql.execute("DELETE FROM " + table.qualified());
        if (inventory.isHypertable(table.name())) {
            // Chunks shorter than the backup's could be more than one transaction may lock.
            OptionalLong longest = table.ranges().stream()
                    .mapToLong(range -> range.to() - range.from())
                    .max();
            if (longest.isPresent()) {
                setChunkLength(table.qualified(), longest.getAsLong());
            }
            return;
        }
        for (Range range : table.ranges()) {
            String partition = SchemaCatalog.qualified(range.name());
            sql.execute("CREATE TABLE " + partition + " (LIKE " + table.qualified()
                    + " INCLUDING STORAGE INCLUDING COMPRESSION)");
            sql.execute("ALTER TABLE " + table.qualified() + " ATTACH PARTITION " + partition + " FOR VALUES FROM ("
                    + range.from() + ") TO (" + range.to() + ")");
        }
    }

    private void setChunkLength(String hypertable, long nanos) throws SQLException {
        String timescale = sql.one(
                "SELECT extnamespace::regnamespace FROM pg_extension WHERE extname = 'timescaledb'",
                row -> row.getString(1));
        sql.execute("SELECT " + timescale + ".set_chunk_time_interval(?::regclass, ?::bigint)", hypertable, nanos);
    }

    private long copy(Table table, DataInputStream in) throws SQLException, IOException {
        CopyIn rows = sql.connection()
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("COPY " + table.qualified() + " (" + table.columnList() + ") FROM STDIN (FORMAT binary)");
        try {
            for (byte[] piece = BackupFile.readPiece(in); piece.length > 0; piece = BackupFile.readPiece(in)) {
                rows.writeToCopy(piece, 0, piece.length);
            }
        } catch (IOException e) {
            rows.cancelCopy();
            throw e;
        }
        return rows.endCopy();
    }
}
