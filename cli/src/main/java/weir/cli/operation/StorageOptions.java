package weir.cli.operation;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import weir.store.DatabaseSettings;

/** Where a running Weir keeps its data. */
final class StorageOptions {
    @Mixin
    private DataOption data;

    @Mixin
    private DatabaseOptions database;

    Path dataFolder() {
        return data.folder();
    }

    /** Null for the embedded one. */
    @Nullable
    DatabaseSettings database() {
        return database.settings().orElse(null);
    }
}
