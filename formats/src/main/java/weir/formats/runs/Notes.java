package weir.formats.runs;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fabric.topology.LinkRate;
import weir.formats.reader.Place;

/** What a file's comments state, as in {@code # rate: 100 Gb/s}: the facts that a simulator leaves out of its output. */
final class Notes {
    private static final Pattern NOTE = Pattern.compile(
            "(?i)\"?# *+((?:local |global |terminal )?rate|terminals|values|cycle|duration) *+[:=] *+(.{1,60}?)[\",;|\\t]*+");

    private record Note(int line, String value) {}

    private final Map<String, Note> notes = new HashMap<>();
    private @Nullable Place file;

    /** Returns whether the line is a comment. */
    boolean see(String line, Place place) {
        String text = line.stripLeading();
        if (!text.startsWith("#") && !text.startsWith("\"#")) {
            return false;
        }
        Matcher note = NOTE.matcher(text);
        if (note.matches()) {
            if (!place.equals(file)) {
                notes.clear();
                file = place;
            }
            notes.put(note.group(1).toLowerCase(Locale.ROOT), new Note(place.line(), note.group(2)));
        }
        return true;
    }

    /** None if the file does not state it, or with a warning if it cannot be read. */
    <T> Optional<T> get(String key, Place place, Function<String, T> reader) {
        Note note = place.equals(file) ? notes.get(key) : null;
        if (note == null) {
            return Optional.empty();
        }
        try {
            return Optional.of(reader.apply(note.value()));
        } catch (IllegalArgumentException e) {
            place.warnAt(note.line(), key + " is left out: " + e.getMessage());
            return Optional.empty();
        }
    }

    Optional<LinkRate> rate(String key, Place place) {
        return get(key, place, text -> RunCells.rate(text, 1));
    }
}
