package weir.cli.operation;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import weir.cli.settings.Secret;
import weir.ingest.mad.MadSettings;
import weir.ingest.tools.ManagementKey;
import weir.ingest.tools.ManagementKeys;
import weir.ingest.tools.ToolSettings;

/** How mad and perfquery reach the fabric, and how hard they may press it. */
final class AdapterOptions {
    private static final String KEY_VARIABLE = "WEIR_MANAGEMENT_KEY";

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--adapter",
            paramLabel = "NAME",
            defaultValue = "",
            description =
                    "The local adapter, such as mlx5_0 (default: the first that is active, for good). A management key comes from "
                            + KEY_VARIABLE + ".")
    private String adapter;

    @Option(names = "--adapter-port", paramLabel = "N", defaultValue = "0", description = "Its port.")
    private int port;

    @Option(
            names = "--guid2mkey",
            paramLabel = "F",
            description = "The subnet manager's file of M_Keys, where each port has its own.")
    private @Nullable Path guid2mkey;

    @Option(names = "--mad-rate", paramLabel = "N", description = "The most requests a second that mad sends.")
    private @Nullable Integer requestsPerSecond;

    @Option(names = "--mad-in-flight", paramLabel = "N", description = "The most requests that mad has under way.")
    private @Nullable Integer inFlight;

    @Option(
            names = "--errors-every",
            paramLabel = "D",
            description = "How often mad reads the error counters (default: 1m).")
    private @Nullable Duration errorsEvery;

    /** @throws IllegalArgumentException with the cause */
    ToolSettings tools() {
        return ToolSettings.defaults()
                .withAdapter(adapter, port)
                .withKeys(new ManagementKeys(
                        ManagementKey.parse(Secret.MANAGEMENT_KEY.read(command).orElse("")), guid2mkey));
    }

    /** @throws IllegalArgumentException with the cause */
    MadSettings mads() {
        MadSettings settings = MadSettings.defaults();
        settings = requestsPerSecond == null ? settings : settings.withRequestsPerSecond(requestsPerSecond);
        settings = inFlight == null ? settings : settings.withInFlight(inFlight);
        return errorsEvery == null ? settings : settings.withErrorsEvery(errorsEvery);
    }
}
