package weir.formats.reader;

import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.formats.input.Bytes;
import weir.formats.input.TextLines;
import weir.formats.input.Timestamps;
import weir.formats.input.WarningLog;

/**
 * Deals the lines of one file out to formats, so that a pasted terminal session reads like its commands' own output.
 * A line goes to the open section first, then to any format that can start with it. What is left is a prompt, a time,
 * a tool's complaint or progress, a comment or a title; anything else is warned about.
 */
public final class Transcript {
    /** More unknown lines than this above the first section are no title. */
    private static final int TITLE_LINES = 10;

    /** Gives up on a file that has shown nothing known for this long. */
    private static final int SEARCHED_LINES = 100_000;

    private static final Pattern PROMPT = Pattern.compile("(?:\\([\\w.-]++\\) )?"
            + "(?:\\[[^\\]]*[@ ][^\\]]*+\\] ?[#$%>]|[\\w.-]++@[\\w.-]++[^#$%>]*+[#$%>]|[A-Za-z][\\w.-]*+(?::[~/]\\S*? ?)?[#$%>]"
            + "|[$%>+\\u276F])(?: ++(.*))?");
    private static final Pattern COMPLAINT =
            Pattern.compile("\\b(?:ibwarn|iberror|ibpanic):|^\\S+\\.c:\\d+;|^-[EW]- |: command not found$");
    private static final Pattern DECORATION =
            Pattern.compile("#.*|\\{|DR path .* -> .*|[-=*_~`]{3}.*|Script (?:started|done) on .*");
    private static final int LONGEST_PROMPT = 2000;

    private final List<Format> formats;
    private final Place place;
    private final Set<String> found = new LinkedHashSet<>();
    private TextFormat.@Nullable Section section;
    private final Map<String, LastResort.Onlooker> onlookers = new LinkedHashMap<>();
    private int linesAbove;

    private Transcript(List<Format> formats, Place place) {
        this.formats = formats;
        this.place = place;
        for (Format format : formats) {
            if (format instanceof LastResort loose) {
                onlookers.put(loose.name(), loose.watch(place));
            }
        }
    }

    /** Reads a file with the first format that takes it whole, or else by lines. Returns the names of those found. */
    public static List<String> read(List<Format> formats, Place place, Bytes bytes, int longestLine) {
        for (Format format : formats) {
            if (format instanceof FileFormat whole && whole.recognises(place.file(), bytes.head())) {
                try {
                    whole.read(bytes, place);
                } catch (IOException e) {
                    place.warn(Bytes.describe(e));
                }
                return List.of(format.name());
            }
        }
        return new Transcript(formats, place).readLines(bytes, longestLine);
    }

    private List<String> readLines(InputStream in, int longestLine) {
        boolean decoded = true;
        try {
            TextLines lines = new TextLines(in, longestLine);
            place.follow(lines);
            for (String line = lines.next(); line != null; line = lines.next()) {
                if (decoded && line.contains(TextLines.UNDECODED)) {
                    decoded = false;
                    place.warn("some characters are not UTF-8, and are lost; save the file as UTF-8");
                }
                if (!line.isEmpty()) {
                    deal(line);
                }
                if (found.isEmpty() && onlookers.isEmpty() && lines.number() >= SEARCHED_LINES) {
                    break;
                }
            }
        } catch (IOException e) {
            place.warn(String.valueOf(e.getMessage()));
        }
        closeSection();
        onlookers.forEach((name, onlooker) -> {
            if (onlooker.conclude(!found.isEmpty())) {
                found.add(name);
            }
        });
        return List.copyOf(found);
    }

    private void deal(String line) {
        if (!onlookers.isEmpty()) {
            onlookers.values().removeIf(onlooker -> !onlooker.see(line));
        }
        if (!offer(line) && !start(line)) {
            leftOver(line);
        }
    }

    private boolean offer(String line) {
        try {
            return section != null && section.read(line);
        } catch (IllegalArgumentException e) {
            String cause = e instanceof NumberFormatException ? "a number is damaged" : e.getMessage();
            place.warn(cause + ": " + WarningLog.quote(line));
            return true;
        }
    }

    private boolean start(String line) {
        for (Format format : formats) {
            if (format instanceof TextFormat text && text.startsAt(line, place)) {
                if (found.isEmpty() && linesAbove > TITLE_LINES) {
                    place.warn(linesAbove + " lines above this one were not understood");
                }
                closeSection();
                found.add(format.name());
                section = text.open(place);
                return offer(line);
            }
        }
        return false;
    }

    private void leftOver(String line) {
        String text = line.strip();
        OptionalLong time = Timestamps.ofLine(text);
        Matcher prompt = PROMPT.matcher(text);
        if (time.isPresent()) {
            place.counters().readAt(time.getAsLong());
        } else if (COMPLAINT.matcher(text).find()) {
            place.warn("the tool reported " + WarningLog.quote(text));
        } else if (text.length() <= LONGEST_PROMPT && prompt.matches()) {
            closeSection();
            String command = Objects.requireNonNullElse(prompt.group(1), "");
            place.typed(text.substring(0, text.length() - command.length()), command);
        } else if (place.mayBeCut() && section != null) {
            place.warn("the file ends in the middle of a line: " + WarningLog.quote(text));
        } else if (!DECORATION.matcher(text).matches()) {
            linesAbove++;
            if (!found.isEmpty()) {
                place.warn("not understood: " + WarningLog.quote(text));
            }
        }
    }

    private void closeSection() {
        if (section != null) {
            section.close();
            section = null;
        }
    }
}
