package weir.store;

import java.util.HashMap;
import java.util.Map;
import weir.fabric.FabricId;

/** The settings that were set for single fabrics, as JSON. Every method may throw {@link StoreException}. */
public record SettingsTable(Store store) {
    public Map<FabricId, String> all() {
        Map<FabricId, String> all = new HashMap<>();
        store.transact(
                "read settings",
                sql -> sql.stream(
                        "SELECT fabric, settings FROM weir.settings",
                        row -> all.put(new FabricId(row.getString(1)), row.getString(2))));
        return all;
    }

    public void put(FabricId fabric, String settings) {
        store.change(
                "store settings",
                "INSERT INTO weir.settings VALUES (?, ?) ON CONFLICT (fabric) DO UPDATE SET settings = excluded.settings",
                fabric.value(),
                settings);
    }
}
