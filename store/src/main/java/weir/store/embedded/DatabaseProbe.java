package weir.store.embedded;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import weir.store.DatabaseSettings;

/** Finds out whether a database would serve, and changes nothing in it. A failure says what to do. */
public final class DatabaseProbe {
    private static final String QUESTION = """
            SELECT current_setting('server_version_num')::int / 10000,
                   has_database_privilege(current_database(), 'CREATE') OR to_regnamespace('weir') IS NOT NULL,
                   current_setting('timescaledb.license', true) IS NOT NULL
                       OR current_setting('timescaledb.disable_load', true) IS NOT NULL""";

    private DatabaseProbe() {}

    public static String describe(DatabaseSettings settings) throws IOException {
        Properties login = new Properties();
        login.putAll(Map.of("user", settings.user(), "password", settings.password(), "loginTimeout", "10"));
        try (Connection connection = new org.postgresql.Driver().connect(settings.jdbcUrl(), login)) {
            if (connection == null) {
                throw new IOException("--database is not an address such as jdbc:postgresql://host:5432/weir.");
            }
            return describe(connection, settings.user());
        } catch (SQLException e) {
            throw new IOException(
                    "Cannot use the database: " + e.getMessage()
                            + " Check --database, --database-user and WEIR_DATABASE_PASSWORD.",
                    e);
        }
    }

    private static String describe(Connection connection, String user) throws SQLException, IOException {
        try (Statement statement = connection.createStatement();
                ResultSet answer = statement.executeQuery(QUESTION)) {
            answer.next();
            int major = answer.getInt(1);
            if (major < Installation.OLDEST_MAJOR) {
                throw new IOException(
                        "This is PostgreSQL " + major + ". Upgrade it to " + Installation.OLDEST_MAJOR + " or later.");
            }
            if (!answer.getBoolean(2)) {
                throw new IOException(
                        "The user " + user + " may not create Weir's schema. Grant it CREATE on the database.");
            }
            return "PostgreSQL " + major + " answers, " + (answer.getBoolean(3) ? "with" : "without") + " TimescaleDB.";
        }
    }

    /** @param folder where {@link EmbeddedPostgres} has or would have its cluster */
    public static String describeEmbedded(Path folder) throws IOException, InterruptedException {
        Installation found = Installation.choose(Installation.candidates(System.getenv()), folder.resolve("data"));
        return "Weir will run its own, with PostgreSQL " + found.major() + " from " + found.bin() + ".";
    }
}
