package weir.store;

import java.sql.SQLException;

/**
 * The locks by which processes on one database take turns. Each is held until its transaction ends. The keys must stay
 * as they are, since two versions of Weir may share a database.
 */
enum AdvisoryLock {
    ACCOUNTS(0x7765_6972_6a6f_6273L), // "weirjobs"
    CATALOG(0x7765_6972_6361_7461L), // "weircata"
    RETENTION(0x7765_6972_6b65_6570L), // "weirkeep"
    ROLLUPS(0x7765_6972_726f_6c6cL), // "weirroll"
    TOTALS(0x7765_6972_746f_746cL); // "weirtotl"

    private final long key;

    AdvisoryLock(long key) {
        this.key = key;
    }

    void take(Sql sql) throws SQLException {
        sql.execute("SELECT pg_advisory_xact_lock(?)", key);
    }

    void share(Sql sql) throws SQLException {
        sql.execute("SELECT pg_advisory_xact_lock_shared(?)", key);
    }

    /** @return false, at once, if another transaction holds it */
    boolean tryTake(Sql sql) throws SQLException {
        return sql.one("SELECT pg_try_advisory_xact_lock(?)", row -> row.getBoolean(1), key);
    }
}
