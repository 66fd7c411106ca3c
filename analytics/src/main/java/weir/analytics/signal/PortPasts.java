package weir.analytics.signal;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import weir.fabric.PortId;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.diagnostics.SignalDays;
import weir.fabric.topology.Topology;

/** The past of every port of one fabric. It takes about 400 bytes a port. Not safe for several threads. */
public final class PortPasts {

    private final Map<PortId, PortPast> byPort = new HashMap<>();
    private Map<PortId, PortPast> changed = new HashMap<>();
    private int tidiedDay;

    /** Takes what was stored, before the first reading. */
    public void recall(Map<PortId, PortPast> stored) {
        byPort.putAll(stored);
    }

    /** Those that have changed since the last call. */
    public Map<PortId, PortPast> takeChanged() {
        Map<PortId, PortPast> taken = changed;
        changed = new HashMap<>();
        return taken;
    }

    /** A new module at either end begins a new past at both, since what one end receives is what the other sends. */
    void note(Topology topology, Siblings ports, long wallNanos) {
        int today = SignalDays.dayOf(wallNanos);
        // A date in the future would keep all later readings out.
        int[] links = ports.links()
                .filter(link -> SignalDays.dayOf(ports.at(link).readNanos()) <= today + 1)
                .toArray();
        for (int link : links) {
            PortPast kept = byPort.get(topology.portId(link));
            long nanos = nanosOf(ports.at(link), wallNanos);
            if (kept != null && nanos > kept.changedNanos() && !kept.isOf(topology, link, ports.at(link))) {
                for (int end : new int[] {link, topology.reverse(link)}) {
                    put(
                            topology.portId(end),
                            new PortPast(null, PortPast.cablingOf(topology, end), nanos, SignalDays.NONE));
                }
            }
        }
        for (int link : links) {
            add(topology, link, ports.at(link), nanosOf(ports.at(link), wallNanos));
        }
        if (today != tidiedDay) {
            tidiedDay = today;
            byPort.values().removeIf(past -> SignalDays.dayOf(past.changedNanos()) < today - SignalDays.KEPT);
        }
    }

    private void add(Topology topology, int link, PortDiagnostics reading, long nanos) {
        PortId port = topology.portId(link);
        PortPast kept = byPort.get(port);
        if (kept != null && (nanos < kept.changedNanos() || !kept.isOf(topology, link, reading))) {
            return;
        }
        SignalDays days = PortPast.daysOf(kept, topology, link, reading).or(SignalDays.of(nanos, reading.gauges()));
        String serial = reading.serial() != null || kept == null ? reading.serial() : kept.serial();
        if (kept == null || !days.equals(kept.days()) || !Objects.equals(serial, kept.serial())) {
            put(port, new PortPast(serial, PortPast.cablingOf(topology, link), nanos, days));
        }
    }

    SignalDays daysOf(Topology topology, int link, PortDiagnostics reading) {
        return PortPast.daysOf(byPort.get(topology.portId(link)), topology, link, reading);
    }

    static long nanosOf(PortDiagnostics reading, long wallNanos) {
        return reading.readNanos() == PortDiagnostics.UNDATED ? wallNanos : reading.readNanos();
    }

    private void put(PortId port, PortPast past) {
        byPort.put(port, past);
        changed.put(port, past);
    }
}
