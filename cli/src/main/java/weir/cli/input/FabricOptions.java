package weir.cli.input;

import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weir.analytics.report.FabricSettings;
import weir.fabric.FabricId;
import weir.fabric.routing.RoutingMode;

/** What an operator knows of a fabric that its counters do not tell. */
public final class FabricOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--fabric",
            paramLabel = "ID",
            description = "The fabric's lasting id (default: default, or demo for the demo).")
    private @Nullable FabricId fabric;

    @Option(
            names = "--wait-bytes",
            paramLabel = "N",
            description =
                    "Bytes of link time in one count of PortXmitWait. Overrides what each port reports; 8 where nothing is known.")
    private @Nullable Integer waitBytes;

    @Option(
            names = "--routing-mode",
            paramLabel = "static|adaptive|ecmp|unknown",
            description =
                    "Whether switches follow their tables, choose ports by load, or hash each flow onto one of the equal paths. Files are taken as static; a monitored fabric starts as unknown.")
    private @Nullable RoutingMode routingMode;

    public FabricId id(String fallback) {
        return fabric != null ? fabric : new FabricId(fallback);
    }

    public OptionalInt waitBytes() {
        if (waitBytes != null && waitBytes < 1) {
            throw new ParameterException(command.commandLine(), "--wait-bytes must be at least 1, not " + waitBytes);
        }
        return waitBytes == null ? OptionalInt.empty() : OptionalInt.of(waitBytes);
    }

    public FabricSettings settings() {
        return FabricSettings.routed(routingMode, waitBytes().isPresent() ? waitBytes : null);
    }

    public Optional<RoutingMode> routingMode() {
        return Optional.ofNullable(routingMode);
    }
}
