package weir.cli.operation;

import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weir.store.DatabaseSettings;

/** Where a running Weir keeps its data. */
final class StorageOptions {
    @Option(names = "--data", paramLabel = "DIR", description = "The data folder (default: ~/.local/share/weir).")
    private @Nullable Path data;

    @Mixin
    private DatabaseOptions database;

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
        return database.settings().orElse(null);
    }
}
