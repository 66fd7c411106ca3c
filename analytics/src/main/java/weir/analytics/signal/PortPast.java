package weir.analytics.signal;

import org.jspecify.annotations.Nullable;
import weir.fabric.PortId;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.diagnostics.SignalDays;
import weir.fabric.topology.Topology;

/**
 * The daily readings of one port, for as long as it has had the same module and cable.
 *
 * @param cabling a hash of the port's peer and rate. It is stored, so the way to it must stay
 * @param changedNanos the time of the reading that last changed this; an older one never does
 */
public record PortPast(@Nullable String serial, int cabling, long changedNanos, SignalDays days) {

    static int cablingOf(Topology topology, int link) {
        PortId peer = topology.portId(topology.reverse(link));
        return 31 * (31 * Long.hashCode(peer.guid().value()) + peer.port()) + Double.hashCode(topology.gbps(link));
    }

    /** What is known of a reading's past: these days if they are of the same cable, and those that came with it. */
    public static SignalDays daysOf(@Nullable PortPast kept, Topology topology, int link, PortDiagnostics reading) {
        return kept != null && kept.isOf(topology, link, reading) ? kept.days.or(reading.past()) : reading.past();
    }

    boolean isOf(Topology topology, int link, PortDiagnostics reading) {
        return cabling == cablingOf(topology, link)
                && (serial == null || reading.serial() == null || serial.equals(reading.serial()));
    }
}
