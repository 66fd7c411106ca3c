package weir.monitor.serve;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import weir.store.Backup;
import weir.store.BackupFile;
import weir.store.BackupSummary;
import weir.store.DatabaseSettings;
import weir.store.Restore;
import weir.store.embedded.EmbeddedPostgres;

/** Backs up and restores a site's database, or the embedded one, which is started for the purpose if need be. */
public final class Backups {
    private Backups() {}

    /** @param site null for the database in the data folder */
    public static BackupSummary save(Path dataFolder, @Nullable DatabaseSettings site, OutputStream file)
            throws IOException {
        if (site == null) {
            DataFolder.checkVersion(dataFolder);
        }
        try (ShutdownStack started = stoppedOnExit()) {
            return Backup.write(started.add(OpenDatabase.of(dataFolder, site)).settings(), file);
        }
    }

    /** Reads the whole file before it opens or creates anything. */
    public static BackupSummary restore(Path dataFolder, @Nullable DatabaseSettings site, Path file, boolean replace)
            throws IOException {
        BackupFile backup = BackupFile.check(file);
        if (site != null) {
            return Restore.into(site, backup, replace);
        }
        try (ShutdownStack started = stoppedOnExit()) {
            DataFolder folder = started.add(DataFolder.claim(dataFolder));
            EmbeddedPostgres embedded = started.add(EmbeddedPostgres.start(folder.resolve("postgres")));
            return Restore.into(embedded.settings(), backup, replace);
        }
    }

    /** Ctrl-C does not reach the embedded database, which would be left running. */
    private static ShutdownStack stoppedOnExit() {
        ShutdownStack started = new ShutdownStack();
        Runtime.getRuntime().addShutdownHook(new Thread(started::close, "weir-stop"));
        return started;
    }
}
