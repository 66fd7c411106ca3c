package weir.store;

import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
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
            "V8__retention.sql");

    private Schema() {}

    static void migrate(DataSource database) {
        try {
            Flyway flyway = Flyway.configure(Schema.class.getClassLoader())
                    .dataSource(database)
                    .schemas("weir")
                    .resourceProvider(new Schema())
                    .javaMigrationClassProvider(List::of)
                    .placeholderReplacement(false)
                    .load();
            for (MigrationInfo migration : flyway.info().all()) {
                MigrationState state = migration.getState();
                if (state == MigrationState.FUTURE_SUCCESS || state == MigrationState.FUTURE_FAILED) {
                    throw new StoreException(
                            "A newer Weir wrote this database (schema version " + migration.getVersion()
                                    + "; this Weir knows up to " + MIGRATIONS.size()
                                    + "). Nothing was changed. Upgrade Weir, or use another database.",
                            false);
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
