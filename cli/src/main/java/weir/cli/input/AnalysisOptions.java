package weir.cli.input;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weir.analytics.report.FabricSettings;
import weir.cli.output.Terminal;
import weir.fabric.plan.CablingPlan;
import weir.fabric.tpr.RegionBounds;

/** Where the diagnosis draws its lines. */
public final class AnalysisOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Mixin
    private HostOptions hosts;

    @Option(names = "--plan", paramLabel = "F", description = "A cabling plan to compare the cables with.")
    private @Nullable Path plan;

    @Option(
            names = "--max-ber",
            paramLabel = "X",
            description = "The bit error rate above which a cable is at fault (default: 1e-14).")
    private @Nullable Double maxBitErrorRate;

    @Option(
            names = "--flap-hold",
            paramLabel = "D",
            description = "How long a link counts as flapping after it last went down (default: 1h).")
    private @Nullable Duration flapHold;

    @Option(
            names = "--tpr-bounds",
            paramLabel = "X",
            split = ",",
            description =
                    "TPR's low and high local bound, then its low and high global one (default: 0.35,1,0.45,0.6).")
    private @Nullable List<Double> tprBounds;

    public FabricSettings settings(FabricOptions fabric, Terminal terminal) {
        CablingPlan cables = plan == null ? null : new Inputs(terminal).plan(plan);
        FabricSettings others = fabric.settings().orElse(hosts.settings(terminal));
        try {
            RegionBounds bounds = tprBounds == null ? null : RegionBounds.of(tprBounds);
            return new FabricSettings(null, null, null, null, cables, maxBitErrorRate, flapHold, bounds).orElse(others);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command.commandLine(), e.getMessage());
        }
    }
}
