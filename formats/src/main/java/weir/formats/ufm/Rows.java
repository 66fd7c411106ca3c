package weir.formats.ufm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.counters.Counter;
import weir.formats.draft.Room;
import weir.formats.input.WarningLog;
import weir.formats.reader.Place;

/**
 * Turns a reader's rows into samples, oldest first. An XDR port may come as planes and again as their sum; the planes
 * are kept, since each has its own cable and tables.
 */
final class Rows {
    /** A long file is handed on in batches of about this many rows, or fewer where room is short. */
    private static final int BATCH_ROWS = 200_000;

    private final Place place;
    private final SampleSink sink;
    private final List<UfmRow> rows = new ArrayList<>();
    private final Set<Field.Unread> warned = new HashSet<>();

    Rows(Place place, SampleSink sink) {
        this.place = place;
        this.sink = sink;
    }

    /** Adds a row that will get no more fields. */
    void add(UfmRow row) {
        Room room = place.draft().room();
        if (!rows.isEmpty()
                && rows.size() >= Math.min(BATCH_ROWS, room.left(Room.Item.TELEMETRY_ROW) / 4)
                && !row.text(Field.Fact.TIME).equals(rows.get(rows.size() - 1).text(Field.Fact.TIME))) {
            flush();
        }
        room.take(Room.Item.TELEMETRY_ROW);
        rows.add(row);
    }

    void flush() {
        Set<UfmRow> sums = sums();
        List<PortSample> samples = new ArrayList<>(rows.size());
        for (UfmRow row : rows) {
            try {
                if (!sums.contains(row)) {
                    sample(row).ifPresent(samples::add);
                }
            } catch (IllegalArgumentException e) {
                place.warnAt(row.line, "a port is left out: " + e.getMessage());
            }
        }
        warnOfUnreadCounters();
        place.draft().room().release(Room.Item.TELEMETRY_ROW, rows.size());
        rows.clear();
        samples.sort(Comparator.comparingLong(sample -> sample.wallNanos().orElse(Long.MIN_VALUE)));
        sink.accept(samples, place);
    }

    /** Telemetry has a hundred columns that Weir has no use for. One is missed only if no other gives its counter. */
    private void warnOfUnreadCounters() {
        Set<Counter> read = EnumSet.noneOf(Counter.class);
        rows.forEach(row -> row.counters.keySet().forEach(register -> read.add(register.counter())));
        for (UfmRow row : rows) {
            for (Field.Unread column : row.unread) {
                if (!read.contains(column.like()) && warned.add(column)) {
                    place.warnAt(
                            row.line,
                            WarningLog.quote(column.name())
                                    + " is not a name that Weir knows, and is left out; if it is "
                                    + column.like().label() + ", export it under that name");
                }
            }
        }
    }

    private static Optional<PortSample> sample(UfmRow row) {
        Guid guid = row.guid();
        int port = row.number(Field.Fact.PORT);
        if (guid == null || port < 0) {
            throw new IllegalArgumentException(
                    row.facts.containsKey(Field.Fact.AGGREGATE_PORT) && !row.namesAPort()
                            ? "it is a sum of planes; let UFM export the planes"
                            : "its GUID or port number is missing or damaged");
        }
        if (port == PortId.MAX_PORT + 1) {
            // The sum of a node's ports.
            return Optional.empty();
        }
        String time = row.facts.get(Field.Fact.TIME);
        OptionalLong nanos = time == null ? OptionalLong.empty() : OptionalLong.of(UfmValues.nanos(time));
        return Optional.of(new PortSample(new PortId(guid, port), nanos, row));
    }

    /** Where one aggregate port has rows of several types, all but those of the planes' type. */
    private Set<UfmRow> sums() {
        Map<String, Map<String, List<UfmRow>>> byPortAndType = new HashMap<>();
        for (UfmRow row : rows) {
            if (row.number(Field.Fact.AGGREGATE_PORT) > 0 || isCalledSum(row)) {
                String system = String.valueOf(
                        Optional.ofNullable(row.guid(Field.Fact.SYSTEM_GUID)).orElseGet(row::guid));
                byPortAndType
                        .computeIfAbsent(system + "/" + row.number(Field.Fact.AGGREGATE_PORT), key -> new TreeMap<>())
                        .computeIfAbsent(
                                row.text(Field.Fact.PORT_TYPE) + (row.number(Field.Fact.PLANE) > 0),
                                key -> new ArrayList<>())
                        .add(row);
            }
        }
        boolean planesNamed =
                rows.stream().anyMatch(row -> row.text(Field.Fact.PORT_TYPE).equalsIgnoreCase("plane"));
        Set<UfmRow> sums = new HashSet<>();
        for (Map<String, List<UfmRow>> byType : byPortAndType.values()) {
            // port_type may be a code. Planes still outnumber their sum.
            List<UfmRow> planes = Collections.max(
                    byType.values(),
                    Comparator.<List<UfmRow>, Boolean>comparing(type -> !isCalledSum(type.get(0)))
                            .thenComparing(type -> type.get(0).number(Field.Fact.PLANE) > 0)
                            .thenComparingInt(List::size));
            for (List<UfmRow> type : byType.values()) {
                if (!type.get(0).equals(planes.get(0)) || (planesNamed && isCalledSum(type.get(0)))) {
                    sums.addAll(type);
                }
            }
        }
        return sums;
    }

    private static boolean isCalledSum(UfmRow row) {
        return row.text(Field.Fact.PORT_TYPE).regionMatches(true, 0, "aggregate", 0, "aggregate".length());
    }
}
