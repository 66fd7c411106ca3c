package weir.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import weir.fabric.FabricId;

/** The fabrics that were played from recordings. Every method may throw {@link StoreException}. */
public record ReplayTable(Store store) {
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
        store.change(
                "note a replay's progress",
                "UPDATE weir.replay SET state = ?, sweeps = ?, first_nanos = ?, last_nanos = ?, ending = ?"
                        + " WHERE fabric = ?",
                replay.state().name(),
                replay.played().sweeps(),
                replay.played().firstNanos(),
                replay.played().lastNanos(),
                replay.ending() == null ? null : Sql.storable(replay.ending()),
                replay.fabric().value());
    }

    public void putNotes(FabricId fabric, byte[] notes) {
        store.change(
                "store a trace's notes", "UPDATE weir.replay SET notes = ? WHERE fabric = ?", notes, fabric.value());
    }

    public Optional<byte[]> notes(FabricId fabric) {
        return store.first(
                "read a trace's notes",
                "SELECT notes FROM weir.replay WHERE fabric = ? AND notes IS NOT NULL",
                row -> row.getBytes(1),
                fabric.value());
    }

    public List<StoredReplay> all() {
        return store.list(
                "list the replays",
                "SELECT fabric, name, source, loaded_nanos, speed, state, sweeps, first_nanos, last_nanos, ending"
                        + " FROM weir.replay",
                ReplayTable::decode);
    }

    /** Of the rows that make up most of every recording. It reads them all. */
    long bytes() {
        return store.one(
                "measure the replays", """
                SELECT sum(bytes) FROM (
                    SELECT fabric, pg_column_size(differences) + ? FROM weir.block
                    UNION ALL SELECT fabric, pg_column_size(content) FROM weir.piece
                    UNION ALL SELECT fabric, ? FROM weir.sweep_end) stored (fabric, bytes)
                WHERE fabric = ANY (ARRAY(SELECT fabric FROM weir.replay))""", row -> row.getLong(1), RawData.BYTES_A_BLOCK, UploadRoom.BYTES_A_SWEEP);
    }

    /** How many blocks and ends of a fabric are stored from this slot on. */
    public long countMessages(FabricId fabric, long fromNanos) {
        return store.one(
                "count a replay's sweeps",
                """
                        SELECT (SELECT count(*) FROM weir.block WHERE fabric = ? AND slot_nanos >= ?)
                             + (SELECT count(*) FROM weir.sweep_end WHERE fabric = ? AND slot_nanos >= ?)""",
                row -> row.getLong(1),
                fabric.value(),
                fromNanos,
                fabric.value(),
                fromNanos);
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
