package weir.analytics.health;

import java.util.Optional;
import weir.fabric.PortId;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.Topology;

/** Describes the ends of one topology's cables just as faults do. Making one reads the whole plan, if there is one. */
public final class CableEnds {
    private final Topology topology;
    private final Racks racks;

    public CableEnds(Topology topology, HealthSettings settings) {
        this.topology = topology;
        racks = new Racks(settings.plan(), topology, () -> new Hosts(topology, settings.hostRule()));
    }

    /** For a port whose node is in the topology. */
    public CableEnd at(PortId port, Diagnostics diagnostics) {
        return CableEnd.of(port, topology, racks, diagnostics);
    }

    /** None if the port has no active cable. */
    public Optional<CableEnd> opposite(PortId port, Diagnostics diagnostics) {
        int link = topology.link(port);
        return link == Topology.ABSENT
                ? Optional.empty()
                : Optional.of(at(topology.portId(topology.reverse(link)), diagnostics));
    }
}
