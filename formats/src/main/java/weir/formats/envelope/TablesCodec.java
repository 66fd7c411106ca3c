package weir.formats.envelope;

import static weir.formats.envelope.Envelopes.require;

import com.google.protobuf.ByteString;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weir.fabric.Guid;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.formats.envelope.wire.Wire;

/** Maps forwarding tables to their schema, and back: a byte for each LID, and each distinct adaptive group once. */
final class TablesCodec {
    private TablesCodec() {}

    static Wire.Tables write(ForwardingTables tables) {
        Wire.Tables.Builder out = Wire.Tables.newBuilder();
        tables.bySwitch().forEach((guid, table) -> out.addTables(write(guid, table)));
        return out.build();
    }

    private static Wire.Tables.Table write(Guid guid, ForwardingTable table) {
        byte[] ports = new byte[table.lidLimit()];
        BitSet unknown = new BitSet();
        for (int lid = 0; lid < ports.length; lid++) {
            if (table.port(lid) == ForwardingTable.UNKNOWN) {
                unknown.set(lid);
            } else {
                ports[lid] = (byte) table.port(lid);
            }
        }
        Wire.Tables.Table.Builder out = Wire.Tables.Table.newBuilder()
                .setGuid(guid.value())
                .setPorts(ByteString.copyFrom(ports))
                .setUnknown(ByteString.copyFrom(unknown.toByteArray()));
        Map<List<Integer>, Integer> indices = new LinkedHashMap<>();
        int before = 0;
        for (int lid : table.groupedLids().toArray()) {
            out.addGroupedLidSteps(lid - before)
                    .addGroupIndices(indices.computeIfAbsent(table.group(lid), unused -> indices.size()));
            before = lid;
        }
        indices.keySet()
                .forEach(group -> out.addGroups(Wire.Tables.Group.newBuilder().addAllPorts(group)));
        return out.build();
    }

    static ForwardingTables read(Wire.Tables in) {
        Map<Guid, ForwardingTable> bySwitch = new HashMap<>();
        in.getTablesList().forEach(table -> bySwitch.put(new Guid(table.getGuid()), read(table)));
        return new ForwardingTables(bySwitch);
    }

    private static ForwardingTable read(Wire.Tables.Table in) {
        ForwardingTable.Builder out = new ForwardingTable.Builder();
        byte[] ports = in.getPorts().toByteArray();
        BitSet unknown = BitSet.valueOf(in.getUnknown().asReadOnlyByteBuffer());
        for (int lid = unknown.nextClearBit(0); lid < ports.length; lid = unknown.nextClearBit(lid + 1)) {
            out.route(lid, Byte.toUnsignedInt(ports[lid]));
        }
        List<List<Integer>> groups = in.getGroupsList().stream()
                .map(group -> List.copyOf(group.getPortsList()))
                .toList();
        require(
                in.getGroupedLidStepsCount() == in.getGroupIndicesCount(),
                "its groups and their LIDs differ in number");
        int lid = 0;
        for (int entry = 0; entry < in.getGroupIndicesCount(); entry++) {
            int index = in.getGroupIndices(entry);
            require(index >= 0 && index < groups.size(), "a LID names a group that is not there");
            lid += in.getGroupedLidSteps(entry);
            out.group(lid, groups.get(index));
        }
        return out.build();
    }
}
