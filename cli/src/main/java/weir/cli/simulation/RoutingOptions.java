package weir.cli.simulation;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weir.cli.output.Terminal;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.RoutingChoice;
import weir.simulator.routing.RoutingSettings;

/** The routings to simulate, and their thresholds. */
public final class RoutingOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--routing",
            paramLabel = "R",
            split = ",",
            description = "min, valiant, ugal-l, ugal-g, tpr, piggyback, piggyback-tpr, progressive, progressive-tpr,"
                    + " dor, table or source.")
    private List<String> routings = new ArrayList<>();

    @Option(
            names = "--threshold",
            paramLabel = "T",
            description =
                    "UGAL's T in flits times hops, or min or vlb. A larger one favours the minimal path (default: 2).")
    private @Nullable String threshold;

    @Option(
            names = "--regions",
            paramLabel = "T,...",
            description =
                    "TPR's nine thresholds, by local and then global impact, benign first. Each is a number, min or"
                            + " vlb (default: the published table, scaled to the buffers).")
    private @Nullable String regions;

    @Option(
            names = "--bounds",
            paramLabel = "A,B,C,D",
            description =
                    "Where TPR's regions meet, in link rates: low and high local impact, then low and high global.")
    private @Nullable String bounds;

    public boolean isGiven() {
        return !routings.isEmpty();
    }

    /** Each routing that was named, or else the fallback. */
    List<RoutingChoice> choices(Algorithm fallback) {
        List<Algorithm> algorithms =
                isGiven() ? routings.stream().map(Algorithm::parse).distinct().toList() : List.of(fallback);
        return algorithms.stream()
                .map(new RoutingSettings(threshold, regions, bounds)::choice)
                .toList();
    }

    /** For a command that takes one routing. */
    public RoutingChoice choice(Algorithm fallback) {
        List<RoutingChoice> choices = choices(fallback);
        if (choices.size() > 1) {
            throw wrong("this command takes one --routing, not " + choices.size());
        }
        return choices.get(0);
    }

    /** Says so if a setting was given that none of these routings has. */
    void warnOfUnused(List<RoutingChoice> choices) {
        Terminal terminal = Terminal.of(command);
        if (threshold != null
                && choices.stream().noneMatch(choice -> choice.algorithm().usesThreshold())) {
            terminal.note("warning: --threshold has no effect on this routing.");
        }
        if ((regions != null || bounds != null)
                && choices.stream().noneMatch(choice -> choice.algorithm().usesRegions())) {
            terminal.note("warning: --regions and --bounds have no effect on a routing without TPR.");
        }
    }

    private ParameterException wrong(String reason) {
        return new ParameterException(command.commandLine(), reason);
    }
}
