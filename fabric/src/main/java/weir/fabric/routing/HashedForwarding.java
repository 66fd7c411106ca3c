package weir.fabric.routing;

import weir.fabric.topology.Topology;

/**
 * ECMP: switches hash each flow onto one of the equal ports, however slow or busy it is. The hash is not known, so a
 * link's share is the chance that the flow takes it.
 */
final class HashedForwarding extends MultipathForwarding {
    HashedForwarding(Topology topology, ForwardingTables tables) {
        super(topology, tables);
    }

    @Override
    public double weight(double gbps) {
        return 1;
    }

    @Override
    public boolean isMultipath() {
        return true;
    }
}
