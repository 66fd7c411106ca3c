package weir.cli.input;

import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import weir.analytics.report.FabricSettings;
import weir.cli.output.Terminal;

/** How the hosts of jobs are matched to adapters. */
public final class HostOptions {
    @Option(
            names = "--host-pattern",
            paramLabel = "REGEX",
            description = "Finds the host in an adapter's name: its first group (default: the first word).")
    private @Nullable Pattern pattern;

    @Option(
            names = "--host-map",
            paramLabel = "F",
            description = "A sheet of guid and host, for adapters with factory names.")
    private @Nullable Path map;

    public FabricSettings settings(Terminal terminal) {
        return new FabricSettings(
                null,
                null,
                pattern == null ? null : pattern.pattern(),
                map == null ? null : new Inputs(terminal).hostMap(map),
                null,
                null,
                null,
                null);
    }
}
