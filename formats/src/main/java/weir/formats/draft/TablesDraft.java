package weir.formats.draft;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import weir.fabric.Guid;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;

/** Forwarding tables by switch. Several dumps of one switch fill each other's gaps; where they differ, the later wins. */
public final class TablesDraft {
    private final Map<Guid, ForwardingTable> tables = new HashMap<>();
    private final Room room;

    TablesDraft(Room room) {
        this.room = room;
    }

    public void add(Guid switchGuid, ForwardingTable table, Consumer<String> warn) {
        ForwardingTable earlier = tables.get(switchGuid);
        room.take(Room.Item.TABLE_ENTRY, Math.max(0, table.lidLimit() - (earlier == null ? 0 : earlier.lidLimit())));
        if (earlier == null) {
            room.take(Room.Item.ROW);
            tables.put(switchGuid, table);
            return;
        }
        ForwardingTable.Builder merged = earlier.toBuilder();
        int differing = 0;
        for (int lid = 1; lid < table.lidLimit(); lid++) {
            int port = table.port(lid);
            if (port != ForwardingTable.UNKNOWN) {
                differing += earlier.port(lid) != ForwardingTable.UNKNOWN && earlier.port(lid) != port ? 1 : 0;
                merged.route(lid, port);
            }
        }
        table.groupedLids().forEach(grouped -> merged.group(grouped, table.group(grouped)));
        tables.put(switchGuid, merged.build());
        if (differing > 0) {
            warn.accept("a second table of switch " + switchGuid + " differs in " + differing
                    + " entries; it replaces them");
        }
    }

    public ForwardingTables build() {
        return new ForwardingTables(tables);
    }
}
