package weir.analytics;

import java.util.Locale;
import java.util.regex.Pattern;
import weir.fabric.topology.Node;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;

/** How findings name things, so that an operator can find them in the rack. */
public final class Wording {
    private static final Pattern WORD_START = Pattern.compile("_(.)");

    private Wording() {}

    /** The port that the link leaves, as in {@code leaf3 port 17 (1/9/1)}. */
    public static String port(Topology topology, int link) {
        Node node = topology.node(topology.source(link));
        int number = topology.portNumber(link);
        String label = node.port(number)
                .map(Port::label)
                .filter(text -> !text.equals(Integer.toString(number)))
                .map(text -> " (" + text + ")")
                .orElse("");
        return node.displayName() + " port " + number + label;
    }

    /** Both ends, in the link's direction. */
    public static String link(Topology topology, int link) {
        return port(topology, link) + " to " + port(topology, topology.reverse(link));
    }

    public static String percent(double share) {
        return Math.round(100 * share) + "%";
    }

    /** As in {@code 2.5 times}. */
    public static String times(double factor) {
        return String.format(Locale.ROOT, "%.1f times", factor);
    }

    /** As in {@code 1 link} and {@code 3 links}. */
    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** A length of time in one rounded unit, as in {@code 45 s} and {@code 3 days}. */
    public static String span(double seconds) {
        if (seconds < 120) {
            return (seconds < 1 ? String.format(Locale.ROOT, "%.1f", seconds) : Math.round(seconds)) + " s";
        }
        if (seconds < 2 * 3600) {
            return Math.round(seconds / 60) + " min";
        }
        return seconds < 2 * 86_400 ? Math.round(seconds / 3600) + " h" : Math.round(seconds / 86_400) + " days";
    }

    /** An enum constant as a word in camel case. */
    public static String word(Enum<?> constant) {
        return word(constant.name());
    }

    /** The same for a constant's name. */
    public static String word(String constant) {
        return WORD_START
                .matcher(constant.toLowerCase(Locale.ROOT))
                .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
    }

    /** With a capital and a full stop. */
    public static String sentence(String clause) {
        int first = Math.min(1, clause.length());
        return clause.substring(0, first).toUpperCase(Locale.ROOT)
                + clause.substring(first)
                + (clause.endsWith(".") ? "" : ".");
    }
}
