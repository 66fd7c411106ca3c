package weir.formats.sheets;

import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import weir.formats.input.WarningLog;

/** Units of rate, as Gb/s for one of them. A capital B means bytes, unless the whole unit is in capitals. */
public final class RateUnits {
    private static final String UNIT = "([kmgt]?)(i?)(bits?|bytes?|b)(?: ?/ ?|[ _]per[ _]|_?p)(?:second|sec|s)";
    private static final Pattern IN_HEADING = Pattern.compile("(?i)(?<![a-z])" + UNIT + "(?![a-z])");
    private static final Pattern WHOLE = Pattern.compile("(?i)" + UNIT);
    private static final Pattern SHORT = Pattern.compile("[Gg](?:b|bit)?");
    private static final Pattern RATE = Pattern.compile(
            "(?:link|cable|data|expected|planned)?(?:rate|speed|bandwidth|bw|throughput|traffic|demand|load)");

    private RateUnits() {}

    /** The first column with a unit of rate, or else the first whose heading means a rate. */
    static int column(Headings headings) {
        List<Integer> withUnit = IntStream.range(0, headings.size())
                .filter(column -> IN_HEADING.matcher(headings.text(column)).find())
                .boxed()
                .toList();
        List<Integer> columns = withUnit.isEmpty() ? headings.columns(RATE) : withUnit;
        if (columns.size() > 1) {
            headings.doubt("several columns hold a rate; the first, " + WarningLog.quote(headings.text(columns.get(0)))
                    + ", was read");
        }
        return columns.isEmpty() ? Headings.ABSENT : columns.get(0);
    }

    static OptionalDouble ofHeading(Headings headings, int column) {
        Matcher unit = IN_HEADING.matcher(headings.text(column));
        if (!unit.find()) {
            return OptionalDouble.empty();
        }
        if (unit.group().endsWith("B/S")) {
            headings.doubt(WarningLog.quote(unit.group())
                    + " could be bits or bytes, and was read as bits; write Gb/s or GB/s");
        }
        return OptionalDouble.of(gbps(unit));
    }

    public static OptionalDouble ofCell(String text) {
        Matcher unit = WHOLE.matcher(text);
        if (unit.matches()) {
            return text.endsWith("B/S") ? OptionalDouble.empty() : OptionalDouble.of(gbps(unit));
        }
        return SHORT.matcher(text).matches() ? OptionalDouble.of(1) : OptionalDouble.empty();
    }

    private static double gbps(Matcher unit) {
        int power =
                unit.group(1).isEmpty() ? 0 : 1 + "kmgt".indexOf(unit.group(1).toLowerCase(Locale.ROOT));
        boolean bytes = unit.group(3).toLowerCase(Locale.ROOT).startsWith("by")
                || (unit.group(3).equals("B") && unit.group().chars().anyMatch(Character::isLowerCase));
        return Math.pow(unit.group(2).isEmpty() ? 1000 : 1024, power) * (bytes ? Byte.SIZE : 1) / 1e9;
    }
}
