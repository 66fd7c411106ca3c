package weir.store;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import weir.fabric.FabricId;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Slot;

/** The queue of rollups to be made. It is written with the sweeps, so none is missed, however late they come. */
record DueRollups(Sql sql) {
    /** @param ids the rows that asked for it so far */
    record Due(Rollup.Key key, List<Long> ids) {}

    private record Swept(FabricId fabric, Slot slot) {}

    /** Notes every minute that these sweeps belong to, or whose first frames may start from them. */
    void note(List<Message.Block> blocks, List<Message.SweepEnd> ends) throws SQLException {
        Map<FabricId, Set<Long>> minutes = new HashMap<>();
        Stream.concat(
                        blocks.stream().map(block -> new Swept(block.fabric(), block.slot())),
                        ends.stream().map(end -> new Swept(end.fabric(), end.slot())))
                .distinct()
                .forEach(swept -> minutesAfter(swept.slot())
                        .forEach(minutes.computeIfAbsent(swept.fabric(), first -> new HashSet<>())::add));
        for (Map.Entry<FabricId, Set<Long>> fabric : minutes.entrySet()) {
            add(
                    fabric.getKey(),
                    Resolution.MINUTE,
                    fabric.getValue().stream().mapToLong(Long::longValue).toArray());
        }
    }

    /** A replay is kept whole for as long as it is kept at all, so it gets no rollups. */
    void add(FabricId fabric, Resolution resolution, long... startNanos) throws SQLException {
        sql.execute("""
                INSERT INTO weir.rollup_due (fabric, span_seconds, start_nanos) SELECT ?, ?, unnest(?::bigint[])
                WHERE NOT EXISTS (SELECT FROM weir.replay WHERE fabric = ?)""", fabric.value(), resolution.seconds(), startNanos, fabric.value());
    }

    /** The oldest that nothing has been added to for a while. Minutes go before hours. */
    Optional<Due> next(Rollups.Patience patience) throws SQLException {
        return sql
                .list(
                        """
                        SELECT fabric, span_seconds, start_nanos, array_agg(id) AS ids FROM weir.rollup_due
                        GROUP BY 1, 2, 3
                        HAVING max(noted) <= now() - CASE span_seconds WHEN 60 THEN ? ELSE ? END * interval '1 ms'
                        ORDER BY 2, 3 LIMIT 1""",
                        row -> new Due(
                                new Rollup.Key(
                                        new FabricId(row.getString(1)),
                                        Resolution.ofSeconds(row.getInt(2)),
                                        row.getLong(3)),
                                Arrays.stream(Sql.longs(row, "ids")).boxed().toList()),
                        patience.minute().toMillis(),
                        patience.hour().toMillis())
                .stream()
                .findFirst();
    }

    void strikeOff(Due due) throws SQLException {
        sql.execute("DELETE FROM weir.rollup_due WHERE id = ANY (?)", ids(due));
    }

    void postpone(Due due) throws SQLException {
        sql.execute("UPDATE weir.rollup_due SET noted = now() + interval '10 minutes' WHERE id = ANY (?)", ids(due));
    }

    private static long[] ids(Due due) {
        return due.ids().stream().mapToLong(Long::longValue).toArray();
    }

    private static LongStream minutesAfter(Slot slot) {
        long minute = Resolution.MINUTE.nanos();
        long reach = Rollups.reachNanos(slot);
        long step = Math.max(minute, Math.min(slot.lengthNanos(), reach));
        return LongStream.rangeClosed(0, (reach + step - 1) / step)
                .map(steps -> Resolution.MINUTE.startOf(slot.startNanos() + steps * step));
    }
}
