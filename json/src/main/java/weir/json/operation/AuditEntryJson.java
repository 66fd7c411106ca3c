package weir.json.operation;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import weir.store.AccessRole;
import weir.store.AuditTable;
import weir.store.Login;

/** One change, or attempt at one. See {@link AuditTable.Entry}. */
public record AuditEntryJson(
        long id,
        Instant at,
        String name,
        AccessRole role,
        Login.Via via,
        @Nullable String address,
        String action,
        @Nullable Integer status,
        @Nullable String detail) {
    public static AuditEntryJson of(AuditTable.Entry entry) {
        return new AuditEntryJson(
                entry.id(),
                entry.at(),
                entry.name(),
                entry.role(),
                entry.via(),
                entry.address(),
                entry.action(),
                entry.status(),
                entry.detail());
    }
}
