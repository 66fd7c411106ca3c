package weir.formats.ibdiagnet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;
import weir.formats.draft.NodeDraft;
import weir.formats.draft.PortLabels;
import weir.formats.draft.Room;
import weir.formats.draft.TopologyDraft;
import weir.formats.input.WarningLog;
import weir.formats.reader.Place;

/**
 * Turns a {@code net_dump} into nodes and cables. It gives a neighbour's port by its label and does not say what kind
 * of node that is, so cables are made after all files are read, and only where no other file gave one.
 */
final class ListedSwitches {
    private static final Pattern ADAPTER_PORT = Pattern.compile("[1-4]");

    record Neighbour(
            PortId from,
            LinkRate rate,
            Guid guid,
            String label,
            @Nullable Lid lid,
            String name,
            int line) {}

    private final Place place;
    private final TopologyDraft topology;
    private final Map<Guid, Map<String, Integer>> numbersByLabel = new HashMap<>();
    private final List<Neighbour> neighbours = new ArrayList<>();

    ListedSwitches(Place place) {
        this.place = place;
        this.topology = place.draft().topology();
    }

    void addSwitch(Guid guid, String name, @Nullable Lid lid) {
        numbersByLabel.putIfAbsent(guid, new HashMap<>());
        topology.node(guid)
                .kind(NodeKind.SWITCH, place::warn)
                .name(name)
                .port(Port.addressed(0, null, lid), place::warn);
    }

    void addPort(PortId port, String label) {
        numbersByLabel.computeIfAbsent(port.guid(), guid -> new HashMap<>()).put(label, port.port());
        NodeDraft node = topology.node(port.guid()).portCount(port.port());
        if (!label.isEmpty() && !label.equals(Integer.toString(port.port()))) {
            node.port(Port.labelled(port.port(), label, 0), place::warn);
        }
    }

    void addNeighbour(Neighbour neighbour) {
        place.draft().room().take(Room.Item.ROW);
        neighbours.add(neighbour);
    }

    void addCables(Topology known) {
        Set<PortId> inactive = new HashSet<>();
        known.inactiveCables().forEach(cable -> inactive.addAll(List.of(cable.a(), cable.b())));
        for (Neighbour neighbour : neighbours) {
            if (known.link(neighbour.from()) != Topology.ABSENT || inactive.contains(neighbour.from())) {
                continue;
            }
            Consumer<String> warn = message -> place.warnAt(neighbour.line(), message);
            PortId far = farEnd(neighbour, known, warn);
            if (far == null || far.equals(neighbour.from())) {
                warn.accept("the cable at " + neighbour.from() + " is left out: the file lists no port "
                        + WarningLog.quote(neighbour.label()) + " of " + neighbour.guid() + ", and may be cut");
            } else {
                topology.cable(new Cable(neighbour.from(), far, neighbour.rate()), warn);
            }
        }
    }

    private @Nullable PortId farEnd(Neighbour neighbour, Topology known, Consumer<String> warn) {
        Map<String, Integer> numbers = numbersByLabel.get(neighbour.guid());
        if (numbers != null) {
            Integer number = numbers.get(neighbour.label());
            return number == null ? null : new PortId(neighbour.guid(), number);
        }
        String switchName = known.node(neighbour.from().guid()).map(Node::name).orElse("");
        int number = ADAPTER_PORT.matcher(neighbour.label()).matches()
                ? Integer.parseInt(neighbour.label())
                : PortLabels.ofAdapter(neighbour.label(), switchName).orElse(0);
        if (number == 0) {
            return null;
        }
        if (known.node(neighbour.guid()).isEmpty()) {
            topology.node(neighbour.guid())
                    .kind(NodeKind.ADAPTER, warn)
                    .name(neighbour.name())
                    .portCount(number)
                    .port(Port.addressed(number, null, neighbour.lid()), warn);
        }
        return new PortId(neighbour.guid(), number);
    }
}
