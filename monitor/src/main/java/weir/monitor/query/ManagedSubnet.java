package weir.monitor.query;

import java.util.List;
import weir.analytics.health.Fault;
import weir.fabric.Nanos;
import weir.fabric.management.Management;
import weir.fabric.sweep.FabricState;
import weir.fabric.topology.Topology;

/**
 * A fabric's subnet managers at one sweep.
 *
 * @param faults those of the managers and of SHARP, at that sweep or in the period that it ends
 */
public record ManagedSubnet(long sweepNanos, Topology topology, Management management, List<Fault> faults) {
    public static ManagedSubnet of(long sweepNanos, FabricState state, List<Fault> all) {
        return new ManagedSubnet(
                sweepNanos,
                state.topology(),
                state.management(),
                all.stream().filter(fault -> fault.kind().concernsManagement()).toList());
    }

    /** For a sweep that is too old to tell of the present. */
    ManagedSubnet stale() {
        String why = "No sweep has arrived since " + Nanos.toInstant(sweepNanos) + ".";
        return new ManagedSubnet(sweepNanos, topology, Management.unknownBecause(why), faults);
    }
}
