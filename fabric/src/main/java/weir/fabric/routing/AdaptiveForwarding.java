package weir.fabric.routing;

import weir.fabric.topology.Topology;

/** Switches send each packet by the least busy of the equal ports, so a port's share follows its rate. */
final class AdaptiveForwarding extends MultipathForwarding {
    AdaptiveForwarding(Topology topology, ForwardingTables tables) {
        super(topology, tables);
    }

    @Override
    public boolean isMultipath() {
        return true;
    }

    @Override
    public boolean adapts() {
        return true;
    }
}
