package weir.store;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;
import org.flywaydb.core.api.ResourceProvider;
import org.flywaydb.core.api.resource.LoadableResource;
import org.jspecify.annotations.Nullable;

/** Brings the schema {@code weir} up to date. Migrations are listed here, since not every class loader lists folders. */
final class Schema implements ResourceProvider {
    static final List<String> MIGRATIONS = List.of(
            "V1__sweeps.sql",
            "V2__incidents.sql",
            "V3__advice.sql",
            "V4__replays.sql",
            "V5__roles.sql",
            "V6__totals.sql",
            "V7__rollups.sql",
            "V8__retention.sql",
            "V9__access.sql",
            "V10__findings_and_settings.sql",
            "V11__operations.sql");

    private static final Pattern VERSION = Pattern.compile("V(\\d{1,9})__");

    /** As Flyway makes it. A test compares the two. */
    private static final String HISTORY_TABLE = """
            CREATE TABLE weir.flyway_schema_history (
                installed_rank integer       NOT NULL CONSTRAINT flyway_schema_history_pk PRIMARY KEY,
                version        varchar(50),
                description    varchar(200)  NOT NULL,
                type           varchar(20)   NOT NULL,
                script         varchar(1000) NOT NULL,
                checksum       integer,
                installed_by   varchar(100)  NOT NULL,
                installed_on   timestamp     NOT NULL DEFAULT now(),
                execution_time integer       NOT NULL,
                success        boolean       NOT NULL
            );
            CREATE INDEX flyway_schema_history_s_idx ON weir.flyway_schema_history (success)""";

    private Schema() {}

    static void migrate(DataSource database) {
        migrate(database, version(MIGRATIONS));
    }

    static void migrate(DataSource database, int upToVersion) {
        try {
            Flyway flyway = Flyway.configure(Schema.class.getClassLoader())
                    .dataSource(database)
                    .schemas("weir")
                    .target(Integer.toString(upToVersion))
                    .resourceProvider(new Schema())
                    .javaMigrationClassProvider(List::of)
                    .placeholderReplacement(false)
                    .load();
            for (MigrationInfo migration : flyway.info().all()) {
                MigrationState state = migration.getState();
                if (state == MigrationState.FUTURE_SUCCESS || state == MigrationState.FUTURE_FAILED) {
                    throw newer(String.valueOf(migration.getVersion()));
                }
            }
            flyway.migrate();
        } catch (FlywayException e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof SQLException failure) {
                    throw StoreException.of("set up the schema weir", failure);
                }
            }
            throw new StoreException("Cannot set up the schema weir: " + e.getMessage(), false, e);
        }
    }

    /** The version that these scripts lead to. */
    static int version(List<String> scripts) {
        return scripts.stream()
                .map(VERSION::matcher)
                .filter(Matcher::lookingAt)
                .mapToInt(name -> Integer.parseInt(name.group(1)))
                .max()
                .orElse(0);
    }

    static void refuseNewer(List<String> applied) {
        if (!MIGRATIONS.containsAll(applied)) {
            throw newer(Integer.toString(version(applied)));
        }
    }

    /**
     * Makes the schema of these scripts inside the caller's transaction, as Flyway cannot. The history is left empty,
     * for the caller to fill.
     */
    static void build(Sql sql, List<String> scripts) throws SQLException, IOException {
        try (Statement statement = sql.connection().createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute("CREATE SCHEMA weir");
            statement.execute(HISTORY_TABLE);
            for (String name : scripts) {
                try (Reader script = new Script(name).read()) {
                    StringWriter text = new StringWriter();
                    script.transferTo(text);
                    statement.execute(text.toString());
                }
            }
        }
    }

    private static StoreException newer(String version) {
        return new StoreException(
                "A newer Weir wrote this database (schema version " + version + "; this Weir knows up to "
                        + version(MIGRATIONS) + "). Nothing was changed. Upgrade Weir, or use another database.",
                false);
    }

    @Override
    public @Nullable LoadableResource getResource(String name) {
        return MIGRATIONS.contains(name) ? new Script(name) : null;
    }

    @Override
    public Collection<LoadableResource> getResources(String prefix, String[] suffixes) {
        return MIGRATIONS.stream()
                .filter(name ->
                        name.startsWith(prefix) && Arrays.stream(suffixes).anyMatch(name::endsWith))
                .<LoadableResource>map(Script::new)
                .toList();
    }

    private static final class Script extends LoadableResource {
        private final String name;

        Script(String name) {
            this.name = name;
        }

        @Override
        public Reader read() {
            InputStream script = Objects.requireNonNull(Schema.class.getResourceAsStream(name), name);
            return new InputStreamReader(script, StandardCharsets.UTF_8);
        }

        @Override
        public String getAbsolutePath() {
            return name;
        }

        @Override
        public String getAbsolutePathOnDisk() {
            return name;
        }

        @Override
        public String getFilename() {
            return name;
        }

        @Override
        public String getRelativePath() {
            return name;
        }
    }
}
