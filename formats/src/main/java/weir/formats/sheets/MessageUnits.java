package weir.formats.sheets;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Units of time and of size, in any letter case. No unit at all means nanoseconds, or bytes. */
public final class MessageUnits {
    public static final long UNKNOWN = 0;

    private static final Pattern SIZE = Pattern.compile("([kmgt]?)(i?)(b|bytes?)?");

    private MessageUnits() {}

    static long picosIn(String unit) {
        return switch (unit.toLowerCase(Locale.ROOT).replaceFirst("(?:seconds?|secs?)$", "s")) {
            case "ps", "picos" -> 1;
            case "", "ns", "nanos" -> 1_000;
            case "us", "\u00b5s", "\u03bcs", "micros" -> 1_000_000;
            case "ms", "millis" -> 1_000_000_000;
            case "s" -> 1_000_000_000_000L;
            default -> UNKNOWN;
        };
    }

    /** {@code kB} is 1,000 bytes. {@code KiB} is 1,024, and so is a bare {@code K}, as in the usual benchmarks. */
    public static long bytesIn(String unit) {
        Matcher parts = SIZE.matcher(unit.toLowerCase(Locale.ROOT));
        if (!parts.matches() || (parts.group(1).isEmpty() && !parts.group(2).isEmpty())) {
            return UNKNOWN;
        }
        int power = parts.group(1).isEmpty() ? 0 : 1 + "kmgt".indexOf(parts.group(1));
        return (long) Math.pow(parts.group(2).isEmpty() && parts.group(3) != null ? 1000 : 1024, power);
    }
}
