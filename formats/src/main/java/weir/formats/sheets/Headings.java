package weir.formats.sheets;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import weir.formats.input.WarningLog;

/** A row of headings. They are compared by their letters and digits alone, without what stands in brackets. */
final class Headings {
    static final int ABSENT = -1;

    private static final Pattern NOISE = Pattern.compile("\\([^()]*+\\)|\\[[^\\[\\]]*+]|[^\\p{L}\\d\\uFFFD]");

    private final List<String> texts;
    private final List<String> keys;
    private final List<String> doubts = new ArrayList<>();

    Headings(List<String> texts) {
        this.texts = texts;
        this.keys = texts.stream().map(Headings::key).toList();
    }

    static String key(String text) {
        return NOISE.matcher(text).replaceAll("").toLowerCase(Locale.ROOT);
    }

    boolean are(List<String> cells) {
        return texts.equals(cells);
    }

    int size() {
        return texts.size();
    }

    String text(int column) {
        return texts.get(column);
    }

    List<String> keys() {
        return keys;
    }

    /** The column of the first of these synonyms that heads one, or {@link #ABSENT}. */
    int column(String... synonyms) {
        for (String synonym : synonyms) {
            int column = keys.indexOf(synonym);
            if (column != ABSENT) {
                if (keys.lastIndexOf(synonym) != column) {
                    doubt("several columns are headed " + WarningLog.quote(text(column)) + "; the first was read");
                }
                return column;
            }
        }
        return ABSENT;
    }

    List<Integer> columns(Pattern key) {
        return IntStream.range(0, size())
                .filter(column -> key.matcher(keys.get(column)).matches())
                .boxed()
                .toList();
    }

    /** Notes something to warn about if these headings turn out to be a sheet's. */
    void doubt(String message) {
        doubts.add(message);
    }

    List<String> doubts() {
        return doubts;
    }
}
