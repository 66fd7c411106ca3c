package weir.formats.ufm;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.formats.input.Separator;
import weir.formats.input.WarningLog;
import weir.formats.reader.LineFormat;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/** Reads a row for each port and time, under a header that names a GUID, a port and a counter or gauge. */
final class TelemetryCsv implements TextFormat.Section {
    private static final Pattern PORT = Pattern.compile("(?i)port");
    private static final Pattern ROUNDED = Pattern.compile("\\d[.,]?\\d*[eE]\\+\\d+");

    private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}([.,' ])\\d{3}(?:\\1\\d{3})*+");

    private final Place place;
    private final DataUnit unit;
    private final FieldNames names;
    private final Rows rows;
    private @Nullable Header header;

    private TelemetryCsv(Place place, DataUnit unit, SampleSink sink, FieldNames names) {
        this.place = place;
        this.unit = unit;
        this.names = names;
        this.rows = new Rows(place, sink);
    }

    static TextFormat format(DataUnit unit, SampleSink sink) {
        FieldNames names = new FieldNames();
        return new LineFormat(
                "UFM CSV",
                (line, place) -> startsAt(line, unit, names),
                place -> new TelemetryCsv(place, unit, sink, names),
                sink::finish);
    }

    private static boolean startsAt(String line, DataUnit unit, FieldNames names) {
        return PORT.matcher(line).find() && header(line, unit, names).isPresent();
    }

    @Override
    public boolean read(String line) {
        if (header == null) {
            header = header(line, unit, names).orElseThrow();
            return true;
        }
        List<String> cells = header.separator().split(line);
        if (cells.stream().allMatch(String::isEmpty)) {
            return true;
        }
        if (cells.size() <= 2 || line.startsWith("#") || isHeader(line, cells)) {
            return false;
        }
        // Empty cells at the end of a line with tabs are lost with its trailing blanks.
        boolean tooFew = cells.size() < header.width() && (header.separator() != Separator.TAB || place.mayBeCut());
        if (tooFew || cells.stream().skip(header.width()).anyMatch(cell -> !cell.isEmpty())) {
            throw new IllegalArgumentException(
                    "the row has " + cells.size() + " cells and its header " + header.width());
        }
        rows.add(row(header, cells));
        return true;
    }

    @Override
    public void close() {
        rows.flush();
    }

    private boolean isHeader(String line, List<String> cells) {
        return cells.stream().anyMatch(cell -> cell.regionMatches(true, 0, "port", 0, "port".length()))
                && header(line, unit, names).isPresent();
    }

    private UfmRow row(Header under, List<String> cells) {
        UfmRow row = new UfmRow(place.line(), unit);
        place.counters().time().ifPresent(above -> row.put(Field.Fact.TIME, Long.toString(above)));
        for (Column column : under.columns()) {
            String text = column.index() < cells.size() ? cells.get(column.index()) : "";
            boolean exact = column.field() instanceof Field.Count || column.field() == Field.Fact.TIME;
            boolean grouped = exact && GROUPED.matcher(text).matches();
            String doubt = null;
            if (place.mayBeCut() && column.index() == cells.size() - 1 && !text.isEmpty()) {
                doubt = "may be cut, since the last line has no end";
            } else if (grouped && text.matches("\\d++[.,]000")) {
                doubt = "may have a separator of thousands or a decimal one; import the column as text";
            } else if (column.field() == Field.Fact.TIME
                    && UfmValues.isAbsent(text)
                    && !row.facts.containsKey(Field.Fact.TIME)) {
                doubt = "is missing";
            } else if (exact && text.indexOf('+') > 0 && ROUNDED.matcher(text).matches()) {
                doubt = "was rounded by a spreadsheet; import the column as text";
            }
            if (doubt == null) {
                row.putOrWarn(column.field(), column.name(), grouped ? text.replaceAll("\\D", "") : text, place::warn);
            } else if (column.field() == Field.Fact.TIME || column.field() == Field.Fact.NODE_GUID) {
                throw new IllegalArgumentException("the row is left out: " + column.name() + " " + doubt);
            } else {
                place.warn(column.name() + " is left out: " + WarningLog.quote(text) + " " + doubt);
            }
        }
        return row;
    }

    private record Column(int index, String name, Field field) {}

    private record Header(Separator separator, int width, List<Column> columns) {}

    private static Optional<Header> header(String line, DataUnit unit, FieldNames names) {
        for (Separator separator : Separator.values()) {
            List<String> cells = separator.isIn(line) ? separator.split(line) : List.of();
            List<Column> columns = new ArrayList<>();
            UfmRow named = new UfmRow(0, unit);
            boolean measures = false;
            for (int index = 0; index < cells.size() && cells.size() > 2; index++) {
                Field field = names.find(cells.get(index));
                if (field instanceof Field.Fact fact) {
                    named.facts.put(fact, "");
                }
                if (field != null) {
                    measures |= !(field instanceof Field.Fact);
                    columns.add(new Column(index, cells.get(index), field));
                }
            }
            if (named.namesAPort()
                    && (measures || named.facts.keySet().containsAll(List.of(Field.Fact.TIME, Field.Fact.PEER_GUID)))) {
                int width = cells.size();
                while (cells.get(width - 1).isEmpty()) {
                    width--;
                }
                return Optional.of(new Header(separator, width, columns));
            }
        }
        return Optional.empty();
    }
}
