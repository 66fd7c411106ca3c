package weir.formats.ufm;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.diagnostics.Gauge;
import weir.formats.input.Timestamps;
import weir.formats.input.WarningLog;

/** Reads single values. Counts and times never pass through a double. */
final class UfmValues {
    private static final Set<String> ABSENT = Set.of("", "na", "n/a", "nan", "null", "none", "unknown", "-");
    private static final Pattern DECIMAL = Pattern.compile("\\d{1,20}(?:\\.\\d{0,30})?(?:[eE]\\+?\\d{1,2})?");
    private static final Pattern MEASURE = Pattern.compile(
            "([-+]?\\d{1,20}(?:[.,]\\d{0,30})?(?:e[-+]?\\d{1,3})?)\\s*(\\u00b0?c|dbm|mw|ma)?",
            Pattern.CASE_INSENSITIVE);
    private static final int SAFE_DIGITS = 18;

    /** In nanoseconds, March 1973. A time below it is in a coarser unit. */
    private static final BigDecimal EARLIEST = BigDecimal.TEN.pow(17);

    private UfmValues() {}

    static boolean isAbsent(String text) {
        return text.length() <= "unknown".length() && ABSENT.contains(text.toLowerCase(Locale.ROOT));
    }

    /** An unsigned 64-bit count, in decimal or in hex after {@code 0x}. */
    static long count(String text) {
        if (text.length() <= SAFE_DIGITS && text.chars().allMatch(c -> c >= '0' && c <= '9')) {
            return Long.parseLong(text);
        }
        if (text.regionMatches(true, 0, "0x", 0, 2)) {
            return Long.parseUnsignedLong(text.substring(2), 16);
        }
        if (DECIMAL.matcher(text).matches()) {
            BigDecimal number = new BigDecimal(text).stripTrailingZeros();
            BigInteger whole = number.toBigInteger();
            if (number.scale() <= 0 && whole.bitLength() <= Long.SIZE) {
                return whole.longValue();
            }
        }
        throw new IllegalArgumentException(WarningLog.quote(text) + " is not a count");
    }

    /** A date, or seconds, milliseconds, microseconds or nanoseconds since 1970, told apart by their size. */
    static long nanos(String text) {
        if (DECIMAL.matcher(text).matches()) {
            BigDecimal time = new BigDecimal(text);
            for (int step = 0; step < 3 && time.compareTo(EARLIEST) < 0; step++) {
                time = time.movePointRight(3);
            }
            if (time.compareTo(EARLIEST) >= 0 && time.toBigInteger().bitLength() < Long.SIZE) {
                return time.longValue();
            }
        }
        return Timestamps.ofLine(text)
                .orElseThrow(() -> new IllegalArgumentException(WarningLog.quote(text) + " is not a time"));
    }

    /** A figure in its gauge's unit; NaN where the port has no such sensor. */
    static double figure(Field.Figure field, String text) {
        if (field instanceof Field.Bin) {
            return text.equals("-1") ? Double.NaN : (double) count(text);
        }
        Matcher parts = MEASURE.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException(WarningLog.quote(text) + " is not a measure");
        }
        double value = Double.parseDouble(parts.group(1).replace(',', '.'));
        if (!(field instanceof Field.Measure measure)
                || (measure.gauge() != Gauge.RX_POWER_DBM && measure.gauge() != Gauge.TX_POWER_DBM)) {
            return value;
        }
        // Copper cables and unused lanes report 0 for the sensors that they lack.
        return value == 0
                ? Double.NaN
                : measure.milliwatts() || "mw".equalsIgnoreCase(parts.group(2)) ? 10 * Math.log10(value) : value;
    }

    /** A small number such as a port's; -1 if the text is none. */
    static int small(@Nullable String text) {
        try {
            long value = text == null ? -1 : count(text);
            return value >= 0 && value <= Integer.MAX_VALUE ? (int) value : -1;
        } catch (IllegalArgumentException e) {
            return -1;
        }
    }

    /** Null for no text, damaged text, or the zeros that stand for no node. */
    static @Nullable Guid guid(@Nullable String text) {
        try {
            return text == null ? null : Guid.unlessZero(Guid.parse(text));
        } catch (IllegalArgumentException e) {
            return null;
        }
    }
}
