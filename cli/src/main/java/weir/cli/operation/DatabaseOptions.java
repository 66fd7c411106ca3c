package weir.cli.operation;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weir.cli.settings.Secret;
import weir.store.DatabaseSettings;

/** A database elsewhere. */
final class DatabaseOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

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

    Optional<DatabaseSettings> settings() {
        if (database == null) {
            return Optional.empty();
        }
        if (!database.startsWith("jdbc:postgresql:")) {
            throw new ParameterException(
                    command.commandLine(), "--database takes a JDBC address, such as jdbc:postgresql://host:5432/weir");
        }
        // The driver repeats an address in its warnings.
        if (database.matches("(?is)[^?]*@.*|.*[?&;]password=.*")) {
            throw new ParameterException(
                    command.commandLine(),
                    "--database cannot hold a login. Use --database-user and WEIR_DATABASE_PASSWORD");
        }
        return Optional.of(new DatabaseSettings(
                database, databaseUser, Secret.DATABASE_PASSWORD.read(command).orElse("")));
    }
}
