package weir.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import weir.fabric.FabricId;

/** The fabrics that were played from recordings. Every method may throw {@link StoreException}. */
public final class ReplayTable {
    /** Every table with a {@code fabric} column that no cascade reaches, each before those that it refers to. */
    private static final List<String> TABLES_BY_FABRIC = List.of(
            "block",
            "series",
            "sweep_end",
            "piece",
            "manifest",
            "incident",
            "silence",
            "advice",
            "roles",
            "settings",
            "fault_watch",
            "total",
            "total_rollup",
            "rollup_due",
            "rollup_minute",
            "rollup_hour",
            "rollup_layout",
            "rollup_topology",
            "rollup",
            "replay");

    private final Store store;

    public ReplayTable(Store store) {
        this.store = store;
    }

    /**
     * Claims the id for a new fabric. False if a replay or a fabric with sweeps has it. Documents alone do not count:
     * reading Kafka again after a restore brings back those of replays that are gone.
     */
    public boolean add(StoredReplay replay) {
        return store.query("begin a replay", sql -> {
            String id = replay.fabric().value();
            sql.execute("INSERT INTO weir.fabric VALUES (?) ON CONFLICT DO NOTHING", id);
            List<Boolean> added = sql.list(
                    """
                    INSERT INTO weir.replay (fabric, name, source, loaded_nanos, speed, state, sweeps)
                    SELECT ?, ?, ?, ?, ?::float8, ?, 0
                    WHERE NOT EXISTS (SELECT FROM weir.series WHERE fabric = ?)
                        AND NOT EXISTS (SELECT FROM weir.sweep_end WHERE fabric = ?)
                    ON CONFLICT DO NOTHING RETURNING 1""",
                    row -> true,
                    id,
                    Sql.storable(replay.name()),
                    replay.source(),
                    replay.loadedNanos(),
                    replay.speed(),
                    replay.state().name(),
                    id,
                    id);
            sql.connection().commit();
            return !added.isEmpty();
        });
    }

    public void update(StoredReplay replay) {
        store.transact("note a replay's progress", sql -> {
            sql.execute(
                    "UPDATE weir.replay SET state = ?, sweeps = ?, first_nanos = ?, last_nanos = ?, ending = ?"
                            + " WHERE fabric = ?",
                    replay.state().name(),
                    replay.played().sweeps(),
                    replay.played().firstNanos(),
                    replay.played().lastNanos(),
                    replay.ending() == null ? null : Sql.storable(replay.ending()),
                    replay.fabric().value());
            sql.connection().commit();
        });
    }

    public List<StoredReplay> all() {
        return store.query("list the replays", sql -> sql.list("SELECT * FROM weir.replay", ReplayTable::decode));
    }

    /** How many blocks and ends of a fabric are stored from this slot on. */
    public long countMessages(FabricId fabric, long fromNanos) {
        return store.query(
                "count a replay's sweeps",
                sql -> sql.one("""
                        SELECT (SELECT count(*) FROM weir.block WHERE fabric = ? AND slot_nanos >= ?)
                             + (SELECT count(*) FROM weir.sweep_end WHERE fabric = ? AND slot_nanos >= ?)""", row -> row.getLong(1), fabric.value(), fromNanos, fabric.value(), fromNanos));
    }

    /** Removes the fabric with all that is stored of it, in one transaction. */
    public void delete(FabricId fabric) {
        store.transact("delete a fabric", sql -> {
            String layouts =
                    "SELECT layout.id FROM weir.layout JOIN weir.series ON series.id = series_id WHERE fabric = ?";
            sql.execute("DELETE FROM weir.baseline WHERE layout_id IN (" + layouts + ")", fabric.value());
            sql.execute("DELETE FROM weir.layout WHERE id IN (" + layouts + ")", fabric.value());
            for (String table : TABLES_BY_FABRIC) {
                sql.execute("DELETE FROM weir." + table + " WHERE fabric = ?", fabric.value());
            }
            sql.execute("DELETE FROM weir.fabric WHERE id = ?", fabric.value());
            sql.execute("UPDATE weir.deletions SET fabrics = fabrics + 1");
            sql.connection().commit();
        });
    }

    private static StoredReplay decode(ResultSet row) throws SQLException {
        return new StoredReplay(
                new FabricId(row.getString("fabric")),
                row.getString("name"),
                row.getString("source"),
                row.getLong("loaded_nanos"),
                row.getObject("speed", Double.class),
                StoredReplay.ReplayState.valueOf(row.getString("state")),
                new StoredReplay.Played(
                        row.getLong("sweeps"),
                        row.getObject("first_nanos", Long.class),
                        row.getObject("last_nanos", Long.class)),
                row.getString("ending"));
    }
}
