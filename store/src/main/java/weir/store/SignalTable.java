package weir.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import weir.analytics.signal.PortPast;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.diagnostics.SignalDays;

/** Each port's daily readings of its signal. Every method may throw {@link StoreException}. */
public record SignalTable(Store store) {

    private static final int ROWS_AT_ONCE = 5000;
    private static final String SELECT =
            "SELECT guid, port, serial, cabling, changed_nanos, first_day, days FROM weir.signal_past WHERE fabric = ?";

    /** A past that is stored stays if it is the newer. */
    public void write(FabricId fabric, Map<PortId, PortPast> pasts) {
        // In one order, so that two servers do not each wait for a row that the other holds.
        List<Map.Entry<PortId, PortPast>> all = List.copyOf(new TreeMap<>(pasts).entrySet());
        store.transact("store signals", sql -> {
            for (int from = 0; from < all.size(); from += ROWS_AT_ONCE) {
                write(sql, fabric, all.subList(from, Math.min(all.size(), from + ROWS_AT_ONCE)));
                sql.connection().commit();
            }
        });
    }

    private static void write(Sql sql, FabricId fabric, List<Map.Entry<PortId, PortPast>> rows) throws SQLException {
        List<PortId> ports = rows.stream().map(Map.Entry::getKey).toList();
        List<PortPast> pasts = rows.stream().map(Map.Entry::getValue).toList();
        sql.execute(
                """
                INSERT INTO weir.signal_past AS kept
                SELECT ?, * FROM unnest(?::bigint[], ?::integer[], ?::text[], ?::integer[], ?::bigint[], ?::integer[], ?::bytea[])
                ON CONFLICT (fabric, guid, port) DO UPDATE SET serial = excluded.serial, cabling = excluded.cabling,
                    changed_nanos = excluded.changed_nanos, first_day = excluded.first_day, days = excluded.days
                WHERE kept.changed_nanos <= excluded.changed_nanos""",
                fabric.value(),
                ports.stream().mapToLong(port -> port.guid().value()).toArray(),
                ports.stream().mapToInt(PortId::port).toArray(),
                pasts.stream()
                        .map(past -> past.serial() == null ? null : Sql.storable(past.serial()))
                        .toArray(String[]::new),
                pasts.stream().mapToInt(PortPast::cabling).toArray(),
                pasts.stream().mapToLong(PortPast::changedNanos).toArray(),
                pasts.stream().mapToInt(past -> past.days().firstDay()).toArray(),
                pasts.stream().map(past -> past.days().bytes()).toArray(byte[][]::new));
    }

    public Map<PortId, PortPast> all(FabricId fabric) {
        return store.query("read signals", sql -> {
            Map<PortId, PortPast> all = new HashMap<>();
            sql.stream(
                    SELECT,
                    row -> all.put(new PortId(new Guid(row.getLong(1)), row.getInt(2)), read(row)),
                    fabric.value());
            return all;
        });
    }

    public Optional<PortPast> find(FabricId fabric, PortId port) {
        return store.first(
                "read signals",
                SELECT + " AND guid = ? AND port = ?",
                SignalTable::read,
                fabric.value(),
                port.guid().value(),
                port.port());
    }

    /** Removes the ports that have had no reading in the five weeks before a time. */
    static void removeUnread(Sql sql, String fabric, long nowNanos) throws SQLException {
        sql.execute(
                "DELETE FROM weir.signal_past WHERE fabric = ? AND changed_nanos < ?",
                fabric,
                nowNanos - Duration.ofDays(SignalDays.KEPT).toNanos());
    }

    private static PortPast read(ResultSet row) throws SQLException {
        return new PortPast(
                row.getString(3), row.getInt(4), row.getLong(5), SignalDays.of(row.getInt(6), row.getBytes(7)));
    }
}
