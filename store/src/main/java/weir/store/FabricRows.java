package weir.store;

import java.sql.SQLException;

/** Deletes all that is stored of a fabric: its rows in every table that has a {@code fabric} column. */
record FabricRows(Sql sql) {
    void delete(String fabric) throws SQLException {
        // The bulk goes first, since writers wait for the rest.
        sql.execute("DELETE FROM weir.block WHERE fabric = ?", fabric);
        sql.connection().commit();
        AdvisoryLock.ROLLUPS.take(sql);
        AdvisoryLock.ACCOUNTS.take(sql);
        Catalog.lockForRemoval(sql);
        String layouts = "SELECT layout.id FROM weir.layout JOIN weir.series ON series.id = series_id WHERE fabric = ?";
        sql.execute("DELETE FROM weir.baseline WHERE layout_id IN (" + layouts + ")", fabric);
        sql.execute("DELETE FROM weir.layout WHERE id IN (" + layouts + ")", fabric);
        for (String table : sql.list("""
                SELECT relname FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
                WHERE relnamespace = 'weir'::regnamespace AND relkind IN ('r', 'p') AND NOT relispartition
                    AND attname = 'fabric'""", row -> row.getString(1))) {
            sql.execute("DELETE FROM weir." + table + " WHERE fabric = ?", fabric);
        }
        sql.execute("DELETE FROM weir.fabric WHERE id = ?", fabric);
        sql.execute("UPDATE weir.deletions SET fabrics = fabrics + 1");
        sql.connection().commit();
    }
}
