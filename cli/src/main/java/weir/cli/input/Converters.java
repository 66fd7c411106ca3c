package weir.cli.input;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;
import weir.fabric.FabricId;
import weir.fabric.PortId;
import weir.fabric.sweep.Shard;

/** Reads the values of options. */
public final class Converters {
    private static final Pattern DURATION = Pattern.compile("(\\d{1,6}(?:\\.\\d{1,3})?) ?(ms|s|m|min|h|d)?");

    private Converters() {}

    public static Duration duration(String text) {
        Matcher parts = DURATION.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw new TypeConversionException("'" + text + "' is not a duration such as 500ms, 10s, 5m or 1h");
        }
        Duration unit = switch (Objects.requireNonNullElse(parts.group(2), "s")) {
            case "ms" -> Duration.ofMillis(1);
            case "s" -> Duration.ofSeconds(1);
            case "h" -> Duration.ofHours(1);
            case "d" -> Duration.ofDays(1);
            default -> Duration.ofMinutes(1);
        };
        return Duration.ofMillis(new BigDecimal(parts.group(1))
                .multiply(BigDecimal.valueOf(unit.toMillis()))
                .longValue());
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
