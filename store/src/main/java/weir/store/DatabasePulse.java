package weir.store;

/** A small question that shows whether the database would take a write now. */
public final class DatabasePulse {
    private static final int WAIT_MILLIS = 20_000;

    private DatabasePulse() {}

    /**
     * @param diskFull whether the caller can see the database's disk, and finds it full
     * @throws StoreException with the cause, if it would not
     */
    public static void check(Store store, boolean diskFull) {
        if (diskFull) {
            store.noteFullDisk();
        }
        // Not through the queue for shared connections: many readers are no failure of the database.
        boolean readOnly = store.connected("reach the database", sql -> {
            // The pool restores its own, far longer, limit when it takes the connection back.
            sql.connection().setNetworkTimeout(Runnable::run, WAIT_MILLIS);
            if (store.isDiskFull()) {
                // Only a write that needs new pages shows whether there is room again. It is rolled back.
                sql.execute("CREATE UNLOGGED TABLE weir.pulse AS SELECT generate_series(1, 30000)");
            }
            return sql.one(
                    "SELECT current_setting('transaction_read_only')::boolean FROM weir.deletions",
                    row -> row.getBoolean(1));
        });
        if (store.isDiskFull()) {
            throw StoreException.diskFull("store anything", null);
        }
        if (readOnly) {
            throw new StoreException("The database is read-only, as a standby is", true);
        }
    }
}
