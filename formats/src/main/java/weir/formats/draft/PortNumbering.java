package weir.formats.draft;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.fabric.topology.Node;
import weir.fabric.topology.Port;
import weir.formats.input.WarningLog;

/** Numbers the ports that a listing names by label: as another file does, or else by the rule of {@link PortLabels}. */
final class PortNumbering {
    /** A Quantum switch labels these by number, also where it is ready to split. The next is its aggregation node. */
    private static final int QUANTUM_PORTS = 40;

    /** Where a Quantum-2 switch that is ready to split has its aggregation node. */
    private static final int AFTER_SPLIT_PORTS = 129;

    private record Label(int lid, String text) {}

    private final Map<Label, Integer> stated = new HashMap<>();
    private final Set<Integer> splitReady = new HashSet<>();
    private final Set<Integer> splitQuantums = new HashSet<>();

    private PortNumbering(Collection<Node> known, List<ListedPort> ports) {
        for (Node node : known) {
            for (Port port : node.ports()) {
                String label = port.label();
                if (label != null && node.isSwitch()) {
                    node.lid(0).ifPresent(lid -> stated.put(new Label(lid.value(), label), port.number()));
                }
            }
        }
        for (ListedPort port : ports) {
            String label = port.label();
            if (label != null && PortLabels.isSplit(label)) {
                splitReady.add(port.lid());
                if (label.chars().filter(c -> !Character.isDigit(c)).count() == 1) {
                    splitQuantums.add(port.lid());
                }
            } else if (port.number() == AFTER_SPLIT_PORTS) {
                splitReady.add(port.lid());
            }
        }
        splitQuantums.remove(0);
    }

    static void number(PortListing listing, Collection<Node> known) {
        List<ListedPort> ports =
                listing.lines.stream().flatMap(PortListing.Line::ends).toList();
        if (ports.stream().allMatch(port -> port.number() > 0 || port.label() == null)) {
            return;
        }
        PortNumbering numbering = new PortNumbering(known, ports);
        List<PortListing.Line> lines = new ArrayList<>(listing.lines);
        listing.lines.clear();
        for (PortListing.Line line : lines) {
            ListedPort near = numbering.numbered(line.near(), line.far(), line);
            ListedPort far = near == null || line.far() == null ? null : numbering.numbered(line.far(), near, line);
            if (near != null) {
                listing.lines.add(new PortListing.Line(listing, line.number(), near, far, line.link()));
            }
        }
    }

    private @Nullable ListedPort numbered(ListedPort port, @Nullable ListedPort peer, PortListing.Line line) {
        String label = port.label();
        if (port.number() > 0 || label == null) {
            boolean isLabel = splitQuantums.contains(port.lid()) && port.number() <= QUANTUM_PORTS;
            return isLabel ? port.numbered(2 * port.number() - 1) : port;
        }
        Integer known = stated.get(new Label(port.lid(), label));
        OptionalInt number =
                known != null ? OptionalInt.of(known) : PortLabels.ofSwitch(label, splitReady.contains(port.lid()));
        if (number.isEmpty()) {
            number = PortLabels.ofAdapter(label, peer == null ? "" : peer.name());
        }
        if (number.isEmpty() && peer != null) {
            line.warn("this line's cable is left out: the number of port " + WarningLog.quote(label)
                    + " is not known; add ibdiagnet2.db_csv or ibdiagnet2.net_dump");
        }
        return number.isEmpty() ? null : port.numbered(number.getAsInt());
    }
}
