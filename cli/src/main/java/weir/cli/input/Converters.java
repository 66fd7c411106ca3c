package weir.cli.input;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;
import weir.fabric.FabricId;
import weir.fabric.PortId;
import weir.fabric.Times;
import weir.fabric.sweep.Shard;

/** Reads the values of options. */
public final class Converters {
    private Converters() {}

    public static Duration duration(String text) {
        return Times.duration(text)
                .orElseThrow(() ->
                        new TypeConversionException("'" + text + "' is not a duration such as 500ms, 10s, 5m or 1h"));
    }

    public static FabricId fabricId(String text) {
        try {
            return new FabricId(text);
        } catch (IllegalArgumentException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }

    public static PortId port(String text) {
        try {
            return PortId.parse(text);
        } catch (IllegalArgumentException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }

    public static Shard shard(String text) {
        try {
            return Shard.parse(text);
        } catch (IllegalArgumentException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }

    /** Reads a size such as {@code 500M}, in powers of 1,024. */
    public static final class Bytes implements ITypeConverter<Long> {
        private static final Pattern SIZE = Pattern.compile("([1-9]\\d{0,5}) ?([KMGT])(?:I?B)?");

        @Override
        public Long convert(String text) {
            Matcher parts = SIZE.matcher(text.strip().toUpperCase(Locale.ROOT));
            if (!parts.matches()) {
                throw new TypeConversionException("'" + text + "' is not a size such as 500M or 2G");
            }
            return Long.parseLong(parts.group(1)) << (10 * ("KMGT".indexOf(parts.group(2)) + 1));
        }
    }
}
