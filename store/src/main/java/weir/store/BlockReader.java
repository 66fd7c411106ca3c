package weir.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import weir.fabric.FabricId;
import weir.fabric.PortId;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.sweep.Message;

/** Streams stored blocks in slot order. */
record BlockReader(Sql sql, Catalog catalog, Set<Counter> counters) {
    /** The bounds let the planner leave out whole partitions. */
    private static final String IN_SLOTS = "slot_nanos BETWEEN ? AND ? AND slot_nanos = ANY (?) ORDER BY slot_nanos";

    BlockReader(Sql sql, Catalog catalog) {
        this(sql, catalog, EnumSet.allOf(Counter.class));
    }

    void all(FabricId fabric, long[] slots, Consumer<Message.Block> consumer) throws SQLException {
        sql.stream(
                "SELECT * FROM weir.block WHERE fabric = ? AND " + IN_SLOTS,
                row -> consumer.accept(decode(row, BlockLayout::allRows)),
                withSlots(slots, fabric.value()));
    }

    /** Finds the layouts that ever held one of the ports, and reads only their blocks. */
    void ofPorts(FabricId fabric, Set<PortId> ports, long[] slots, Consumer<Message.Block> consumer)
            throws SQLException {
        Map<Integer, int[]> rowsByLayout = new HashMap<>();
        Set<Integer> series = new HashSet<>();
        sql.stream(
                """
                SELECT layout.id, series_id FROM weir.layout JOIN weir.series ON series.id = series_id
                WHERE fabric = ? AND guids && ?""",
                found -> {
                    BlockLayout layout = catalog.layout(sql, found.getInt("id"));
                    int[] rows = Arrays.stream(layout.allRows())
                            .filter(row -> ports.contains(layout.portId(row)))
                            .toArray();
                    if (rows.length > 0) {
                        rowsByLayout.put(found.getInt("id"), rows);
                        series.add(found.getInt("series_id"));
                    }
                },
                fabric.value(),
                ports.stream().mapToLong(port -> port.guid().value()).distinct().toArray());
        sql.stream(
                "SELECT * FROM weir.block WHERE series_id = ANY (?) AND layout_id = ANY (?) AND " + IN_SLOTS,
                row -> {
                    int[] rows = Objects.requireNonNull(rowsByLayout.get(row.getInt("layout_id")));
                    consumer.accept(decode(row, layout -> rows));
                },
                withSlots(
                        slots,
                        series.stream().mapToInt(Integer::intValue).toArray(),
                        rowsByLayout.keySet().stream()
                                .mapToInt(Integer::intValue)
                                .toArray()));
    }

    private static Object[] withSlots(long[] slots, Object... leading) {
        LongSummaryStatistics bounds = Arrays.stream(slots).summaryStatistics();
        return Stream.concat(Arrays.stream(leading), Stream.of(bounds.getMin(), bounds.getMax(), slots))
                .toArray();
    }

    private Message.Block decode(ResultSet row, Function<BlockLayout, int[]> wanted) throws SQLException {
        int layoutId = row.getInt("layout_id");
        BlockLayout layout = catalog.layout(sql, layoutId);
        long[] baseline = catalog.baseline(sql, new Catalog.Window(layoutId, row.getLong("window_nanos")));
        return layout.block(
                row.getLong("slot_nanos"),
                new ReadTime(row.getLong("wall_nanos"), row.getLong("monotonic_nanos"), row.getLong("clock_epoch")),
                new Differences(row.getBytes("widths"), row.getBytes("differences")).addTo(baseline),
                wanted.apply(layout),
                counters);
    }
}
