package weir.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.analytics.incidents.Silence;
import weir.fabric.FabricId;
import weir.fabric.Guid;

/** The stored maintenance windows. Every method may throw {@link StoreException}. */
public record SilenceTable(Store store) {
    /** A silence, the id by which it is deleted, and the login that made it, if Weir required one. */
    public record StoredSilence(
            long id,
            FabricId fabric,
            Silence silence,
            @Nullable String by) {}

    public StoredSilence add(FabricId fabric, Silence silence, @Nullable String by) {
        Guid node = silence.node();
        return store.one(
                "store a silence",
                """
                    INSERT INTO weir.silence (fabric, start_nanos, end_nanos, comment, name, guid, port, kind, created_by)
                    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING *""",
                SilenceTable::read,
                fabric.value(),
                silence.startNanos(),
                silence.endNanos(),
                Sql.storable(silence.comment()),
                silence.name() == null ? null : Sql.storable(silence.name()),
                node == null ? null : node.value(),
                silence.port(),
                silence.kind(),
                by);
    }

    /** Of every fabric, past ones too, latest end first. */
    public List<StoredSilence> all() {
        return store.query("read silences", SilenceTable::all);
    }

    static List<StoredSilence> all(Sql sql) throws SQLException {
        return sql.list("SELECT * FROM weir.silence ORDER BY end_nanos DESC, id", SilenceTable::read);
    }

    /** Returns whether there was one. */
    public boolean delete(FabricId fabric, long id) {
        return !store.list(
                        "delete a silence",
                        "DELETE FROM weir.silence WHERE fabric = ? AND id = ? RETURNING *",
                        SilenceTable::read,
                        fabric.value(),
                        id)
                .isEmpty();
    }

    private static StoredSilence read(ResultSet row) throws SQLException {
        Long guid = row.getObject("guid", Long.class);
        return new StoredSilence(
                row.getLong("id"),
                new FabricId(row.getString("fabric")),
                new Silence(
                        row.getLong("start_nanos"),
                        row.getLong("end_nanos"),
                        row.getString("comment"),
                        row.getString("name"),
                        guid == null ? null : new Guid(guid),
                        row.getObject("port", Integer.class),
                        row.getString("kind")),
                row.getString("created_by"));
    }
}
