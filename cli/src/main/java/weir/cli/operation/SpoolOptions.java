package weir.cli.operation;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import weir.cli.input.Converters;
import weir.monitor.serve.MonitorSettings;

/** Where a collector keeps sweeps while Kafka is away. */
final class SpoolOptions {
    @Option(
            names = "--spool",
            paramLabel = "DIR",
            description = "Holds sweeps while Kafka is away (default: spool in the data folder).")
    private @Nullable Path folder;

    @Option(
            names = "--spool-limit",
            paramLabel = "SIZE",
            defaultValue = "1G",
            converter = Converters.Bytes.class,
            description = "Past this size the oldest sweeps are dropped (default: 1G).")
    private long limitBytes;

    MonitorSettings.Spooling settings(Path dataFolder) {
        return new MonitorSettings.Spooling(folder != null ? folder : dataFolder.resolve("spool"), limitBytes);
    }
}
