package weir.simulator.routing;

import java.util.Locale;
import java.util.Map;
import weir.simulator.Words;

/** The routings, under the words that name them. */
public enum Algorithm {
    MIN,
    VALIANT,
    UGAL_L,
    UGAL_G,
    TPR,
    PIGGYBACK,
    PIGGYBACK_TPR,
    PROGRESSIVE,
    PROGRESSIVE_TPR,
    DOR,
    TABLE,
    SOURCE;

    private static final Map<String, Algorithm> OTHER_NAMES =
            Map.of("nca", MIN, "vlb", VALIANT, "ugal", UGAL_L, "pb", PIGGYBACK, "par", PROGRESSIVE);

    public static Algorithm parse(String text) {
        Algorithm known = OTHER_NAMES.get(text.strip().toLowerCase(Locale.ROOT));
        return known != null ? known : Words.parse("routing", text, values());
    }

    public String word() {
        return Words.of(this);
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
