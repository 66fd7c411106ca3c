package weir.store;

import weir.fabric.FabricId;
import weir.fabric.demand.NamedDemand;

/** The demand sheets that came with uploads. Every method may throw {@link StoreException}. */
public record DemandTable(Store store) {
    /** Empty if the fabric has none. */
    public NamedDemand of(FabricId fabric) {
        NamedDemand.Builder demand = new NamedDemand.Builder();
        store.transact(
                "read a demand",
                sql -> sql.stream(
                        "SELECT source, destination, gbps, job FROM weir.demand WHERE fabric = ? ORDER BY line",
                        row -> demand.add(row.getString(1), row.getString(2), row.getDouble(3), row.getString(4)),
                        fabric.value()));
        return demand.build();
    }

    public void add(FabricId fabric, NamedDemand demand) {
        store.change(
                "store a demand",
                "INSERT INTO weir.demand SELECT ?, * FROM unnest(?::text[], ?::text[], ?::float8[], ?::text[]) WITH ORDINALITY",
                fabric.value(),
                demand.rows().map(row -> Sql.storable(row.source())).toArray(String[]::new),
                demand.rows().map(row -> Sql.storable(row.destination())).toArray(String[]::new),
                demand.rows().mapToDouble(NamedDemand.Row::gbps).toArray(),
                demand.rows().map(row -> Sql.storable(row.job())).toArray(String[]::new));
    }
}
