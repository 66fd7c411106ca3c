package weir.analytics.health;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.jobs.Hosts;
import weir.fabric.plan.CablingPlan;
import weir.fabric.plan.PlannedCable;
import weir.fabric.plan.PlannedEnd;
import weir.fabric.plan.PlannedPorts;
import weir.fabric.topology.Topology;

/** A cabling plan laid over one topology: where each planned end is, and where each node stands. */
final class Racks {
    /** A planned cable with the ports that its ends were found at. */
    record Row(PlannedCable cable, PlannedPorts.Match a, PlannedPorts.Match b) {}

    private final List<Row> rows = new ArrayList<>();
    private final Set<PortId> ports = new HashSet<>();
    private final Set<Guid> nodes = new HashSet<>();
    private final Map<Guid, String> locations = new HashMap<>();

    Racks(CablingPlan plan, Topology topology, Supplier<Hosts> hosts) {
        if (plan.cables().isEmpty()) {
            return;
        }
        PlannedPorts finder = new PlannedPorts(topology, hosts.get());
        for (PlannedCable cable : plan.cables()) {
            rows.add(new Row(cable, locate(finder, cable.a()), locate(finder, cable.b())));
        }
    }

    private PlannedPorts.Match locate(PlannedPorts finder, PlannedEnd end) {
        PlannedPorts.Match match = finder.resolve(end);
        if (match instanceof PlannedPorts.Found found) {
            ports.add(found.port());
            nodes.add(found.port().guid());
            if (!end.location().isEmpty()) {
                locations.putIfAbsent(found.port().guid(), end.location());
            }
        }
        return match;
    }

    List<Row> rows() {
        return rows;
    }

    boolean plans(PortId port) {
        return ports.contains(port);
    }

    boolean plans(Guid node) {
        return nodes.contains(node);
    }

    @Nullable
    String locationOf(Guid node) {
        return locations.get(node);
    }
}
