package weir.cli;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntBiFunction;
import java.util.stream.IntStream;
import weir.fabric.Guid;
import weir.fabric.TestFabric;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Cable;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;
import weir.formats.export.OpenSmTables;

/** Writes a topology, and tables for it, as the files that an operator would have. */
record RoutingFiles(Path folder, Topology topology) {
    /** Each switch has its host on port 1, the next switch on port 2 and the last on port 3. */
    static RoutingFiles ring(Path folder, int switches) {
        TestFabric fabric = new TestFabric();
        IntStream.range(0, switches).forEach(i -> fabric.addSwitch("ring" + i).addHost("elm" + i, "ring" + i));
        List<Cable> ring = new ArrayList<>(fabric.topology().cables());
        IntStream.range(0, switches)
                .forEach(i -> ring.add(new Cable(
                        fabric.port("ring" + i, 2), fabric.port("ring" + (i + 1) % switches, 3), TestFabric.HDR)));
        return new RoutingFiles(folder, new Topology(fabric.topology().nodes(), ring));
    }

    Path cables(String name) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < topology.nodeCount(); at++) {
            Node node = topology.node(at);
            text.append(
                    node.isSwitch()
                            ? "\nswitchguid=%s(%x)"
                                    .formatted(node.guid(), node.guid().value())
                            : "");
            text.append("\n%s %d %s # \"%s\""
                            .formatted(node.isSwitch() ? "Switch" : "Ca", node.portCount(), id(node), node.name()))
                    .append(node.isSwitch() ? " base port 0 lid " + lid(node) + " lmc 0\n" : "\n");
            for (int link = topology.firstLink(at); link < topology.endLink(at); link++) {
                Node peer = topology.node(topology.target(link));
                text.append("[%d]%s %s[%d]%s # %s\"%s\" lid %d 4xHDR\n"
                        .formatted(
                                topology.portNumber(link),
                                portGuid(node),
                                id(peer),
                                topology.portNumber(topology.reverse(link)),
                                portGuid(peer),
                                node.isSwitch() ? "" : "lid " + lid(node) + " lmc 0 ",
                                peer.name(),
                                lid(peer)));
            }
        }
        return Files.writeString(folder.resolve(name), text);
    }

    /** @param port by the names of the switch and of the destination, for any but the switch itself */
    Path tables(String name, ToIntBiFunction<String, String> port) throws IOException {
        Map<Guid, ForwardingTable> tables = new HashMap<>();
        for (Node at : topology.nodes().stream().filter(Node::isSwitch).toList()) {
            ForwardingTable.Builder table = new ForwardingTable.Builder();
            topology.nodes()
                    .forEach(to -> table.route(lid(to), to.equals(at) ? 0 : port.applyAsInt(at.name(), to.name())));
            tables.put(at.guid(), table.build());
        }
        Path file = folder.resolve(name);
        try (Writer writer = Files.newBufferedWriter(file)) {
            OpenSmTables.write(topology, new ForwardingTables(tables), writer);
        }
        return file;
    }

    /** The first number in a name such as {@code host3 mlx5_0}. */
    static int number(String name) {
        return Integer.parseInt(name.replaceFirst("\\D*(\\d+).*", "$1"));
    }

    static int lid(Node node) {
        return node.lid(1).orElseThrow().value();
    }

    private static String id(Node node) {
        return "\"%s-%016x\"".formatted(node.isSwitch() ? "S" : "H", node.guid().value());
    }

    private static String portGuid(Node node) {
        return node.isSwitch() ? "" : "(%x)".formatted(node.guid().value() + 1);
    }
}
