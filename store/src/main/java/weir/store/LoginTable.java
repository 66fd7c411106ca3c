package weir.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.fabric.sweep.Digest;

/** Tokens and sessions, by the digests of their secrets. Every method may throw {@link StoreException}. */
public record LoginTable(Store store) {
    /** What is known of a token, which is everything but its secret. */
    public record StoredToken(
            String name,
            AccessRole role,
            Instant created,
            String createdBy,
            @Nullable Instant expires) {}

    /** Returns false if the name is taken. */
    public boolean addToken(StoredToken token, Digest secret) {
        return changes(
                "store a token",
                """
                INSERT INTO weir.token (name, digest, role, created, created_by, expires) VALUES (?, ?, ?, ?, ?, ?)
                ON CONFLICT (name) DO NOTHING RETURNING 1""",
                token.name(),
                secret.hex(),
                token.role().name(),
                timestamp(token.created()),
                Sql.storable(token.createdBy()),
                timestamp(token.expires()));
    }

    /** By name, expired ones too. */
    public List<StoredToken> tokens() {
        return store.list(
                "read tokens",
                "SELECT * FROM weir.token ORDER BY name COLLATE \"C\"",
                row -> new StoredToken(
                        row.getString("name"),
                        AccessRole.valueOf(row.getString("role")),
                        row.getObject("created", OffsetDateTime.class).toInstant(),
                        row.getString("created_by"),
                        expires(row)));
    }

    /** Its sessions go with it. Returns whether there was one. */
    public boolean deleteToken(String name) {
        return changes("revoke a token", "DELETE FROM weir.token WHERE name = ? RETURNING 1", Sql.storable(name));
    }

    /** Returns false if the login's token has been revoked meanwhile. Expired sessions are cleared away. */
    public boolean addSession(Login login, Digest secret) {
        String token = login.via() == Login.Via.TOKEN ? login.name() : null;
        return changes(
                "store a session",
                """
                WITH expired AS (DELETE FROM weir.session WHERE expires < now())
                INSERT INTO weir.session (digest, token, name, role, expires)
                SELECT ?, ?, ?, ?, ? WHERE ?::text IS NULL OR EXISTS (SELECT FROM weir.token WHERE name = ? FOR SHARE)
                RETURNING 1""",
                secret.hex(),
                token,
                Sql.storable(login.name()),
                login.role().name(),
                timestamp(login.expires()),
                token,
                token);
    }

    public void deleteSession(Digest secret) {
        changes("end a session", "DELETE FROM weir.session WHERE digest = ? RETURNING 1", secret.hex());
    }

    /** Returns whether the person had any. */
    public boolean deleteSignOns(String name) {
        return changes(
                "end sessions",
                "DELETE FROM weir.session WHERE token IS NULL AND name = ? RETURNING 1",
                Sql.storable(name));
    }

    /** The sessions that began at the identity provider, by name, expired ones too. */
    public List<Login> signOns() {
        return logins("SELECT *, false AS by_token FROM weir.session WHERE token IS NULL ORDER BY name, expires");
    }

    /** The token or session with this secret, even if it has expired. */
    public Optional<Login> find(Digest secret) {
        String query = """
                SELECT name, role, true AS by_token, expires FROM weir.token WHERE digest = ?
                UNION ALL
                SELECT name, role, token IS NOT NULL, expires FROM weir.session WHERE digest = ?""";
        return logins(query, secret.hex(), secret.hex()).stream().findFirst();
    }

    private List<Login> logins(String query, Object... parameters) {
        return store.list("read logins", query, LoginTable::login, parameters);
    }

    private static Login login(ResultSet row) throws SQLException {
        Login.Via via = row.getBoolean("by_token") ? Login.Via.TOKEN : Login.Via.OIDC;
        return new Login(row.getString("name"), AccessRole.valueOf(row.getString("role")), via, expires(row));
    }

    private boolean changes(String action, String statement, @Nullable Object... parameters) {
        return store.query(action, sql -> {
            boolean changed = !sql.list(statement, row -> true, parameters).isEmpty();
            sql.connection().commit();
            return changed;
        });
    }

    private static @Nullable OffsetDateTime timestamp(@Nullable Instant time) {
        return time == null ? null : time.atOffset(ZoneOffset.UTC);
    }

    private static @Nullable Instant expires(ResultSet row) throws SQLException {
        OffsetDateTime time = row.getObject("expires", OffsetDateTime.class);
        return time == null ? null : time.toInstant();
    }
}
