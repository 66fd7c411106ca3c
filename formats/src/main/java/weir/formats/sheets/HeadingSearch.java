package weir.formats.sheets;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.formats.input.Separator;
import weir.formats.reader.Place;

/** Looks for headings among the lines that no section took. A quoted heading may hold line breaks. */
final class HeadingSearch {
    /** Every sheet has one of these in a heading, and most other lines have none. */
    private static final Pattern HINT =
            Pattern.compile("(?i)port|hca|interface|guid|role|type|class|kind|group|source|src|from|sender");

    private static final int LONGEST_OPEN_HEADINGS = 1000;

    private static final int FIRST_LINES = 11;

    private final Map<Integer, String> firstLines = new TreeMap<>();
    private @Nullable Place lastPlace;
    private int lastLine;
    private String open = "";
    private Optional<ColumnLayout> found = Optional.empty();

    Optional<ColumnLayout> endingAt(String line, Place place) {
        boolean sameFile = place.equals(lastPlace);
        if (sameFile && place.line() == lastLine) {
            return found;
        }
        if (!sameFile) {
            firstLines.clear();
        }
        if (firstLines.size() < FIRST_LINES && line.length() <= LONGEST_OPEN_HEADINGS) {
            firstLines.put(place.line(), line);
        }
        String joined = sameFile && !open.isEmpty() && place.line() == lastLine + 1 ? open + "\n" + line : line;
        found = layout(joined);
        if (found.isEmpty() && joined.length() > line.length()) {
            found = layout(line);
        }
        if (found.isEmpty() && firstLines.containsKey(place.line())) {
            found = unheaded(line);
        }
        boolean goesOn = found.isEmpty()
                && joined.length() <= LONGEST_OPEN_HEADINGS
                && joined.chars().filter(c -> c == '"').count() % 2 == 1;
        open = goesOn ? joined : "";
        lastPlace = place;
        lastLine = place.line();
        return found;
    }

    /** Only a message trace may lack headings, and only if no line above could be headings of another meaning. */
    private Optional<ColumnLayout> unheaded(String line) {
        return Stream.of(Separator.values())
                .filter(separator -> separator.isIn(line) && !separator.leavesQuoteOpen(line))
                .filter(separator -> firstLines.values().stream()
                                .filter(above -> isTabular(above, separator))
                                .count()
                        == 1)
                .flatMap(separator -> MessageSheet.startingWith(line, separator).stream())
                .findFirst();
    }

    private static boolean isTabular(String line, Separator separator) {
        return separator.split(line).stream().filter(cell -> !cell.isEmpty()).count() > 2;
    }

    /** Which column the file lacks to be a sheet of this kind, if one of its first lines lacks only one, or only its separators. */
    Optional<String> missingColumn(SheetKind kind, Place place) {
        if (!place.equals(lastPlace)) {
            return Optional.empty();
        }
        return firstLines.entrySet().stream()
                .flatMap(line -> Stream.of(Separator.values())
                        .flatMap(separator -> kind.lackedBy(separator.split(line.getValue())).stream())
                        .map(heading -> "as a " + kind.title() + ", line " + line.getKey() + " lacks the column '"
                                + heading + "'"))
                .findFirst()
                .or(() -> firstLines.entrySet().stream()
                        .filter(line -> Stream.of("  ++", " ++")
                                .anyMatch(blanks -> kind.under(new Headings(
                                                List.of(line.getValue().split(blanks, -1))))
                                        .isPresent()))
                        .map(
                                line -> "as a " + kind.title() + ", line " + line.getKey()
                                        + " has only spaces between its cells, as when a copy loses its tabs; save the sheet as CSV")
                        .findFirst());
    }

    ColumnLayout found() {
        return found.orElseThrow();
    }

    static Optional<ColumnLayout> layout(String text) {
        return HINT.matcher(text).find() ? ColumnLayout.of(text) : Optional.empty();
    }
}
