package weir.formats.sheets;

import java.math.BigDecimal;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.formats.input.Separator;
import weir.formats.input.WarningLog;

/**
 * Reads one sheet's numbers, with a decimal point or comma and with or without grouped thousands. {@code 1,250} could
 * be either, and is read only if another number of the sheet shows which. {@code 1.250} is a fraction unless one shows
 * a decimal comma.
 */
public final class Numbers {
    private static final char UNKNOWN = 0;
    private static final int LONGEST = 50;
    private static final Pattern LEADING = Pattern.compile("[-+]?[\\d.,][\\d.,' \\u2019]*+(?:[eE][-+]?\\d++)?");
    private static final Pattern EITHER = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern WITH_POINT = written('.', ',');
    private static final Pattern WITH_COMMA = written(',', '.');
    private static final Pattern GROUPING = Pattern.compile("[,' \\u2019]");

    private final Separator separator;
    private char mark = UNKNOWN;

    public Numbers(Separator separator) {
        this.separator = separator;
    }

    private static Pattern written(char mark, char grouping) {
        return Pattern.compile("[-+]?(?=[" + mark + "]?\\d)(?:\\d*|[1-9]\\d{0,2}(?:[" + grouping
                + "' \\u2019]\\d{3})++)(?:[" + mark + "]\\d*+)?(?:[eE][-+]?\\d++)?");
    }

    /** The number at the start of the text, without its unit. */
    public static String leading(String text) {
        Matcher number = LEADING.matcher(text);
        return number.lookingAt() ? number.group().stripTrailing() : "";
    }

    public void learnFrom(String cell) {
        if (mark == UNKNOWN && cell.length() <= LONGEST) {
            String text = leading(cell);
            boolean point = WITH_POINT.matcher(text).matches();
            if (point != WITH_COMMA.matcher(text).matches()) {
                mark = point ? '.' : ',';
            }
        }
    }

    boolean knowsItsMark() {
        return mark != UNKNOWN;
    }

    boolean isInDoubt(String cell) {
        return mark == UNKNOWN
                && (separator != Separator.COMMA || cell.contains(","))
                && EITHER.matcher(leading(cell)).matches();
    }

    public double parse(String cell) {
        return Double.parseDouble(plain(cell));
    }

    /** A rate in the cell's own unit, or else in the given one. */
    public double gbps(String cell, double gbpsPerUnit) {
        String digits = leading(cell);
        String unit = cell.substring(digits.length()).strip();
        OptionalDouble factor = unit.isEmpty() ? OptionalDouble.of(gbpsPerUnit) : RateUnits.ofCell(unit);
        if (digits.isEmpty() || factor.isEmpty()) {
            throw new IllegalArgumentException(WarningLog.quote(cell) + " is not a rate");
        }
        return parse(digits) * factor.getAsDouble();
    }

    /** Keeps every digit, as a time in nanoseconds since 1970 needs. */
    BigDecimal exact(String cell) {
        double rough = parse(cell);
        if (Double.isInfinite(rough)) {
            throw new IllegalArgumentException(WarningLog.quote(cell) + " is too large");
        }
        return rough == 0 ? BigDecimal.ZERO : new BigDecimal(plain(cell));
    }

    private String plain(String cell) {
        String text = cell.strip();
        if (text.length() <= LONGEST) {
            if (mark == UNKNOWN && text.contains(",") && EITHER.matcher(text).matches()) {
                throw new IllegalArgumentException(WarningLog.quote(text) + " could be " + text.replace(',', '.')
                        + " or " + text.replace(",", "") + "; write one of those");
            }
            boolean commaFirst = mark == ',' && WITH_COMMA.matcher(text).matches();
            if (!commaFirst && WITH_POINT.matcher(text).matches()) {
                return GROUPING.matcher(text).replaceAll("");
            }
            if (WITH_COMMA.matcher(text).matches()) {
                return GROUPING.matcher(text.replace(".", "").replace(',', '.')).replaceAll("");
            }
        }
        throw new IllegalArgumentException(WarningLog.quote(text) + " is not a number");
    }
}
