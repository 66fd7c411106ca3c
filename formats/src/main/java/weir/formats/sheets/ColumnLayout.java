package weir.formats.sheets;

import java.util.List;
import java.util.Optional;
import weir.formats.input.Separator;

/**
 * What a row of headings says of the rows below it.
 *
 * @param headed false if the file has no such row, and the headings are assumed
 */
record ColumnLayout(SheetKind kind, Sheet sheet, Separator separator, Headings headings, boolean headed) {
    private static final int LONGEST_HEADINGS = 10_000;

    static Optional<ColumnLayout> of(String text) {
        if (text.length() > LONGEST_HEADINGS) {
            return Optional.empty();
        }
        for (Separator separator : Separator.values()) {
            if (separator.isIn(text) && !separator.leavesQuoteOpen(text)) {
                List<String> cells = separator.split(text);
                for (SheetKind kind : SheetKind.values()) {
                    Headings headings = new Headings(cells);
                    Optional<Sheet> sheet = kind.under(headings);
                    if (sheet.isPresent()) {
                        return Optional.of(new ColumnLayout(kind, sheet.get(), separator, headings, true));
                    }
                }
            }
        }
        return Optional.empty();
    }
}
