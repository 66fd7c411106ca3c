package weir.cli.simulation;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import weir.fabric.demand.MessageTrace;
import weir.formats.UnusableInputException;
import weir.formats.sheets.MessageUnits;

/** Sizes on the command line: {@code 4096}, {@code 64K}, {@code 1.5MB}, and ranges that double, as {@code 4:1M}. */
final class ByteSizes {
    private static final Pattern SIZE = Pattern.compile("(\\d{1,13}(?:\\.\\d{1,9})?) *(\\p{Alpha}*)");

    private ByteSizes() {}

    static long one(String text) {
        Matcher parts = SIZE.matcher(text.strip());
        long unit = parts.matches() ? MessageUnits.bytesIn(parts.group(2)) : MessageUnits.UNKNOWN;
        double bytes = unit == MessageUnits.UNKNOWN ? Double.NaN : Double.parseDouble(parts.group(1)) * (double) unit;
        if (!(bytes <= (double) MessageTrace.MAX_BYTES)) {
            throw new UnusableInputException("'" + text + "' is no size from 0 to 1T, such as 4096, 64K or 1.5MB.");
        }
        return Math.round(bytes);
    }

    /** In rising order, each once. */
    static List<Long> list(String text) {
        return Arrays.stream(text.split(",", -1))
                .flatMapToLong(ByteSizes::range)
                .sorted()
                .distinct()
                .boxed()
                .toList();
    }

    private static LongStream range(String text) {
        String[] ends = text.split(":", 2);
        long first = one(ends[0]);
        long last = one(ends[ends.length - 1]);
        if (first > last) {
            throw new UnusableInputException("The range of sizes '" + text + "' must rise.");
        }
        return LongStream.iterate(first, size -> size <= last, size -> Math.max(1, 2 * size));
    }
}
