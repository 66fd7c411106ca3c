package weir.store;

import java.util.Map;
import java.util.stream.Collectors;
import weir.analytics.hosts.Recoveries;
import weir.fabric.FabricId;

/** The hosts of each fabric that were to be drained lately. Every method may throw {@link StoreException}. */
public record RecoveryTable(Store store) {
    public Map<FabricId, Recoveries> all() {
        return store
                .list(
                        "read the recoveries of hosts",
                        "SELECT fabric, hosts FROM weir.recovery",
                        row -> Map.entry(
                                new FabricId(row.getString(1)), StoredJson.read(row.getString(2), Recoveries.class)))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public void put(FabricId fabric, Recoveries hosts) {
        store.change(
                "store the recoveries of hosts",
                "INSERT INTO weir.recovery VALUES (?, ?) ON CONFLICT (fabric) DO UPDATE SET hosts = excluded.hosts",
                fabric.value(),
                StoredJson.write(hosts));
    }
}
