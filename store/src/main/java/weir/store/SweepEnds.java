package weir.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import weir.fabric.FabricId;
import weir.fabric.Provenance;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.DocumentKind;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;

/** The ends of sweeps: a row for each fabric, slot and collector. */
record SweepEnds(Sql sql) {
    void write(List<Message.SweepEnd> ends) throws SQLException {
        sql.executeEach(
                """
                INSERT INTO weir.sweep_end (fabric, slot_nanos, collector, source, provenance, slot_length_nanos, blocks,
                                            ports, took_nanos, routing_mode, document_kinds, document_versions, problems,
                                            wait_unit_declared)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING""",
                ends.stream()
                        .sorted(Comparator.comparing(Message.SweepEnd::fabric)
                                .thenComparingLong(end -> end.slot().startNanos())
                                .thenComparing(end -> Sql.storable(end.origin().collector())))
                        .map(SweepEnds::encode));
    }

    List<Message.SweepEnd> between(FabricId fabric, long fromNanos, long toNanos) throws SQLException {
        return sql.list("""
                SELECT * FROM weir.sweep_end WHERE fabric = ? AND slot_nanos BETWEEN ? AND ?
                ORDER BY slot_nanos, collector""", SweepEnds::decode, fabric.value(), fromNanos, toNanos);
    }

    Optional<Long> first(FabricId fabric) throws SQLException {
        return sql
                .list(
                        "SELECT slot_nanos FROM weir.sweep_end WHERE fabric = ? ORDER BY slot_nanos LIMIT 1",
                        row -> row.getLong(1),
                        fabric.value())
                .stream()
                .findFirst();
    }

    List<Message.SweepEnd> latest(FabricId fabric, long atOrBeforeNanos, int slots) throws SQLException {
        return sql.list("""
                SELECT * FROM weir.sweep_end WHERE fabric = ? AND slot_nanos IN (
                    SELECT DISTINCT slot_nanos FROM weir.sweep_end WHERE fabric = ? AND slot_nanos <= ?
                    ORDER BY slot_nanos DESC LIMIT ?)
                ORDER BY slot_nanos, collector""", SweepEnds::decode, fabric.value(), fabric.value(), atOrBeforeNanos, slots);
    }

    List<Long> latestSlots(FabricId fabric, long atOrBeforeNanos, int slots) throws SQLException {
        return sql.list("""
                SELECT DISTINCT slot_nanos FROM weir.sweep_end WHERE fabric = ? AND slot_nanos <= ?
                ORDER BY slot_nanos DESC LIMIT ?""", row -> row.getLong(1), fabric.value(), atOrBeforeNanos, slots);
    }

    List<Long> firstOfEachStep(FabricId fabric, long fromNanos, long toNanos, long stepNanos) throws SQLException {
        return sql.list("""
                SELECT min(slot_nanos) FROM weir.sweep_end WHERE fabric = ? AND slot_nanos BETWEEN ? AND ?
                GROUP BY (slot_nanos - ?) / ?""", row -> row.getLong(1), fabric.value(), fromNanos, toNanos, fromNanos, stepNanos);
    }

    List<Message.SweepEnd> at(FabricId fabric, long[] slots) throws SQLException {
        return sql.list("""
                SELECT * FROM weir.sweep_end WHERE fabric = ? AND slot_nanos = ANY (?)
                ORDER BY slot_nanos, collector""", SweepEnds::decode, fabric.value(), slots);
    }

    /** Cuts the slots into runs of one length, and takes the fullest of each run, so that a failed sweep is passed over. */
    SlotSample sample(FabricId fabric, long fromNanos, long toNanos, int maxSlots, long maxPorts) throws SQLException {
        record Taken(long slotNanos, long stride) {}
        List<Taken> taken = sql.list(
                """
                WITH slot AS (
                    SELECT slot_nanos, sum(ports) AS ports, row_number() OVER (ORDER BY slot_nanos) - 1 AS place
                    FROM weir.sweep_end
                    WHERE fabric = ? AND slot_nanos <= ? AND slot_nanos >= coalesce(
                        (SELECT max(slot_nanos) FROM weir.sweep_end WHERE fabric = ? AND slot_nanos <= ?), ?)
                    GROUP BY slot_nanos),
                size AS (
                    SELECT max(place) AS last,
                           greatest(1, ceil(max(place)::numeric / ?), ceil(sum(ports) / ?))::bigint AS stride
                    FROM slot)
                SELECT DISTINCT ON (run) (place + stride - 1) / stride AS run, slot_nanos, stride
                FROM slot, size
                ORDER BY run, place = last DESC, ports DESC, slot_nanos DESC""",
                row -> new Taken(row.getLong("slot_nanos"), row.getLong("stride")),
                fabric.value(),
                toNanos,
                fabric.value(),
                fromNanos,
                fromNanos,
                maxSlots - 1,
                maxPorts);
        return new SlotSample(
                taken.stream().map(Taken::slotNanos).toList(),
                taken.isEmpty() ? 1 : taken.get(0).stride());
    }

    private static List<?> encode(Message.SweepEnd end) {
        SortedMap<DocumentKind, Digest> versions = new TreeMap<>(end.versions());
        return List.of(
                end.fabric().value(),
                end.slot().startNanos(),
                Sql.storable(end.origin().collector()),
                Sql.storable(end.origin().source()),
                end.origin().provenance().name(),
                end.slot().lengthNanos(),
                end.blocks(),
                end.ports(),
                end.tookNanos(),
                end.routingMode().name(),
                versions.keySet().stream().map(DocumentKind::name).toArray(String[]::new),
                versions.values().stream().map(Digest::hex).toArray(String[]::new),
                end.problems().stream().map(Sql::storable).toArray(String[]::new),
                end.waitUnitDeclared());
    }

    private static Message.SweepEnd decode(ResultSet row) throws SQLException {
        String[] kinds = Sql.texts(row, "document_kinds");
        String[] digests = Sql.texts(row, "document_versions");
        Map<DocumentKind, Digest> versions = new EnumMap<>(DocumentKind.class);
        for (int i = 0; i < kinds.length; i++) {
            versions.put(DocumentKind.valueOf(kinds[i]), new Digest(digests[i]));
        }
        return new Message.SweepEnd(
                new FabricId(row.getString("fabric")),
                new Origin(
                        row.getString("collector"),
                        row.getString("source"),
                        Provenance.valueOf(row.getString("provenance"))),
                new Slot(row.getLong("slot_nanos"), row.getLong("slot_length_nanos")),
                row.getInt("blocks"),
                row.getInt("ports"),
                row.getLong("took_nanos"),
                RoutingMode.valueOf(row.getString("routing_mode")),
                versions,
                List.of(Sql.texts(row, "problems")),
                row.getBoolean("wait_unit_declared"));
    }
}
