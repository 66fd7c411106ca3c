package weir.fabric.routing;

import weir.fabric.topology.Topology;

/** Stands in for tables that were not read: a flow is taken to spread over all shortest paths by their rates. */
final class AssumedForwarding extends MultipathForwarding {
    private final boolean mayBeTrue;

    /** @param mayBeTrue false if each flow is known to take a single path */
    AssumedForwarding(Topology topology, boolean mayBeTrue) {
        super(topology, ForwardingTables.NONE);
        this.mayBeTrue = mayBeTrue;
    }

    @Override
    public boolean explainsLoads() {
        return mayBeTrue;
    }
}
