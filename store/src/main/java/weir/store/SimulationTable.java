package weir.store;

import java.util.List;

/** The simulator's tasks, each as the JSON of its request and of its result. Every method may throw {@link StoreException}. */
public record SimulationTable(Store store) {
    public record Row(String id, String kind, long askedNanos, String request, String result) {}

    /** Oldest first. */
    public List<Row> all() {
        return store.list(
                "list the simulations",
                "SELECT id, kind, asked_nanos, request, result FROM weir.simulation ORDER BY asked_nanos",
                row -> new Row(row.getString(1), row.getString(2), row.getLong(3), row.getString(4), row.getString(5)));
    }

    public void put(Row row) {
        store.change(
                "store a simulation",
                "INSERT INTO weir.simulation VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET result = excluded.result",
                row.id(),
                row.kind(),
                row.askedNanos(),
                row.request(),
                row.result());
    }

    public void delete(String id) {
        store.change("delete a simulation", "DELETE FROM weir.simulation WHERE id = ?", id);
    }
}
