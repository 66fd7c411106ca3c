package weir.analytics.health;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding.Severity;
import weir.analytics.Wording;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.Node;
import weir.fabric.topology.Planes;
import weir.fabric.topology.Port;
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
        Node node = topology.node(port.guid()).orElseThrow();
        return new CableEnd(
                port,
                node.kind(),
                node.displayName(),
                node.port(port.port()).map(Port::label).orElse(null),
                racks.locationOf(port.guid()),
                diagnostics.of(port).map(PortDiagnostics::serial).orElse(null));
    }

    CableEnd whole(int node) {
        return end(new PortId(topology.node(node).guid(), 0));
    }

    /** A fault of a cable. Its sentence begins with both ends, and goes on with {@code predicate}. */
    Fault onCable(Fault.Kind kind, int link, Severity severity, Fault.Figures figures, String predicate) {
        CableEnd end = end(link);
        CableEnd peer = end(topology.reverse(link));
        return fault(kind, end, peer, severity, figures, "The cable from " + end + " to " + peer + " " + predicate);
    }

    Fault fault(
            Fault.Kind kind,
            CableEnd end,
            @Nullable CableEnd peer,
            Severity severity,
            Fault.Figures figures,
            String sentence) {
        return new Fault(kind, end.port(), end, peer, figures, wallNanos, wallNanos, severity, sentence);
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

    /** A length of time in words, as in {@code 12 minutes}. */
    static String span(long nanos) {
        if (nanos > 0 && nanos < 1000) {
            return Wording.count(nanos, "nanosecond");
        }
        if (nanos > 0 && nanos < Nanos.PER_SECOND / 2) {
            return nanos < 1_000_000
                    ? Wording.count(Math.round(nanos / 1e3), "microsecond")
                    : Wording.count(Math.round(nanos / 1e6), "millisecond");
        }
        long seconds = Math.max(1, Math.round(Nanos.toSeconds(nanos)));
        if (seconds < 120) {
            return Wording.count(seconds, "second");
        }
        return seconds < 7200
                ? Wording.count(Math.round(seconds / 60.0), "minute")
                : Wording.count(Math.round(seconds / 3600.0), "hour");
    }
}
