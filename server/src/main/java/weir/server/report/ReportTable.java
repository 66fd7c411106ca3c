package weir.server.report;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table as the template draws it. All of its words are plain text. */
public record ReportTable(List<Heading> headings, List<List<Cell>> rows) {
    /** @param style the class of the column's cells */
    public record Heading(String text, String style) {}

    /**
     * @param note smaller, on a line below
     * @param tone good, warning or bad; empty for none
     */
    public record Cell(
            String text, String note, String tone, @Nullable Bar bar) {
        static Cell of(String text) {
            return of(text, "");
        }

        static Cell of(String text, String note) {
            return new Cell(text, note, "", null);
        }

        Cell in(String otherTone) {
            return new Cell(text, note, otherTone, bar);
        }
    }

    /** A range, in whole thousandths of the column's width. */
    public record Bar(long least, long most) {}

    record Column<T>(Heading heading, Function<T, Cell> cell, boolean shown) {
        Column<T> onlyIf(boolean wanted) {
            return new Column<>(heading, cell, wanted);
        }
    }

    static <T> Column<T> words(String heading, Function<T, Cell> cell) {
        return new Column<>(new Heading(heading, "words"), cell, true);
    }

    static <T> Column<T> figures(String heading, Function<T, Cell> cell) {
        return new Column<>(new Heading(heading, "figures"), cell, true);
    }

    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    static <T> ReportTable of(List<T> items, Column<T>... columns) {
        List<Column<T>> shown = Stream.of(columns).filter(Column::shown).toList();
        return new ReportTable(
                shown.stream().map(Column::heading).toList(),
                items.stream()
                        .map(item -> shown.stream()
                                .map(column -> column.cell.apply(item))
                                .toList())
                        .toList());
    }
}
