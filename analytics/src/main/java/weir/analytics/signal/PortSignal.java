package weir.analytics.signal;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import weir.fabric.PortId;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.diagnostics.SignalDays;
import weir.fabric.sweep.FabricState;
import weir.fabric.topology.Topology;

/**
 * All that is known of the signal at one port.
 *
 * @param usual what its siblings read, for the gauges of which enough do
 * @param days its daily readings, which may go on after this one
 */
public record PortSignal(PortId port, PortDiagnostics reading, Map<Gauge, Siblings.Usual> usual, SignalDays days) {

    /** Of a link's own port and then of its peer, as far as they have readings. */
    public static List<PortSignal> ofCable(FabricState state, int link, Function<PortId, Optional<PortPast>> kept) {
        Topology topology = state.topology();
        Siblings siblings = new Siblings(topology, state.diagnostics());
        List<PortSignal> ends = new ArrayList<>();
        for (int end : new int[] {link, topology.reverse(link)}) {
            PortId port = topology.portId(end);
            state.diagnostics().of(port).ifPresent(reading -> {
                Map<Gauge, Siblings.Usual> usual = new EnumMap<>(Gauge.class);
                reading.gauges()
                        .keySet()
                        .forEach(gauge -> siblings.usual(end, gauge).ifPresent(found -> usual.put(gauge, found)));
                SignalDays days = PortPast.daysOf(kept.apply(port).orElse(null), topology, end, reading);
                ends.add(new PortSignal(port, reading, usual, days.or(reading.days())));
            });
        }
        return ends;
    }
}
