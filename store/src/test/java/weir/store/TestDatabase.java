package weir.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Stream;
import weir.fabric.FabricId;
import weir.fabric.counters.Counter;
import weir.fabric.sweep.Message;
import weir.store.embedded.Account;
import weir.store.embedded.EmbeddedPostgres;
import weir.store.embedded.Installation;

/** Real databases for any module's tests. Each kind's server starts on first use and stops with the JVM. */
@SuppressWarnings("ImmutableEnumChecker")
public enum TestDatabase {
    /** The machine's PostgreSQL. */
    PLAIN,
    /** What {@code scripts/install-timescaledb} installs. */
    TIMESCALE;

    private EmbeddedPostgres shared;
    private int databases;

    /** A server of the test's own, to stop and start at will. */
    public EmbeddedPostgres start(Path folder) {
        Map<String, String> environment = this == PLAIN
                ? System.getenv()
                : Map.of(Installation.SETTING, timescaleBin().toString());
        return EmbeddedPostgres.start(folder, environment, List.of(Account.values()));
    }

    /** A new, empty database on the shared server. */
    public synchronized DatabaseSettings create() {
        if (shared == null) {
            shared = startShared();
        }
        DatabaseSettings server = shared.settings();
        String name = "test" + ++databases;
        execute(server, "CREATE DATABASE " + name);
        if (this == PLAIN) {
            // The machine's own server may have TimescaleDB too.
            execute(server, "ALTER DATABASE " + name + " SET timescaledb.disable_load = on");
        }
        return new DatabaseSettings(server.jdbcUrl().replaceFirst("[^/]+$", name), server.user(), server.password());
    }

    /** Runs a statement, and returns its rows with {@code |} between the columns. */
    public static List<String> execute(DatabaseSettings database, String sql) {
        try (Connection connection =
                        DriverManager.getConnection(database.jdbcUrl(), database.user(), database.password());
                Statement statement = connection.createStatement()) {
            List<String> rows = new ArrayList<>();
            if (statement.execute(sql)) {
                var result = statement.getResultSet();
                while (result.next()) {
                    StringJoiner row = new StringJoiner("|");
                    for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                        row.add(result.getString(column));
                    }
                    rows.add(row.toString());
                }
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(sql, e);
        }
    }

    /** Every block of a fabric, whether or not its sweep has ended. */
    public static void blocks(Store store, FabricId fabric, Consumer<Message.Block> consumer) {
        List<Long> slots = store.list(
                "list the slots",
                "SELECT DISTINCT slot_nanos FROM weir.block WHERE fabric = ?",
                row -> row.getLong(1),
                fabric.value());
        store.blocks(
                fabric, slots.stream().mapToLong(Long::longValue).toArray(), EnumSet.allOf(Counter.class), consumer);
    }

    /** The value of {@code WEIR_POSTGRES_BIN} with which a Weir process embeds TimescaleDB. */
    public static Path timescaleBin() {
        String cache = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
        Path bin = Path.of(cache.isEmpty() ? System.getenv("HOME") + "/.cache" : cache, "weir/timescaledb/bin");
        if (!Files.isExecutable(bin.resolve("postgres"))) {
            throw new IllegalStateException("TimescaleDB is not in " + bin + ". Run scripts/install-timescaledb");
        }
        return bin;
    }

    private EmbeddedPostgres startShared() {
        try {
            Path folder = Files.createTempDirectory("weir-database");
            EmbeddedPostgres server = start(folder);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                server.close();
                try (Stream<Path> tree = Files.walk(folder)) {
                    tree.sorted(Comparator.reverseOrder())
                            .forEach(file -> file.toFile().delete());
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }));
            return server;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
