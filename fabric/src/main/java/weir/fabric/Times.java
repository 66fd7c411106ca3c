package weir.fabric;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations and times as people type them. */
public final class Times {
    private static final Pattern DURATION = Pattern.compile("(\\d{1,6}(?:\\.\\d{1,3})?) ?(ms|s|m|min|h|d|w)?");

    private Times() {}

    /** Such as {@code 500ms} or {@code 1.5h}. A bare number is seconds. */
    public static Optional<Duration> duration(String text) {
        Matcher parts = DURATION.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            return Optional.empty();
        }
        Duration unit = switch (Objects.requireNonNullElse(parts.group(2), "s")) {
            case "ms" -> Duration.ofMillis(1);
            case "s" -> Duration.ofSeconds(1);
            case "h" -> Duration.ofHours(1);
            case "d" -> Duration.ofDays(1);
            case "w" -> Duration.ofDays(7);
            default -> Duration.ofMinutes(1);
        };
        return Optional.of(Duration.ofMillis(new BigDecimal(parts.group(1))
                .multiply(BigDecimal.valueOf(unit.toMillis()))
                .longValue()));
    }

    /**
     * ISO 8601, {@code now}, or a duration before or after now, such as {@code -7d} or {@code +2h}.
     *
     * @throws java.time.DateTimeException for any other text
     */
    public static Instant time(String text, Instant now) {
        Optional<Duration> offset = text.matches("[-+].*\\p{Alpha}") ? duration(text.substring(1)) : Optional.empty();
        return offset.map(span -> text.startsWith("-") ? now.minus(span) : now.plus(span))
                .orElseGet(() -> text.equalsIgnoreCase("now") ? now : Instant.parse(text));
    }
}
