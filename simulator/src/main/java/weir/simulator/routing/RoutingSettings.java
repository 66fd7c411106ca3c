package weir.simulator.routing;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fabric.tpr.Region;
import weir.fabric.tpr.RegionBounds;
import weir.fabric.tpr.Thresholds;
import weir.simulator.SimulationException;

/**
 * Thresholds as a user writes them. Each null leaves the default.
 *
 * @param threshold a whole number, {@code min} or {@code vlb}
 * @param regions nine of those, with commas between them
 * @param bounds four numbers, with commas between them
 */
public record RoutingSettings(
        @Nullable String threshold,
        @Nullable String regions,
        @Nullable String bounds) {
    public RoutingChoice choice(Algorithm algorithm) {
        RoutingChoice choice = RoutingChoice.of(algorithm);
        if (threshold != null) {
            choice = choice.withThreshold(threshold(threshold));
        }
        if (regions != null) {
            choice = choice.with(new Thresholds(values("regions", regions, Region.ALL.size())
                    .map(RoutingSettings::threshold)
                    .toList()));
        }
        return bounds == null ? choice : choice.with(bounds(bounds));
    }

    private static int threshold(String text) {
        String word = text.strip().toLowerCase(Locale.ROOT);
        return switch (word) {
            case "min" -> Thresholds.ALWAYS_MINIMAL;
            case "vlb", "valiant" -> Thresholds.ALWAYS_VALIANT;
            default -> {
                if (!word.matches("[-+]?(\\d{1,9}|1000000000)")) {
                    throw new SimulationException(
                            "a threshold is a whole number up to a billion, min or vlb, not '" + text + "'");
                }
                yield Integer.parseInt(word);
            }
        };
    }

    private static RegionBounds bounds(String text) {
        List<String> words = values("bounds", text, 4).toList();
        try {
            double[] at = words.stream().mapToDouble(Double::parseDouble).toArray();
            return new RegionBounds(at[0], at[1], at[2], at[3]);
        } catch (NumberFormatException e) {
            throw new SimulationException("the bounds must be numbers, not '" + text + "'");
        } catch (IllegalArgumentException e) {
            throw new SimulationException(String.valueOf(e.getMessage()));
        }
    }

    private static Stream<String> values(String what, String text, int count) {
        String[] values = text.split(",", -1);
        if (values.length != count) {
            throw new SimulationException(
                    "the " + what + " take " + count + " values with commas between them, not " + values.length);
        }
        return Arrays.stream(values);
    }
}
