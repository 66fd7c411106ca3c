package weir.formats.input;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;

/** What stands between cells, and how to split a row at it. */
public enum Separator {
    TAB('\t'),
    SEMICOLON(';'),
    PIPE('|'),
    COMMA(',');

    private final char character;

    Separator(char character) {
        this.character = character;
    }

    public boolean isIn(String text) {
        return text.indexOf(character) >= 0;
    }

    /** The cells of one row, without blanks around them. */
    public List<String> split(String text) {
        try {
            Iterator<CsvRecord> rows = reader(text).iterator();
            List<String> cells = new ArrayList<>(rows.hasNext() ? rows.next().getFields() : List.of());
            cells.replaceAll(Separator::plain);
            return cells;
        } catch (CsvParseException e) {
            // Text after a closing quote, as in: "spare" rack. The quotes were not meant as CSV.
            return Arrays.stream(text.split(Pattern.quote(String.valueOf(character)), -1))
                    .map(Separator::plain)
                    .toList();
        }
    }

    /** Undoes the two ways to keep a spreadsheet from taking text for a number: {@code '007} and {@code ="007"}. */
    public static String plain(String cell) {
        String text = cell.replace('\n', ' ').strip();
        if (text.length() > 2 && text.startsWith("=\"") && text.endsWith("\"")) {
            return text.substring(2, text.length() - 1);
        }
        return text.startsWith("'") && text.lastIndexOf('\'') == 0 ? text.substring(1) : text;
    }

    /** Whether every quote that closes a cell stands at its end. */
    public boolean isWellQuoted(String text) {
        try {
            return reader(text).iterator().hasNext();
        } catch (CsvParseException e) {
            return false;
        }
    }

    private CsvReader<CsvRecord> reader(String text) {
        return CsvReader.builder()
                .fieldSeparator(character)
                .trimWhitespacesAroundQuotes(text.indexOf('"') >= 0)
                .ofCsvRecord(text);
    }

    /** Whether the text ends within a quoted cell. A quote in the middle of a cell, as in {@code 19" rack}, opens none. */
    public boolean leavesQuoteOpen(String text) {
        boolean quoted = false;
        boolean mayOpen = true;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '"' && (quoted || mayOpen)) {
                quoted = !quoted;
            } else if (!quoted) {
                mayOpen = c == character || (mayOpen && c == ' ');
            }
        }
        return quoted;
    }
}
