package weir.formats.ufm;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.formats.draft.Room;
import weir.formats.reader.LineFormat;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/** Reads {@code name{label="text",...} value time} lines. The lines of one port and time make one row. */
final class PrometheusText implements TextFormat.Section {
    private static final Pattern START =
            Pattern.compile("\\s*+[A-Za-z_][\\w.:]*+\\{(?=.*(?i:port_?num|aport))(?=.*(?i:guid|source)).*");
    private static final Pattern NAME =
            Pattern.compile("\\s*+([A-Za-z_][\\w.:]*+)(\\{|\\s++[-+.\\dNI]\\S*+(?:\\s++\\d++)?$)");
    private static final Pattern LABEL =
            Pattern.compile("\\G[\\s,]*+(?:([\\w.]++)\\s*+=\\s*+\"((?:[^\"\\\\]++|\\\\.)*+)\"\\s*+|$)");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");
    private static final Pattern TAIL = Pattern.compile("\\s*+(\\S++)(?:\\s++(\\S++))?");
    private static final int MILLISECOND_DIGITS = 13;
    private static final List<Field.Fact> IDENTITY = List.of(
            Field.Fact.PORT, Field.Fact.PORT_TYPE, Field.Fact.SYSTEM_GUID, Field.Fact.AGGREGATE_PORT, Field.Fact.PLANE);

    private final Place place;
    private final DataUnit unit;
    private final SampleSink sink;
    private final FieldNames names;
    private final Map<String, Labels> labels = new HashMap<>();
    private final Map<Key, UfmRow> rows = new LinkedHashMap<>();

    private PrometheusText(Place place, DataUnit unit, SampleSink sink, FieldNames names) {
        this.place = place;
        this.unit = unit;
        this.sink = sink;
        this.names = names;
    }

    static TextFormat format(DataUnit unit, SampleSink sink) {
        FieldNames names = new FieldNames();
        return new LineFormat(
                "UFM Prometheus text",
                PrometheusText::startsAt,
                place -> new PrometheusText(place, unit, sink, names),
                sink::finish);
    }

    private static boolean startsAt(String line, Place place) {
        return line.indexOf('{') > 0 && START.matcher(line).matches();
    }

    @Override
    public boolean read(String line) {
        Matcher name = NAME.matcher(line);
        if (!name.lookingAt()) {
            return line.startsWith("# TYPE ") || line.startsWith("# HELP ");
        }
        if (!name.group(2).equals("{")) {
            return true;
        }
        int end = line.lastIndexOf('}');
        Matcher tail = TAIL.matcher(line).region(end + 1, line.length());
        if (end < name.end() || !tail.matches() || (place.mayBeCut() && !endsInWholeTime(tail))) {
            throw new IllegalArgumentException("the line is cut or damaged");
        }
        Labels own = labels.computeIfAbsent(line.substring(name.end(), end), this::parseLabels);
        if (own.row().namesAPort() || own.row().facts.containsKey(Field.Fact.AGGREGATE_PORT)) {
            take(own, names.find(name.group(1)), tail.group(1), tail.group(2));
        }
        return true;
    }

    @Override
    public void close() {
        place.draft().room().release(Room.Item.TELEMETRY_ROW, rows.size());
        Rows finished = new Rows(place, sink);
        rows.values().forEach(finished::add);
        finished.flush();
        rows.clear();
    }

    private void take(Labels own, @Nullable Field field, String value, @Nullable String stamp) {
        OptionalLong above = place.counters().time();
        String time = stamp != null ? stamp : above.isPresent() ? Long.toString(above.getAsLong()) : "";
        Key key = new Key(own.identity(), time);
        UfmRow row = rows.get(key);
        if (time.isEmpty() && row != null && field instanceof Field.Count count && has(row, count)) {
            // Without times, only a repeated counter shows where the next scrape starts.
            close();
            row = null;
        }
        if (row == null) {
            place.draft().room().take(Room.Item.TELEMETRY_ROW);
            row = new UfmRow(place.line(), unit);
            rows.put(key, row);
        }
        row.facts.putAll(own.row().facts);
        own.row().figures.forEach(row.figures::putIfAbsent);
        row.put(Field.Fact.TIME, time);
        if (field != null && !(field instanceof Field.Fact fact && row.facts.containsKey(fact))) {
            row.put(field, value);
        }
    }

    private Labels parseLabels(String text) {
        UfmRow row = new UfmRow(place.line(), unit);
        Matcher label = LABEL.matcher(text);
        while (label.find()) {
            if (label.group(1) == null) {
                return new Labels(
                        row,
                        row.guid() + IDENTITY.stream().map(row::text).toList().toString());
            }
            Field field = names.find(label.group(1));
            if (field != null) {
                row.putOrWarn(field, label.group(1), unescaped(label.group(2)).strip(), place::warn);
            }
        }
        throw new IllegalArgumentException("the labels are damaged");
    }

    /** The labels of a series, which are read once however many metrics share them. */
    private record Labels(UfmRow row, String identity) {}

    private record Key(String identity, String time) {}

    private static boolean has(UfmRow row, Field.Count count) {
        return row.counters.containsKey(
                count.meaning().wide()
                        ? count.meaning().counter().extended()
                        : count.meaning().counter().basic());
    }

    private static boolean endsInWholeTime(Matcher tail) {
        return tail.group(2) != null && tail.group(2).length() == MILLISECOND_DIGITS;
    }

    private static String unescaped(String text) {
        return ESCAPE.matcher(text)
                .replaceAll(escape -> escape.group(1).equals("n") ? " " : Matcher.quoteReplacement(escape.group(1)));
    }
}
