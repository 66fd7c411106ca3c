package weir.analytics.health;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.Finding.Severity;
import weir.fabric.PortId;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Planes;
import weir.fabric.topology.Topology;

/**
 * The fabric at one sweep, as the checks see it.
 *
 * @param topology every cable known, with those that have vanished
 * @param clock nanoseconds that only rise, whatever the wall clock does
 */
record SweepContext(
        Topology topology,
        Hosts hosts,
        Planes planes,
        Racks racks,
        Diagnostics diagnostics,
        long clock,
        long wallNanos) {
    CableEnd end(int link) {
        return end(topology.portId(link));
    }

    CableEnd end(PortId port) {
        return CableEnd.of(port, topology, racks, diagnostics);
    }

    CableEnd whole(int node) {
        return end(new PortId(topology.node(node).guid(), 0));
    }

    Fault onCable(Fault.Kind kind, int link, Severity severity, Fault.Figures figures, @Nullable FaultDetail detail) {
        return fault(kind, end(link), end(topology.reverse(link)), severity, figures, detail);
    }

    Fault onFabric(Fault.Kind kind, Severity severity, double count, FaultDetail detail) {
        CableEnd whole = new CableEnd(Finding.WHOLE_FABRIC, NodeKind.SWITCH, "The whole fabric", null, null, null);
        return fault(kind, whole, null, severity, Fault.Figures.counted(count, Double.NaN), detail);
    }

    Fault fault(
            Fault.Kind kind,
            CableEnd end,
            @Nullable CableEnd peer,
            Severity severity,
            Fault.Figures figures,
            @Nullable FaultDetail detail) {
        return new Fault(kind, end, peer, figures, detail, wallNanos, wallNanos, severity);
    }

    /** Whether a fault of the whole cable belongs at this end: the switch's, or else the lower one. */
    boolean isStableEnd(int link) {
        boolean here = topology.isSwitch(topology.source(link));
        return here == topology.isSwitch(topology.target(link)) ? link < topology.reverse(link) : here;
    }

    /** The links that leave any adapter of this adapter's host. */
    int[] linksOfHost(int adapter) {
        return hosts.hostOf(adapter).map(hosts::adaptersOf).orElse(List.of(adapter)).stream()
                .flatMapToInt(topology::links)
                .toArray();
    }
}
