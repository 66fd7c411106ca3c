package weir.store;

import com.zaxxer.hikari.HikariDataSource;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.Collectors;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** Copies the schema {@code weir} as it is at one moment, while writers go on. It changes nothing, and never migrates. */
public final class Backup {
    private Backup() {}

    /** Closes the stream. */
    public static BackupSummary write(DatabaseSettings database, OutputStream file) throws IOException {
        try (HikariDataSource pool = Store.connect(database, "weir backup");
                Connection connection = pool.getConnection()) {
            connection.setAutoCommit(false);
            Sql sql = new Sql(connection);
            BackupContents contents = freeze(sql, database);
            long rows = 0;
            try (DataOutputStream out = BackupFile.create(file, contents)) {
                for (BackupContents.Table table : contents.tables()) {
                    rows += copy(sql, table, out);
                }
            }
            return contents.summary(rows);
        } catch (SQLException e) {
            throw StoreException.of("back up the database", e);
        }
    }

    /** Locks come before the snapshot, which would not show the rows of a partition that was truncated or dropped. */
    private static BackupContents freeze(Sql sql, DatabaseSettings database) throws SQLException {
        SchemaCatalog inventory = new SchemaCatalog(sql);
        if (inventory.migrations().isEmpty()) {
            throw new BackupRefusedException(
                    "There is nothing to back up: Weir has not used the database of " + database + ".");
        }
        String tables =
                inventory.tableNames().stream().map(SchemaCatalog::qualified).collect(Collectors.joining(", "));
        sql.connection().commit();
        sql.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
        sql.execute("SET LOCAL statement_timeout = 0");
        sql.execute("LOCK " + tables + " IN ACCESS SHARE MODE");
        Schema.refuseNewer(inventory.migrations());
        return inventory.contents();
    }

    private static long copy(Sql sql, BackupContents.Table table, DataOutputStream out)
            throws SQLException, IOException {
        CopyOut rows = sql.connection()
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyOut("COPY (SELECT " + table.columnList() + " FROM " + table.qualified()
                        + ") TO STDOUT (FORMAT binary)");
        try {
            for (byte[] piece = rows.readFromCopy(); piece != null; piece = rows.readFromCopy()) {
                BackupFile.writePiece(out, piece);
            }
        } catch (IOException e) {
            // In the middle of a COPY the connection takes no rollback.
            sql.connection().abort(Runnable::run);
            throw e;
        }
        BackupFile.writePiece(out, new byte[0]);
        return rows.getHandledRowCount();
    }
}
