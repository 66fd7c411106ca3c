package weir.store;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Notifications on their way, a queue for each receiver. Every method may throw {@link StoreException}. */
public record Outbox(Store store) {
    /** @param receiver a name for it that gives no secret away */
    public record Letter(String receiver, String body) {}

    /** @param attempt counts from 1 */
    public record Claim(long id, String body, int attempt) {}

    static void add(Sql sql, List<Letter> letters) throws SQLException {
        sql.executeEach(
                "INSERT INTO weir.outbox (receiver, body) VALUES (?, ?)",
                letters.stream().map(letter -> List.of(letter.receiver(), letter.body())));
    }

    /** The receiver's oldest letter, if it is due. It falls due again after the lease, in case its sender dies. */
    public Optional<Claim> claim(String receiver, Duration lease) {
        return change("""
                        UPDATE weir.outbox SET attempts = attempts + 1, due = now() + ? * interval '1 ms'
                        WHERE id = (SELECT min(id) FROM weir.outbox WHERE receiver = ?) AND due <= now()""", lease.toMillis(), receiver).stream().findFirst();
    }

    public void postpone(Claim claim, Duration wait) {
        change("UPDATE weir.outbox SET due = now() + ? * interval '1 ms' WHERE id = ?", wait.toMillis(), claim.id());
    }

    public void remove(Claim claim) {
        change("DELETE FROM weir.outbox WHERE id = ?", claim.id());
    }

    /** Returns how many letters it dropped, of any receiver. */
    public int dropOlderThan(Duration age) {
        return change("DELETE FROM weir.outbox WHERE queued < now() - ? * interval '1 ms'", age.toMillis())
                .size();
    }

    public long waiting(String receiver) {
        return store.one(
                "read the outbox",
                "SELECT count(*) FROM weir.outbox WHERE receiver = ?",
                row -> row.getLong(1),
                receiver);
    }

    private List<Claim> change(String statement, Object... parameters) {
        return store.list(
                "update the outbox",
                statement + " RETURNING id, body, attempts",
                row -> new Claim(row.getLong(1), row.getString(2), row.getInt(3)),
                parameters);
    }
}
