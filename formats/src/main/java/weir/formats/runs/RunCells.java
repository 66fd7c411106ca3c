package weir.formats.runs;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fabric.PortId;
import weir.fabric.topology.LinkRate;
import weir.formats.input.Separator;
import weir.formats.input.WarningLog;
import weir.formats.sheets.Numbers;

/** Splits the rows of simulators' tables, which may have blanks for a separator, and reads what they share. */
final class RunCells {
    private static final Pattern BLANKS = Pattern.compile("\\s++(?![(\\[])");
    private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}\\d%]++|(?<=\\p{Ll})(?=\\p{Lu}\\p{Ll})");
    private static final Pattern WHOLE = Pattern.compile("(\\d{1,18})(?:[.,]0++)?");

    private RunCells() {}

    /** Null stands for blanks. */
    static @Nullable Separator separatorOf(String line) {
        return Stream.of(Separator.values())
                .filter(each -> each.isIn(line))
                .findFirst()
                .orElse(null);
    }

    static List<String> split(String line, @Nullable Separator separator) {
        return separator == null ? List.of(BLANKS.split(line.strip(), -1)) : separator.split(line);
    }

    /** The words of a heading, in lower case. */
    static List<String> words(String heading) {
        return WORD_BREAK
                .splitAsStream(heading)
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }

    /** A name as it is, and a number without the zeros that a spreadsheet may have put around it. */
    static String node(String cell) {
        Matcher whole = WHOLE.matcher(cell);
        return whole.matches() ? Long.toString(Long.parseLong(whole.group(1))) : cell;
    }

    static int port(String cell) {
        Matcher whole = WHOLE.matcher(cell);
        if (!whole.matches() || Long.parseLong(whole.group(1)) >= PortId.MAX_PORT) {
            throw new IllegalArgumentException(
                    WarningLog.quote(cell) + " is not a port from 0 to " + (PortId.MAX_PORT - 1));
        }
        return Integer.parseInt(whole.group(1));
    }

    /** {@code 4xHDR}, or a number in its own unit or else in the given one. */
    static LinkRate rate(String cell, double gbpsPerUnit) {
        LinkRate named = LinkRate.parse(cell);
        return named.lanes() > 0 && named.isKnown()
                ? named
                : LinkRate.ofGbps(new Numbers(Separator.COMMA).gbps(cell, gbpsPerUnit));
    }

    /** How many nanoseconds the word stands for, if it is a unit of time. */
    static Optional<Double> nanosIn(String word) {
        return Optional.ofNullable(
                switch (word.replaceFirst("sec(ond)?s?$", "s")) {
                    case "ps", "picos" -> 1e-3;
                    case "ns", "nanos" -> 1.0;
                    case "us", "\u00b5s", "\u03bcs", "micros" -> 1e3;
                    case "ms", "millis" -> 1e6;
                    case "s" -> 1e9;
                    default -> null;
                });
    }

    /** A length of time such as {@code 1.5 ms}; nanoseconds without a unit. */
    static double nanos(String text) {
        String digits = Numbers.leading(text);
        String unit = text.substring(digits.length()).strip().toLowerCase(Locale.ROOT);
        double nanos = new Numbers(Separator.COMMA).parse(digits)
                * nanosIn(unit.isEmpty() ? "ns" : unit).orElse(Double.NaN);
        if (!(nanos > 0 && nanos < 1e18)) {
            throw new IllegalArgumentException(WarningLog.quote(text) + " is not a length of time, such as 1.5 ms");
        }
        return nanos;
    }
}
