package weir.fabric.routing;

import weir.fabric.topology.Planes;
import weir.fabric.topology.Topology;

/** Which shares of a flow are on which links, however the switches decide it. One thread uses an instance. */
public abstract sealed class Forwarding permits TableForwarding, MultipathForwarding {
    final Topology topology;
    private final Planes planes;

    Forwarding(Topology topology) {
        this.topology = topology;
        planes = new Planes(topology);
    }

    /** Where the mode is unknown, the tables decide: they are adaptive if they have groups, and else static. */
    public static Forwarding of(Topology topology, ForwardingTables tables, RoutingMode mode) {
        return switch (mode) {
            case ADAPTIVE -> new AdaptiveForwarding(topology, tables);
            case ECMP -> new HashedForwarding(topology, tables);
            case STATIC ->
                tables.isEmpty() ? new AssumedForwarding(topology, false) : new TableForwarding(topology, tables);
            case UNKNOWN ->
                tables.isEmpty()
                        ? new AssumedForwarding(topology, true)
                        : of(topology, tables, tables.hasGroups() ? RoutingMode.ADAPTIVE : RoutingMode.STATIC);
        };
    }

    public final Topology topology() {
        return topology;
    }

    public final Planes planes() {
        return planes;
    }

    /** Whether each route is the single path that the tables name. */
    public final boolean followsTables() {
        return this instanceof TableForwarding;
    }

    /** Whether each flow is hashed onto one of the equal paths, as on Ethernet. */
    public final boolean hashes() {
        return this instanceof HashedForwarding;
    }

    /** Whether switches are known to use several ports for one destination. */
    public boolean isMultipath() {
        return false;
    }

    /** Whether switches are known to move traffic away from a busy port, so that equal ports fill together. */
    public boolean adapts() {
        return false;
    }

    /** What a port of this rate, NaN if unknown, takes of the traffic that is spread over it and its equals. */
    public double weight(double gbps) {
        return Double.isNaN(gbps) ? 1 : gbps;
    }

    /** Whether the shares may be near enough to the truth to explain the links' loads. */
    public boolean explainsLoads() {
        return true;
    }

    /**
     * The route from a switch to an adapter's port.
     *
     * @param port the link that leaves that port; in a fabric of {@link Planes}, any of its lanes
     */
    public final Route between(int fromSwitch, int port) {
        return toLane(fromSwitch, planes.laneFor(fromSwitch, port));
    }

    abstract Route toLane(int fromSwitch, int destination);

    /** Adds a flow to each link of its route. */
    public final void carry(int fromSwitch, int port, double amount, double[] loadByLink) {
        Route route = between(fromSwitch, port);
        for (int hop = 0; hop < route.links().length; hop++) {
            loadByLink[route.links()[hop]] += amount * route.shares()[hop];
        }
    }
}
