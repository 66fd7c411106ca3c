package weir.monitor.serve;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.monitor.StartupException;
import weir.store.DatabaseSettings;
import weir.store.embedded.EmbeddedPostgres;

/** A Weir's database, for a command to work on whether or not that Weir is running. */
public final class OpenDatabase implements AutoCloseable {
    private final DatabaseSettings settings;
    private final @Nullable EmbeddedPostgres started;

    private OpenDatabase(DatabaseSettings settings, @Nullable EmbeddedPostgres started) {
        this.settings = settings;
        this.started = started;
    }

    /**
     * The site's own database if there is one, else the embedded one, which runs until {@link #close} if it was not
     * running. It creates none: a mistyped folder must not pass for an empty Weir.
     */
    public static OpenDatabase of(Path dataFolder, @Nullable DatabaseSettings own) throws IOException {
        if (own != null) {
            return new OpenDatabase(own, null);
        }
        Path folder = dataFolder.resolve("postgres");
        if (!Files.isReadable(folder.resolve("password"))) {
            throw new StartupException(
                    "There is no database in " + dataFolder + " that this account can read. Run this"
                            + " as Weir's account, with the --data, --database or --config of 'weir serve', once that has started.");
        }
        Optional<DatabaseSettings> running = EmbeddedPostgres.running(folder);
        if (running.isPresent()) {
            return new OpenDatabase(running.get(), null);
        }
        String owner = Files.getOwner(folder).getName();
        if (!owner.equals(Files.getOwner(Path.of("/proc/self/task")).getName())) {
            throw new StartupException(
                    "The database in " + dataFolder + " belongs to " + owner + ". Run this as that account.");
        }
        EmbeddedPostgres started = EmbeddedPostgres.start(folder);
        return new OpenDatabase(started.settings(), started);
    }

    public DatabaseSettings settings() {
        return settings;
    }

    @Override
    public void close() {
        if (started != null) {
            started.close();
        }
    }
}
