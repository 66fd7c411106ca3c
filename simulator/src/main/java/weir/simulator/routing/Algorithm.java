package weir.simulator.routing;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import weir.simulator.SimulationException;

/** The routings, under the words that name them. */
public enum Algorithm {
    MIN("min"),
    VALIANT("valiant"),
    UGAL_L("ugal-l"),
    UGAL_G("ugal-g"),
    TPR("tpr"),
    PIGGYBACK("piggyback"),
    PIGGYBACK_TPR("piggyback-tpr"),
    PROGRESSIVE("progressive"),
    PROGRESSIVE_TPR("progressive-tpr"),
    DOR("dor"),
    TABLE("table"),
    SOURCE("source");

    private static final Map<String, Algorithm> OTHER_NAMES =
            Map.of("nca", MIN, "vlb", VALIANT, "ugal", UGAL_L, "pb", PIGGYBACK, "par", PROGRESSIVE);

    private final String word;

    Algorithm(String word) {
        this.word = word;
    }

    public static Algorithm parse(String text) {
        String wanted = text.strip().toLowerCase(Locale.ROOT).replace('_', '-');
        return Arrays.stream(values())
                .filter(algorithm -> algorithm.word.equals(wanted))
                .findFirst()
                .or(() -> Optional.ofNullable(OTHER_NAMES.get(wanted)))
                .orElseThrow(() -> new SimulationException("there is no routing '" + text + "'. The routings are "
                        + Arrays.stream(values()).map(Algorithm::word).collect(Collectors.joining(", "))));
    }

    public String word() {
        return word;
    }

    /** Whether it takes its threshold from TPR's table of regions. */
    public boolean usesRegions() {
        return this == TPR || this == PIGGYBACK_TPR || this == PROGRESSIVE_TPR;
    }

    /** Whether it has one threshold. */
    public boolean usesThreshold() {
        return this == UGAL_L || this == UGAL_G || this == PIGGYBACK || this == PROGRESSIVE;
    }
}
