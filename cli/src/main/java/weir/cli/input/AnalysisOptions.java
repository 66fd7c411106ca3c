package weir.cli.input;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weir.analytics.health.HealthSettings;
import weir.cli.output.Terminal;
import weir.fabric.routing.RoutingMode;
import weir.fabric.tpr.RegionBounds;
import weir.monitor.Interpretation;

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
    private double @Nullable [] tprBounds;

    public Interpretation interpretation(FabricOptions fabric, RoutingMode unlessGiven, Terminal terminal) {
        HealthSettings health = HealthSettings.DEFAULT.withHostRule(hosts.rule(terminal));
        health = plan == null ? health : health.withPlan(new Inputs(terminal).plan(plan));
        try {
            health = maxBitErrorRate == null ? health : health.withMaxBitErrorRate(maxBitErrorRate);
            health = flapHold == null ? health : health.withFlapHold(flapHold);
            return new Interpretation(fabric.waitBytes(), fabric.routingMode().orElse(unlessGiven), bounds(), health);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command.commandLine(), e.getMessage());
        }
    }

    private RegionBounds bounds() {
        if (tprBounds == null) {
            return RegionBounds.DEFAULT;
        }
        if (tprBounds.length != 4) {
            throw new IllegalArgumentException("--tpr-bounds takes four numbers, as in 0.35,1,0.45,0.6");
        }
        return new RegionBounds(tprBounds[0], tprBounds[1], tprBounds[2], tprBounds[3]);
    }
}
