package weir.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weir.fabric.tpr.Region;
import weir.fabric.tpr.RegionBounds;
import weir.fabric.tpr.Thresholds;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.RoutingChoice;

/** The routings to simulate, and their thresholds. */
final class RoutingOptions {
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

    boolean isGiven() {
        return !routings.isEmpty();
    }

    /** Each routing that was named, or else the fallback. */
    List<RoutingChoice> choices(Algorithm fallback) {
        List<Algorithm> algorithms =
                isGiven() ? routings.stream().map(Algorithm::parse).distinct().toList() : List.of(fallback);
        return algorithms.stream().map(this::settingsFor).toList();
    }

    /** For a command that takes one routing. */
    RoutingChoice choice(Algorithm fallback) {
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

    private RoutingChoice settingsFor(Algorithm algorithm) {
        RoutingChoice choice = RoutingChoice.of(algorithm);
        if (threshold != null) {
            choice = choice.withThreshold(threshold("--threshold", threshold));
        }
        if (regions != null) {
            choice = choice.with(new Thresholds(values("--regions", regions, Region.ALL.size())
                    .map(value -> threshold("--regions", value))
                    .toList()));
        }
        return bounds == null ? choice : choice.with(bounds(bounds));
    }

    private int threshold(String option, String text) {
        String word = text.strip().toLowerCase(Locale.ROOT);
        return switch (word) {
            case "min" -> Thresholds.ALWAYS_MINIMAL;
            case "vlb", "valiant" -> Thresholds.ALWAYS_VALIANT;
            default -> {
                if (!word.matches("[-+]?(\\d{1,9}|1000000000)")) {
                    throw wrong(option + " takes whole numbers up to a billion, min or vlb, not '" + text + "'");
                }
                yield Integer.parseInt(word);
            }
        };
    }

    private RegionBounds bounds(String text) {
        try {
            double[] at =
                    values("--bounds", text, 4).mapToDouble(Double::parseDouble).toArray();
            return new RegionBounds(at[0], at[1], at[2], at[3]);
        } catch (NumberFormatException e) {
            throw wrong("--bounds takes numbers, not '" + text + "'");
        } catch (IllegalArgumentException e) {
            throw wrong("--bounds: " + e.getMessage());
        }
    }

    private Stream<String> values(String option, String text, int count) {
        String[] values = text.split(",", -1);
        if (values.length != count) {
            throw wrong(option + " takes " + count + " values with commas between them, not " + values.length);
        }
        return Arrays.stream(values);
    }

    private ParameterException wrong(String reason) {
        return new ParameterException(command.commandLine(), reason);
    }
}
