package weir.cli;

import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weir.cli.settings.Secret;
import weir.store.DatabaseSettings;

/** Where a running Weir keeps its data. */
final class StorageOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = "--data", paramLabel = "DIR", description = "The data folder (default: ~/.local/share/weir).")
    private @Nullable Path data;

    @Option(
            names = "--database",
            paramLabel = "URL",
            description =
                    "A PostgreSQL or TimescaleDB, as jdbc:postgresql://host/name. Its password comes from WEIR_DATABASE_PASSWORD.")
    private @Nullable String database;

    @Option(
            names = "--database-user",
            paramLabel = "NAME",
            defaultValue = "weir",
            description = "The database's user (default: weir).")
    private String databaseUser;

    static Path defaultDataFolder() {
        String home = Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
        String share = Objects.requireNonNullElse(System.getenv("XDG_DATA_HOME"), "");
        return share.isEmpty() ? Path.of(home, ".local", "share", "weir") : Path.of(share, "weir");
    }

    Path dataFolder() {
        return data != null ? data.toAbsolutePath() : defaultDataFolder();
    }

    /** Null for the embedded one. */
    @Nullable
    DatabaseSettings database() {
        if (database == null) {
            return null;
        }
        if (!database.startsWith("jdbc:postgresql:")) {
            throw new ParameterException(
                    command.commandLine(), "--database takes a JDBC address, such as jdbc:postgresql://host:5432/weir");
        }
        return new DatabaseSettings(
                database, databaseUser, Secret.DATABASE_PASSWORD.read(command).orElse(""));
    }
}
