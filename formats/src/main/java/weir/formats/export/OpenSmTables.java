package weir.formats.export;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Node;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;

/**
 * Writes forwarding tables as OpenSM dumps them, and as its {@code file} routing engine loads them.
 *
 * <p>That engine sizes a table for the LIDs that it has seen, in blocks of 64, and stores an entry without checking its
 * LID. If the ports of the highest block are away, it writes past the table and OpenSM aborts. But it also moves an
 * entry to the present LID of the port that the entry names. So a route beyond the first block is given to OpenSM as
 * one to LID 0 with the port's GUID: it lands on the right LID if the port is there, and on the unused LID 0 if not.
 * Other readers go by the LID, and get the same route again under a heading that OpenSM takes for an absent switch.
 * The lines that are only for OpenSM are indented.
 */
public final class OpenSmTables {
    /** The heading of the entries that OpenSM skips. */
    public static final String BY_NUMBER = " Unicast lids by number, which OpenSM skips as those of guid 0x0\n";

    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");
    private static final List<String> PORTS = IntStream.range(0, ForwardingTable.NO_ROUTE)
            .mapToObj(port -> String.format(Locale.ROOT, "%03d", port))
            .toList();

    /** A line for one LID, on every switch the same but for the port. */
    private record Entry(int lid, String head, String tail) {}

    private OpenSmTables() {}

    /** Writes the routes to every LID of the tables. Each names its port's GUID, so that it survives a new LID. */
    public static void write(Topology topology, ForwardingTables tables, Writer out) throws IOException {
        int lidLimit = tables.bySwitch().values().stream()
                .mapToInt(ForwardingTable::lidLimit)
                .max()
                .orElse(1);
        List<Entry> byGuid = new ArrayList<>();
        List<Entry> loaded = new ArrayList<>();
        List<Entry> skipped = new ArrayList<>();
        for (int lid = 1; lid < lidLimit; lid++) {
            Optional<PortId> owner = topology.owner(new Lid(lid));
            Entry byNumber = new Entry(
                    lid,
                    String.format(Locale.ROOT, "0x%04x ", lid),
                    owner.map(port -> comment(topology, port)).orElse(""));
            Optional<Port> named = owner.flatMap(port -> port(topology, port)).filter(port -> port.portGuid() != null);
            if (lid < ForwardingTable.LIDS_PER_BLOCK || (owner.isPresent() && named.isEmpty())) {
                loaded.add(byNumber);
                continue;
            }
            skipped.add(byNumber);
            if (named.isPresent()) {
                // OpenSM keeps the low bits, which choose among the LIDs of a port with an LMC.
                String path = Integer.toHexString(lid % (1 << named.get().lmc()));
                byGuid.add(new Entry(
                        lid, " 0x" + path + " ", " portguid " + named.get().portGuid()));
            }
        }

        for (Node node : topology.nodes()) {
            ForwardingTable table = tables.bySwitch().get(node.guid());
            if (table == null) {
                continue;
            }
            out.write("Unicast lids [0-" + (lidLimit - 1) + "] of switch Lid "
                    + node.lid(0).map(Lid::value).orElse(0) + " guid " + node.guid() + " ('" + oneLine(node.name())
                    + "'):\n");
            write(byGuid, table, out);
            write(loaded, table, out);
            if (!skipped.isEmpty()) {
                out.write(BY_NUMBER);
                write(skipped, table, out);
            }
            out.write(table.entryCount() + " lids dumped\n");
        }
    }

    private static void write(List<Entry> entries, ForwardingTable table, Writer out) throws IOException {
        for (Entry entry : entries) {
            int port = table.port(entry.lid());
            if (port != ForwardingTable.UNKNOWN && port != ForwardingTable.NO_ROUTE) {
                out.append(entry.head())
                        .append(PORTS.get(port))
                        .append(entry.tail())
                        .append('\n');
            }
        }
    }

    private static Optional<Port> port(Topology topology, PortId port) {
        return topology.node(port.guid()).flatMap(node -> node.port(port.port()));
    }

    private static String comment(Topology topology, PortId port) {
        Node node = topology.node(port.guid()).orElseThrow();
        String kind = switch (node.kind()) {
            case SWITCH -> "Switch";
            case ROUTER -> "Router";
            case ADAPTER, AGGREGATION_NODE -> "Channel Adapter";
        };
        // OpenSM takes the first " portguid 0x" of a line for the GUID, so a name must not hold one.
        String name = oneLine(node.name()).replace("portguid", "port-guid");
        return " # " + kind
                + node.port(port.port())
                        .map(Port::portGuid)
                        .map(guid -> " portguid " + guid)
                        .orElse("") + ": '" + name + "'";
    }

    private static String oneLine(String name) {
        return CONTROL.matcher(name).replaceAll(" ");
    }
}
