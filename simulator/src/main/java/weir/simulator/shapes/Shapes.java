package weir.simulator.shapes;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import weir.simulator.SimulationException;
import weir.simulator.flit.Network;

/** Builds a network from its name, such as {@code torus:14x8x5}. */
public final class Shapes {
    /** For each family, an example and what its numbers mean. */
    public static final Map<String, String> FAMILIES = families();

    private static final Pattern NAME = Pattern.compile("([a-z]+)(?::(.*))?");
    private static final String NUMBER = "\\d{1,9}";
    private static final String SIZES = NUMBER + "(?:x" + NUMBER + "){0,16}";

    private Shapes() {}

    /** Whether the text names a family of networks, rightly or not, and so is no file. */
    public static boolean isGenerated(String text) {
        Matcher parts = NAME.matcher(tidy(text));
        return parts.matches() && FAMILIES.containsKey(parts.group(1));
    }

    public static Shape parse(String text) {
        String name = tidy(text);
        Matcher parts = NAME.matcher(name);
        if (!parts.matches() || !FAMILIES.containsKey(parts.group(1))) {
            throw new SimulationException(
                    "there is no network '" + text + "'. The families are " + String.join(", ", FAMILIES.keySet()));
        }
        String family = parts.group(1);
        String given = name.equals("cascade") ? "16x6,18" : Objects.requireNonNullElse(parts.group(2), "");
        if (!given.matches(grammar(family))) {
            throw new SimulationException(
                    "cannot read the network '" + text + "': write it as " + FAMILIES.get(family));
        }
        int[] n = Pattern.compile("[x,]")
                .splitAsStream(given)
                .mapToInt(Integer::parseInt)
                .toArray();
        int last = n.length - 1;
        if (Arrays.stream(n).anyMatch(number -> number == 0)) {
            throw new SimulationException("no number in the network '" + text + "' can be 0");
        }
        return switch (family) {
            case "mesh", "torus" -> new Grid(name, sides(name, n), family.equals("torus"));
            case "hypercube" -> hypercube(name, n[0]);
            case "flatfly" -> HyperX.flattenedButterfly(name, sides(name, Arrays.copyOf(n, last)), n[last]);
            case "cascade" ->
                HyperX.cascade(name, atLeastTwo(name, "row", n[0]), atLeastTwo(name, "column", n[1]), n[2]);
            case "dragonfly" -> new Dragonfly(name, n[0], n[1], n[2]);
            case "fattree" -> new KaryTree(name, atLeastTwo(name, "arity", n[0]), n[1]);
            default -> new Multistage(name, atLeastTwo(name, "arity", n[0]), n[1], family.equals("omega"));
        };
    }

    private static String grammar(String family) {
        return switch (family) {
            case "mesh", "torus" -> SIZES;
            case "hypercube" -> NUMBER;
            case "flatfly" -> SIZES + "," + NUMBER;
            case "cascade" -> NUMBER + "x" + NUMBER + "," + NUMBER;
            case "dragonfly" -> NUMBER + "," + NUMBER + "," + NUMBER;
            default -> NUMBER + "," + NUMBER;
        };
    }

    private static Grid hypercube(String name, int dimensions) {
        Network.checkSize(Math.pow(2, dimensions), 0);
        return new Grid(name, IntStream.range(0, dimensions).map(dimension -> 2).toArray(), false);
    }

    private static int[] sides(String name, int[] sizes) {
        return Arrays.stream(sizes)
                .map(size -> atLeastTwo(name, "size of a dimension", size))
                .toArray();
    }

    private static int atLeastTwo(String name, String what, int value) {
        if (value < 2) {
            throw new SimulationException("in the network '" + name + "', the " + what + " must be at least 2");
        }
        return value;
    }

    private static String tidy(String text) {
        return text.toLowerCase(Locale.ROOT).replace('×', 'x').replaceAll("\\s", "");
    }

    private static Map<String, String> families() {
        Map<String, String> families = new LinkedHashMap<>();
        families.put("mesh", "mesh:8x8 (routers in each dimension)");
        families.put("torus", "torus:14x8x5 (routers in each dimension)");
        families.put("hypercube", "hypercube:6 (dimensions)");
        families.put("fattree", "fattree:4,3 (arity, levels)");
        families.put("flatfly", "flatfly:4x4,4 (routers in each dimension, terminals on each)");
        families.put(
                "dragonfly", "dragonfly:4,8,4 (terminals on a router, routers in a group, global links of a router)");
        families.put("cascade", "cascade, or cascade:16x6,18 (routers in a row and a column, terminals on each)");
        families.put("butterfly", "butterfly:2,6 (arity, stages)");
        families.put("omega", "omega:2,6 (arity, stages)");
        return Collections.unmodifiableMap(families);
    }
}
