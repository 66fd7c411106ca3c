package weir.cli.operation;

import java.io.IOException;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weir.analytics.Wording;
import weir.cli.output.ExitStatus;
import weir.cli.output.Terminal;
import weir.monitor.serve.Backups;
import weir.store.BackupSummary;

@Command(
        name = "restore",
        sortOptions = false,
        description = "Fill the database of a stopped Weir from a backup.",
        footer = {
            "%nExamples:",
            "  weir restore monday.backup",
            "  weir restore monday.backup --data /var/lib/weir --replace"
        })
public final class RestoreCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "A file of 'weir backup', from this Weir or an older one.")
    private Path file = Path.of("");

    @Option(names = "--replace", description = "Discard what the database holds now.")
    private boolean replace;

    @Mixin
    private StorageOptions storage = new StorageOptions();

    @Mixin
    private Terminal terminal = new Terminal();

    @Override
    public Integer call() throws IOException {
        BackupSummary summary = Backups.restore(storage.dataFolder(), storage.database(), file, replace);
        terminal.result(
                BackupCommand.Result.of(file, summary),
                text -> text.line("Restored " + Wording.count(summary.rows(), "row") + " as of "
                        + summary.taken().truncatedTo(ChronoUnit.SECONDS)
                        + ". At its next start, Weir adds the later sweeps that Kafka still has."));
        return ExitStatus.DONE;
    }
}
