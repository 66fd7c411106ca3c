package weir.advisor.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.Names;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;

/** Finds the signs that tables and a topology are of different fabrics, or of different times. */
final class TableMismatches {
    private static final int NAMED = 8;

    private TableMismatches() {}

    /** One sentence for each kind of misfit. */
    static List<String> of(Topology topology, ForwardingTables tables) {
        List<Node> switches = topology.nodes().stream().filter(Node::isSwitch).toList();
        List<String> strangers = tables.bySwitch().keySet().stream()
                .filter(guid -> topology.node(guid).filter(Node::isSwitch).isEmpty())
                .map(Guid::toString)
                .toList();
        if (!strangers.isEmpty() && strangers.size() == tables.bySwitch().size()) {
            return List.of("They are of another fabric: it has none of their switches, " + some(strangers) + ".");
        }
        if (!switches.isEmpty()
                && topology.nodes().stream()
                        .flatMap(node -> node.ports().stream())
                        .allMatch(port -> port.lid() == null)) {
            return List.of("It has no LIDs. List it again while a subnet manager runs.");
        }
        List<String> bare = new ArrayList<>();
        List<String> renumbered = new ArrayList<>();
        for (Node node : switches) {
            ForwardingTable table = tables.bySwitch().get(node.guid());
            if (table == null) {
                bare.add(node.displayName() + " (" + node.guid() + ")");
            } else {
                node.lid(0).flatMap(lid -> renumbering(node, lid, table)).ifPresent(renumbered::add);
            }
        }
        List<String> misfits = new ArrayList<>();
        if (!strangers.isEmpty()) {
            misfits.add("It lacks the switches of these tables: " + some(strangers) + ".");
        }
        if (!bare.isEmpty()) {
            misfits.add("These switches have no table: " + some(bare) + ".");
        }
        if (!renumbered.isEmpty()) {
            misfits.add("They were made for other LIDs: " + some(renumbered) + ".");
        }
        return misfits;
    }

    /** A table shows its switch's LID by sending it to port 0. */
    private static Optional<String> renumbering(Node node, Lid lid, ForwardingTable table) {
        if (table.port(lid.value()) == 0) {
            return Optional.empty();
        }
        return IntStream.range(1, table.lidLimit())
                .filter(other -> table.port(other) == 0)
                .mapToObj(other -> node.displayName() + " has LID " + lid + " but " + other + " in its table")
                .findFirst();
    }

    private static String some(List<String> names) {
        return Names.some(names, NAMED);
    }
}
