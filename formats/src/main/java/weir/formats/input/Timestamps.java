package weir.formats.input;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fabric.Nanos;

/** Finds times in file names and in the lines that scripts print between commands. A time without a zone is UTC. */
public final class Timestamps {
    private static final Pattern GUID = Pattern.compile("0x\\p{XDigit}+");
    private static final Pattern CALENDAR = Pattern.compile("(?<!\\d)((?:19|20)\\d\\d)[-_.]?(\\d\\d)[-_.]?(\\d\\d)"
            + "[-Tt_. ]?(\\d\\d)[-:_.h]?(\\d\\d)(?:[-:_.m]?(\\d\\d)(?:[.,](\\d{1,9}))?)?(?!\\d)"
            + "(?:(?: [A-Z]{2,5}| [+-]\\d{2,4})? ?([+-](?:0\\d|1[0-4]):?(?:00|30|45))(?!\\d)| ?(?:Z|UTC|GMT))?");
    private static final Pattern EPOCH =
            Pattern.compile("(?<![\\p{XDigit}])([12]\\d{9})(?:\\.(\\d{1,9})|(\\d{3}|\\d{6}|\\d{9}))?(?!\\p{XDigit})");
    private static final Pattern DECORATED = Pattern.compile(
            "(?i)[-#=*\\[ \\t]*+(?:(?:date|time|(?:running )?timestamp *+|sweep(?: \\d{1,6}\\b)?)[:=]? *+(?:at )?)?(.*?)[-#=*\\] ]*");
    private static final int LONGEST_LINE = 100;
    private static final List<DateTimeFormatter> DATE_COMMAND = Stream.of(
                    "EEE MMM d HH:mm:ss z yyyy",
                    "EEE MMM d hh:mm:ss a z yyyy",
                    "EEE d MMM HH:mm:ss z yyyy",
                    "EEE d MMM yyyy hh:mm:ss a z",
                    "EEE d MMM yyyy HH:mm:ss z",
                    "EEE, d MMM yyyy HH:mm:ss Z")
            .map(pattern -> DateTimeFormatter.ofPattern(pattern, Locale.US))
            .toList();

    private Timestamps() {}

    /** The time somewhere in the name of a file or folder, in nanoseconds since 1970. */
    public static OptionalLong inName(String name) {
        String text = GUID.matcher(name).replaceAll("x");
        for (Matcher calendar = CALENDAR.matcher(text); calendar.find(); ) {
            OptionalLong time = fromCalendar(calendar);
            if (time.isPresent()) {
                return time;
            }
        }
        Matcher epoch = EPOCH.matcher(text);
        return epoch.find() ? fromEpoch(epoch) : OptionalLong.empty();
    }

    /** The time on a line that holds nothing else, as {@code date} prints it in its usual forms. */
    public static OptionalLong ofLine(String line) {
        Matcher decorated = DECORATED.matcher(line);
        if (line.length() > LONGEST_LINE || !decorated.matches()) {
            return OptionalLong.empty();
        }
        String text = decorated.group(1).replaceAll("\\s+", " ");
        Matcher calendar = CALENDAR.matcher(text);
        if (calendar.matches()) {
            return fromCalendar(calendar);
        }
        Matcher epoch = EPOCH.matcher(text);
        return epoch.matches() ? fromEpoch(epoch) : fromDateCommand(text);
    }

    private static OptionalLong fromDateCommand(String text) {
        for (DateTimeFormatter format : DATE_COMMAND) {
            if (format.parseUnresolved(text, new ParsePosition(0)) != null) {
                try {
                    return OptionalLong.of(
                            Nanos.of(ZonedDateTime.parse(text, format).toInstant()));
                } catch (DateTimeException | ArithmeticException e) {
                    return OptionalLong.empty();
                }
            }
        }
        return OptionalLong.empty();
    }

    private static OptionalLong fromCalendar(Matcher found) {
        int[] fields = IntStream.rangeClosed(1, 6)
                .map(group -> found.group(group) == null ? 0 : Integer.parseInt(found.group(group)))
                .toArray();
        try {
            ZoneOffset zone = found.group(8) == null ? ZoneOffset.UTC : ZoneOffset.of(found.group(8));
            LocalDateTime time = LocalDateTime.of(fields[0], fields[1], fields[2], fields[3], fields[4], fields[5]);
            return OptionalLong.of(Nanos.of(time.toInstant(zone)) + fractionNanos(found.group(7)));
        } catch (DateTimeException e) {
            return OptionalLong.empty();
        }
    }

    private static OptionalLong fromEpoch(Matcher found) {
        String fraction = found.group(2) != null ? found.group(2) : found.group(3);
        return OptionalLong.of(Long.parseLong(found.group(1)) * Nanos.PER_SECOND + fractionNanos(fraction));
    }

    private static long fractionNanos(@Nullable String digits) {
        return digits == null ? 0 : Long.parseLong((digits + "00000000").substring(0, 9));
    }
}
