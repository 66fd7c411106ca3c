package weir.formats.runs;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.formats.input.Separator;
import weir.formats.input.TextLines;

/** Where port statistics keep what, and the words of the headings that give units. A missing column is -1. */
record StatisticsColumns(
        @Nullable Separator separator,
        List<String> headings,
        int time,
        int node,
        int port,
        int bytes,
        int stall,
        int packets,
        int ecn) {
    private static final Pattern TIME = Pattern.compile(
            "(?:sim|end)?(?:time|timestamp|t|cycles?)(?:(?:[pnum\u00b5\u03bc]|pico|nano|micro|milli)?s(?:ec(?:ond)?s?)?|cycles?)?");
    private static final Pattern NODE = Pattern.compile("(?:node|router|switch)(?:id|name)?");
    private static final Pattern PORT = Pattern.compile("(?:out|output)?port(?:id|no|num|number)?");
    private static final Pattern BYTES =
            Pattern.compile("(?:total|cumulative|delta)?(?:tx|sent)?bytes(?:sent)?(?:total|cumulative|delta)?");
    private static final Pattern STALL = Pattern.compile("(?:total|cumulative|delta)?(?:stall|busytime).*");
    private static final Pattern PACKETS = Pattern.compile(
            "(?:total|cumulative|delta)?(?:tx|sent)?(?:packets|pkts)(?:sent)?(?:total|cumulative|delta)?");
    private static final Pattern ECN = Pattern.compile(
            "(?:total|cumulative|delta)?(?:tx)?(?:ecn|(?:ecn)?mark(?:ed|s))(?:packets|pkts)?(?:total|cumulative|delta)?");
    private static final Pattern HINT = Pattern.compile("(?i)bytes");
    private static final int LONGEST = 1000;

    static Optional<StatisticsColumns> of(String line) {
        // What could not be decoded may be the prefix of a unit.
        if (line.length() > LONGEST
                || line.contains(TextLines.UNDECODED)
                || !HINT.matcher(line).find()) {
            return Optional.empty();
        }
        String text = line.startsWith("#") ? line.substring(1) : line;
        Separator separator = RunCells.separatorOf(text);
        List<String> headings = RunCells.split(text, separator);
        List<String> keys = headings.stream()
                .map(heading -> String.join("", RunCells.words(heading)))
                .toList();
        int[] at = Stream.of(TIME, NODE, PORT, BYTES, STALL, PACKETS, ECN)
                .mapToInt(key -> IntStream.range(0, keys.size())
                        .filter(column -> key.matcher(keys.get(column)).matches())
                        .findFirst()
                        .orElse(-1))
                .toArray();
        return Arrays.stream(at, 0, 4).allMatch(column -> column >= 0)
                ? Optional.of(
                        new StatisticsColumns(separator, headings, at[0], at[1], at[2], at[3], at[4], at[5], at[6]))
                : Optional.empty();
    }

    boolean says(int column, String... words) {
        return column >= 0 && !Collections.disjoint(RunCells.words(headings.get(column)), List.of(words));
    }

    /** The unit of time that the heading names, in nanoseconds. */
    Optional<Double> nanosPerUnit(int column) {
        return column < 0
                ? Optional.empty()
                : RunCells.words(headings.get(column)).stream()
                        .flatMap(word -> RunCells.nanosIn(word.replaceFirst("^\\w*time(stamp)?(?=..)", "")).stream())
                        .findFirst();
    }
}
