package weir.store;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Who changed what, or tried to. Every method may throw {@link StoreException}. */
public record AuditTable(Store store) {
    /**
     * One request or command.
     *
     * @param address where the request came from; null for a command
     * @param status the answer's HTTP status; null for a command, and for a request that was never answered
     * @param detail what the action's own text does not tell
     */
    public record Entry(
            long id,
            Instant at,
            String name,
            AccessRole role,
            Login.Via via,
            @Nullable String address,
            String action,
            @Nullable Integer status,
            @Nullable String detail) {}

    /** Called before the action, so that none happens unrecorded. Returns the entry's id. */
    public long begin(Login who, @Nullable String address, String action) {
        return store.one(
                "write the audit log",
                "INSERT INTO weir.audit (name, role, via, address, action) VALUES (?, ?, ?, ?, ?) RETURNING id",
                row -> row.getLong(1),
                Sql.storable(who.name()),
                who.role().name(),
                who.via().name(),
                address,
                Sql.storable(action));
    }

    public void finish(long id, @Nullable Integer status, @Nullable String detail) {
        store.change(
                "write the audit log",
                "UPDATE weir.audit SET status = ?, detail = ? WHERE id = ?",
                status,
                detail == null ? null : Sql.storable(detail),
                id);
    }

    void removeBefore(Instant time) {
        store.change(
                "shorten the audit log",
                "DELETE FROM weir.audit WHERE at < to_timestamp(?::bigint)",
                time.getEpochSecond());
    }

    /** Newest first. */
    public List<Entry> before(long id, int limit) {
        return store.list(
                "read the audit log",
                "SELECT * FROM weir.audit WHERE id < ? ORDER BY id DESC LIMIT ?",
                row -> new Entry(
                        row.getLong("id"),
                        row.getObject("at", OffsetDateTime.class).toInstant(),
                        row.getString("name"),
                        AccessRole.valueOf(row.getString("role")),
                        Login.Via.valueOf(row.getString("via")),
                        row.getString("address"),
                        row.getString("action"),
                        row.getObject("status", Integer.class),
                        row.getString("detail")),
                id,
                limit);
    }
}
