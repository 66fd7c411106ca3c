package weir.formats.sheets;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.formats.input.WarningLog;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/**
 * Turns the lines below some headings into rows. A quote that is never closed costs only its own line. From a number
 * such as {@code 1,250} on, rows wait until another number shows the sheet's decimal mark.
 */
final class SheetSection implements TextFormat.Section {
    private static final int MOST_LINES_IN_A_ROW = 50;
    private static final int MOST_WAITING_ROWS = 100_000;

    private record Line(int number, String text) {}

    private final ColumnLayout layout;
    private final Place place;
    private final int headingLine;
    private final Numbers numbers;
    private final List<Line> open = new ArrayList<>();
    private final Map<Line, List<String>> waiting = new LinkedHashMap<>();

    SheetSection(ColumnLayout layout, Place place) {
        this.layout = layout;
        this.place = place;
        this.headingLine = place.line();
        this.numbers = new Numbers(layout.separator());
        layout.headings().doubts().forEach(place::warn);
    }

    @Override
    public boolean read(String text) {
        if (layout.headed() && place.line() == headingLine) {
            return true;
        }
        Line line = new Line(place.line(), text);
        if (!open.isEmpty()) {
            continueRow(line);
        } else if (layout.separator().leavesQuoteOpen(text)) {
            open.add(line);
        } else {
            return take(line);
        }
        return true;
    }

    private void continueRow(Line line) {
        open.add(line);
        if (line.text().indexOf('"') >= 0 && !layout.separator().leavesQuoteOpen("\"" + line.text())) {
            String joined = open.stream().map(Line::text).collect(Collectors.joining("\n"));
            if (layout.separator().isWellQuoted(joined)) {
                takeOrWarn(new Line(open.get(0).number(), joined));
                open.clear();
            } else {
                giveUpOnQuote();
            }
        } else if (open.size() == MOST_LINES_IN_A_ROW) {
            giveUpOnQuote();
        }
    }

    private void giveUpOnQuote() {
        for (Line line : open) {
            if (layout.separator().leavesQuoteOpen(line.text())) {
                warn(line, "a quote is not closed");
            } else {
                takeOrWarn(line);
            }
        }
        open.clear();
    }

    private void takeOrWarn(Line line) {
        if (!take(line)) {
            warn(line, "not understood");
        }
    }

    /** False for what is no row of this sheet: a prompt, a comment, a title or other headings. */
    private boolean take(Line line) {
        if (line.text().startsWith("#") && !line.text().matches("#(?:N/A|[A-Z/0]++[!?]).*")) {
            return false;
        }
        List<String> cells = layout.separator().split(line.text());
        if (cells.stream().allMatch(String::isEmpty)) {
            return true;
        }
        if (cells.size() == 1 || isHeadings(line, cells)) {
            return false;
        }
        String number =
                new Row(cells, layout.headings(), numbers).text(layout.sheet().numberColumn());
        numbers.learnFrom(number);
        if (waiting.isEmpty() && !numbers.isInDoubt(number)) {
            deliver(line, cells);
        } else {
            waiting.put(line, cells);
            if (numbers.knowsItsMark() || waiting.size() == MOST_WAITING_ROWS) {
                deliverWaiting();
            }
        }
        return true;
    }

    /** A row such as {@code switch1,Port 1,switch2,Port 2} could be headings too, so none with a digit is taken so. */
    private boolean isHeadings(Line line, List<String> cells) {
        return layout.headings().are(cells)
                || ((cells.size() != layout.headings().size()
                                || line.text().chars().noneMatch(Character::isDigit))
                        && cells.stream().noneMatch(cell -> !cell.isEmpty() && Character.isDigit(cell.charAt(0)))
                        && HeadingSearch.layout(line.text()).isPresent());
    }

    private void deliverWaiting() {
        waiting.forEach(this::deliver);
        waiting.clear();
    }

    private void deliver(Line line, List<String> cells) {
        place.draft().sheets().countRow(place.file().name());
        try {
            Row row = new Row(cells, layout.headings(), numbers);
            row.checkWidth();
            layout.sheet().read(row, place.draft().sheets());
            row.doubts().forEach(doubt -> place.warnAt(line.number(), doubt));
        } catch (IllegalArgumentException e) {
            warn(line, e.getMessage());
        }
    }

    private void warn(Line line, @Nullable String cause) {
        place.warnAt(
                line.number(),
                cause + "; left out " + WarningLog.quote(line.text().replace('\n', ' ')));
    }

    @Override
    public void close() {
        giveUpOnQuote();
        deliverWaiting();
    }
}
