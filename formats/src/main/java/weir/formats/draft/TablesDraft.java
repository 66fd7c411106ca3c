package weir.formats.draft;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import weir.fabric.Guid;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;

/** Forwarding tables by switch. Several dumps of one switch fill each other's gaps; where they differ, the later wins. */
public final class TablesDraft {
    private final Map<Guid, ForwardingTable> tables = new HashMap<>();
    private final Map<Guid, BitSet> failedBlocks = new HashMap<>();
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

    /** Notes a block whose entries are not the switch's, whether read before or after. Returns whether that is news. */
    public boolean forget(Guid switchGuid, int block) {
        room.take(Room.Item.ROW);
        BitSet blocks = failedBlocks.computeIfAbsent(switchGuid, first -> new BitSet());
        boolean known = blocks.get(block);
        blocks.set(block);
        return !known;
    }

    public ForwardingTables build() {
        failedBlocks.forEach((guid, blocks) -> tables.computeIfPresent(guid, (same, table) -> {
            ForwardingTable.Builder rest = table.toBuilder();
            IntStream.range(1, table.lidLimit())
                    .filter(lid -> blocks.get(lid / ForwardingTable.LIDS_PER_BLOCK))
                    .forEach(rest::forget);
            return rest.build();
        }));
        return new ForwardingTables(tables);
    }
}
