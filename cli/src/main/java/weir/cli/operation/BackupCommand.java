package weir.cli.operation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weir.analytics.Wording;
import weir.cli.output.ExitStatus;
import weir.cli.output.OutputFile;
import weir.cli.output.Terminal;
import weir.monitor.serve.Backups;
import weir.store.BackupSummary;
import weir.store.DatabaseSettings;

@Command(
        name = "backup",
        sortOptions = false,
        description = "Save the whole database in one file, whether or not Weir is running.",
        footer = {
            "%nExamples:",
            "  weir backup --out monday.backup",
            "  weir backup --database jdbc:postgresql://db:5432/weir --out monday.backup"
        })
public final class BackupCommand implements Callable<Integer> {
    @Option(
            names = "--out",
            paramLabel = "FILE",
            required = true,
            description = "A new file. It appears only once it is whole, and only its owner can read it.")
    private Path out = Path.of("");

    @Mixin
    private StorageOptions storage = new StorageOptions();

    @Mixin
    private Terminal terminal = new Terminal();

    /** What both this command and {@code restore} print. */
    record Result(String file, long bytes, Instant taken, int schemaVersion, int tables, long rows) {
        static Result of(Path file, BackupSummary summary) throws IOException {
            return new Result(
                    file.toString(),
                    Files.size(file),
                    summary.taken(),
                    summary.schemaVersion(),
                    summary.tables(),
                    summary.rows());
        }
    }

    @Override
    public Integer call() throws IOException {
        DatabaseSettings site = storage.database();
        BackupSummary summary = OutputFile.fresh(out, "--out", terminal)
                .createPrivately(file -> Backups.save(storage.dataFolder(), site, file));
        terminal.result(
                Result.of(out, summary),
                text -> text.line("Saved " + Wording.count(summary.rows(), "row") + " in " + out + "."));
        return ExitStatus.DONE;
    }
}
