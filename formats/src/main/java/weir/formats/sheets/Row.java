package weir.formats.sheets;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import weir.fabric.Guid;
import weir.fabric.topology.NodeNames;
import weir.formats.input.WarningLog;

/** The cells of one row. Each way to read one throws an IllegalArgumentException that names a value it cannot use. */
final class Row {
    private static final Pattern SCIENTIFIC = Pattern.compile("\\d(?:[.,]\\d++[eE]\\+?|[eE]\\+)\\d{1,3}");
    private static final Pattern ERROR = Pattern.compile("#(?:N/A|[A-Z/0]++[!?]|#++)");
    private static final Pattern WHOLE_NUMBER = Pattern.compile("^(\\d++)[.,]0++$");
    private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}(?:[,.' \\u2019]\\d{3}){1,2}");
    private static final Pattern DIGITS = Pattern.compile("\\d++");

    /** A spreadsheet keeps 15 digits of a number, and fills up with zeros. */
    private static final Pattern UNHARMED_DIGITS = Pattern.compile("0\\d{15}|\\d{15}[1-9]");

    private static final int SHORTEST_BARE_GUID = 12;

    private final List<String> cells;
    private final Headings headings;
    private final Numbers numbers;
    private final List<String> doubts = new ArrayList<>();

    Row(List<String> cells, Headings headings, Numbers numbers) {
        this.cells = cells;
        this.headings = headings;
        this.numbers = numbers;
    }

    /** Notes something to warn about if the row is kept. */
    void doubt(String message) {
        doubts.add(message);
    }

    List<String> doubts() {
        return doubts;
    }

    /** A label such as a port's or a job's, without the decimals or grouping that a column of numbers may have given it. */
    String label(int column) {
        String text = WHOLE_NUMBER.matcher(text(column)).replaceFirst("$1");
        return GROUPED.matcher(text).matches() ? text.replaceAll("\\D", "") : text;
    }

    /** A cell past the last heading means that a separator stood within a value, and that the others have moved. */
    void checkWidth() {
        for (int column = headings.size(); column < cells.size(); column++) {
            if (!cells.get(column).isEmpty()) {
                throw new IllegalArgumentException(
                        "the row has more cells than headings; quote a value that holds the separator");
            }
        }
    }

    /** Empty if the sheet or the row has no such cell. */
    String text(int column) {
        return column == Headings.ABSENT || column >= cells.size() ? "" : cells.get(column);
    }

    String required(int column) {
        String text = text(column);
        if (text.isEmpty() || (text.startsWith("#") && ERROR.matcher(text).matches())) {
            throw new IllegalArgumentException(WarningLog.quote(headings.text(column)) + " has no value");
        }
        return text;
    }

    /** A name, which may be a GUID. */
    String name(int column) {
        String text = required(column);
        if (Character.isDigit(text.charAt(0))
                && (SCIENTIFIC.matcher(text).matches() || (text.length() >= SHORTEST_BARE_GUID && lostDigits(text)))) {
            throw madeNumber(text);
        }
        return text;
    }

    Guid guid(int column) {
        String text = name(column);
        if (lostDigits(text)) {
            throw madeNumber(text);
        }
        if (text.length() < SHORTEST_BARE_GUID && NodeNames.asGuid(text).isEmpty()) {
            throw new IllegalArgumentException(WarningLog.quote(text) + " is not a GUID: expected 16 hex digits");
        }
        return Guid.parse(text);
    }

    private static boolean lostDigits(String text) {
        return DIGITS.matcher(text).matches() && !UNHARMED_DIGITS.matcher(text).matches();
    }

    private static IllegalArgumentException madeNumber(String text) {
        return new IllegalArgumentException(WarningLog.quote(text)
                + " looks like a GUID that a spreadsheet turned into a number; write it with 0x in front");
    }

    /** A number or a percentage. */
    double number(int column) {
        String text = required(column);
        return text.endsWith("%") ? numbers.parse(text.substring(0, text.length() - 1)) / 100 : numbers.parse(text);
    }

    BigDecimal exact(String digits) {
        return numbers.exact(digits);
    }

    double gbps(int column, double gbpsPerUnit) {
        return numbers.gbps(required(column), gbpsPerUnit);
    }
}
