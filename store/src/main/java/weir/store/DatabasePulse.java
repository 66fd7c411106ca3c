package weir.store;

/** A small question that shows whether the database would take a write now. */
public final class DatabasePulse {
    private static final int WAIT_MILLIS = 20_000;

    private DatabasePulse() {}

    /** @throws StoreException with the cause, if it would not */
    public static void check(Store store) {
        // Not through the queue for shared connections: many readers are no failure of the database.
        boolean readOnly = store.connected("reach the database", sql -> {
            // The pool restores its own, far longer, limit when it takes the connection back.
            sql.connection().setNetworkTimeout(Runnable::run, WAIT_MILLIS);
            return sql.one(
                    "SELECT current_setting('transaction_read_only')::boolean FROM weir.deletions",
                    row -> row.getBoolean(1));
        });
        if (readOnly) {
            throw new StoreException("The database is read-only, as a standby is", true);
        }
    }
}
