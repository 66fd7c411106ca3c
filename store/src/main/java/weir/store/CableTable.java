package weir.store;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import weir.analytics.cables.CableRecord;
import weir.fabric.FabricId;

/** The records of cables. Every method may throw {@link StoreException}. */
public record CableTable(Store store) {
    public Map<FabricId, List<CableRecord>> all() {
        return store
                .list(
                        "read cable records",
                        "SELECT fabric, record FROM weir.cable",
                        row -> Map.entry(
                                new FabricId(row.getString(1)), StoredJson.read(row.getString(2), CableRecord.class)))
                .stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
    }

    /** Each takes the place of the record at its end. */
    public void put(FabricId fabric, Collection<CableRecord> records) {
        store.transact("store cable records", sql -> {
            sql.executeEach(
                    """
                    INSERT INTO weir.cable VALUES (?, ?, ?, ?)
                    ON CONFLICT (fabric, guid, port) DO UPDATE SET record = excluded.record""",
                    records.stream()
                            .map(record -> List.of(
                                    fabric.value(),
                                    record.end().port().guid().value(),
                                    record.end().port().port(),
                                    StoredJson.write(record))));
            sql.connection().commit();
        });
    }
}
