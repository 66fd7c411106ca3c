package weir.formats.slurm;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A job's times, as Slurm prints them and as spreadsheets save them. Without a zone they are local, as Slurm's are. */
final class JobTimes {
    /** The two ways to read {@code 03/04/2026}. */
    enum DateOrder {
        DAY_FIRST,
        MONTH_FIRST
    }

    private static final Pattern NONE = Pattern.compile("(?i)|none|unknown|n/a|null|nan?|nat|-|0");
    private static final Pattern EPOCH_SECONDS = Pattern.compile("(\\d(?:[,.' ]?\\d{3}){3})(?:[.,]0++)?");
    /** Days since the end of 1899, which is what a spreadsheet's cell holds. */
    private static final Pattern SERIAL_DAYS = Pattern.compile("[45]\\d{4}[.,]\\d{1,15}");

    private static final LocalDateTime SERIAL_ZERO = LocalDateTime.of(1899, 12, 30, 0, 0);
    private static final Pattern DAY_AND_MONTH = Pattern.compile("\\d{1,2}([-/.]) ?\\d{1,2}\\1");
    private static final Pattern DATE_AND_CLOCK = Pattern.compile("(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*+,? )?"
            + "(?<date>.{6,24}?)(?:T|,? ++(?:at )?)(?<clock>\\d{1,2}:\\d\\d(?::\\d\\d)?)(?:[.,]\\d++)?"
            + " ?(?<half>[ap]m)? ?(?<zone>Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d)?)?(?:\\[[\\w/]++\\])?");
    private static final Pattern ELAPSED = Pattern.compile("(?:(\\d{1,4})-)?(\\d{1,4}):(\\d\\d):(\\d\\d)");
    private static final List<DateTimeFormatter> PLAIN_DATES = List.of(
            formatter("uuuu M d").toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT),
            beforeYear("d MMM "),
            beforeYear("d MMMM "),
            beforeYear("MMM d "),
            beforeYear("MMMM d "));
    private static final DateTimeFormatter DAY_MONTH = beforeYear("d M ");
    private static final DateTimeFormatter MONTH_DAY = beforeYear("M d ");
    private static final DateTimeFormatter CLOCK = formatter("H:mm[:ss]").toFormatter(Locale.US);
    private static final DateTimeFormatter HALF_DAY_CLOCK =
            formatter("h:mm[:ss]a").toFormatter(Locale.US);

    private JobTimes() {}

    private static DateTimeFormatterBuilder formatter(String pattern) {
        return new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(pattern);
    }

    private static DateTimeFormatter beforeYear(String pattern) {
        return formatter(pattern)
                .appendValueReduced(ChronoField.YEAR, 2, 4, 2000)
                .toFormatter(Locale.US)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    static boolean isNone(String cell) {
        return NONE.matcher(cell).matches();
    }

    /** False for a word, which shows that the cells of a row have moved. */
    static boolean couldBe(String cell) {
        return cell.chars().anyMatch(c -> Character.isDigit(c) || c == '#') || isNone(cell);
    }

    static boolean needsOrder(String cell) {
        return DAY_AND_MONTH.matcher(cell).lookingAt();
    }

    /** None if the cell is no time when read in this order. A date without its time of day is none either. */
    static Optional<Instant> read(String cell, DateOrder order) {
        Matcher epoch = EPOCH_SECONDS.matcher(cell);
        if (epoch.matches()) {
            return Optional.of(
                    Instant.ofEpochSecond(Long.parseLong(epoch.group(1).replaceAll("\\D", ""))));
        }
        if (SERIAL_DAYS.matcher(cell).matches()) {
            double days = Double.parseDouble(cell.replace(',', '.'));
            LocalDateTime time =
                    SERIAL_ZERO.plusSeconds(Math.round(days * Duration.ofDays(1).toSeconds()));
            return Optional.of(time.atZone(ZoneId.systemDefault()).toInstant());
        }
        Matcher parts = DATE_AND_CLOCK.matcher(cell);
        if (!parts.matches()) {
            return Optional.empty();
        }
        try {
            LocalTime clock = parts.group("half") == null
                    ? LocalTime.parse(parts.group("clock"), CLOCK)
                    : LocalTime.parse(parts.group("clock") + parts.group("half"), HALF_DAY_CLOCK);
            ZoneId zone = parts.group("zone") == null
                    ? ZoneId.systemDefault()
                    : ZoneId.of(parts.group("zone").toUpperCase(Locale.ROOT));
            return date(parts.group("date"), order)
                    .map(date -> date.atTime(clock).atZone(zone).toInstant());
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    private static Optional<LocalDate> date(String text, DateOrder order) {
        String words = text.replaceAll("[-/., ]++", " ").strip();
        if (needsOrder(text)) {
            // No country writes the month first with dots.
            boolean dayFirst = order == DateOrder.DAY_FIRST || text.contains(".");
            return Optional.of(LocalDate.parse(words, dayFirst ? DAY_MONTH : MONTH_DAY));
        }
        return PLAIN_DATES.stream()
                .filter(format -> format.parseUnresolved(words, new ParsePosition(0)) != null)
                .findFirst()
                .map(format -> LocalDate.parse(words, format));
    }

    /** sacct's {@code Elapsed} or {@code ElapsedRaw}. */
    static Optional<Duration> elapsed(String cell) {
        Matcher parts = ELAPSED.matcher(cell);
        if (!parts.matches()) {
            return cell.matches("\\d{1,9}") ? Optional.of(Duration.ofSeconds(Long.parseLong(cell))) : Optional.empty();
        }
        return Optional.of(Duration.ofDays(parts.group(1) == null ? 0 : Long.parseLong(parts.group(1)))
                .plusHours(Long.parseLong(parts.group(2)))
                .plusMinutes(Long.parseLong(parts.group(3)))
                .plusSeconds(Long.parseLong(parts.group(4))));
    }
}
