package weir.analytics.incidents;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.analytics.Wording;
import weir.analytics.congestion.RootKind;
import weir.analytics.health.Fault;

/** The kinds of finding, by the words that filters and silences name them with. */
public final class Kinds {
    /** Stands for every kind of root, and for an imbalance. */
    public static final String CONGESTION = "congestion";

    public static final String BROKEN_ROUTES = "brokenRoutes";
    public static final String CLOCK_AHEAD = "clockAhead";
    public static final String GUARD_DOWN = "guardDown";

    private static final Set<String> OF_CONGESTION = Stream.concat(
                    Stream.of(RootKind.values()).map(Wording::word), Stream.of("imbalance"))
            .collect(Collectors.toUnmodifiableSet());

    private static final Set<String> OUTAGES = Set.of(
            BROKEN_ROUTES,
            CLOCK_AHEAD,
            GUARD_DOWN,
            "switchDown",
            "vanished",
            "inactive",
            "noMaster",
            "severalMasters",
            "aggregationNodesGone");

    private static final List<String> ALL = Stream.of(
                    OF_CONGESTION.stream(),
                    Stream.of(Fault.Kind.values()).map(Wording::word),
                    Stream.of(CONGESTION, BROKEN_ROUTES, CLOCK_AHEAD, GUARD_DOWN))
            .flatMap(words -> words)
            .sorted()
            .toList();

    private Kinds() {}

    /** @throws IllegalArgumentException if there is no such kind, in any letter case */
    public static String parse(String word) {
        return ALL.stream()
                .filter(word::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "kind must be one of " + String.join(", ", ALL) + ", not '" + word + "'"));
    }

    /** Whether a user's word stands for this kind. */
    public static boolean names(String word, String kind) {
        return word.equalsIgnoreCase(kind) || (word.equalsIgnoreCase(CONGESTION) && isCongestion(kind));
    }

    public static List<String> namedBy(String word) {
        return ALL.stream().filter(kind -> names(word, kind)).toList();
    }

    static boolean isCongestion(String kind) {
        return OF_CONGESTION.contains(kind);
    }

    /** Whether it is certain and will not pass by itself, so that it opens an incident at first sight. */
    static boolean isUrgent(String kind) {
        return kind.equals(BROKEN_ROUTES) || kind.equals(CLOCK_AHEAD) || kind.equals("noMaster");
    }

    /** Whether it is cured as soon as it is gone. A cable that comes and goes is flapping, which is not. */
    static boolean staysCured(String kind) {
        return OUTAGES.contains(kind);
    }
}
