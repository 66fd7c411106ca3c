package weir.monitor.replay;

import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How many times faster than it was recorded a replay plays. */
public record Speed(double times) {
    public static final Speed MAX = new Speed(Double.POSITIVE_INFINITY);

    public Speed {
        if (!(times > 0)) {
            throw new IllegalArgumentException("a speed must be above 0");
        }
    }

    /** Reads {@code 60}, {@code 0.5x}, {@code 1e-6} or {@code max}. */
    public static Speed parse(String text) {
        String word = text.strip().toLowerCase(Locale.ROOT);
        try {
            return word.equals("max") ? MAX : new Speed(new BigDecimal(word.replaceFirst("x$", "")).doubleValue());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a speed: use a number above 0, such as 1, 60 or 1e-6, or max", e);
        }
    }

    /** The wall time that so much recorded time takes to play. */
    long wallNanos(double recordedNanos) {
        return (long) (recordedNanos / times);
    }

    @Nullable
    Double orNull() {
        return Double.isFinite(times) ? times : null;
    }

    @Override
    public String toString() {
        return Double.isFinite(times) ? Double.toString(times) : "max";
    }
}
