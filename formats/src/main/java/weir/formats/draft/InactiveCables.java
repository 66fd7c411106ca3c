package weir.formats.draft;

import java.util.List;
import java.util.Optional;
import weir.fabric.Names;
import weir.fabric.PortId;
import weir.fabric.topology.Cable;
import weir.fabric.topology.Topology;

/** Tells of the cables that are there and carry no data, since every command works as if they were not. */
public final class InactiveCables {
    private static final int NAMED = 5;

    private InactiveCables() {}

    public static Optional<String> warning(Topology topology) {
        List<Cable> inactive = topology.inactiveCables();
        if (inactive.isEmpty()) {
            return Optional.empty();
        }
        List<String> names = inactive.stream()
                .map(cable ->
                        name(topology, cable.a()) + " to " + name(topology, cable.b()) + " (" + cable.state() + ")")
                .toList();
        return Optional.of((names.size() == 1
                        ? "1 cable is not Active and carries"
                        : names.size() + " cables are not Active and carry")
                + " no data: " + Names.some(names, NAMED)
                + (topology.cables().isEmpty()
                        ? "; start a subnet manager, or give only the output of ibnetdiscover to look at the cabling"
                        : ""));
    }

    private static String name(Topology topology, PortId port) {
        return topology.node(port.guid()).orElseThrow().displayName() + " port " + port.port();
    }
}
