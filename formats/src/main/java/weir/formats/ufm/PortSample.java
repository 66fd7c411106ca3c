package weir.formats.ufm;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.IntStream;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.counters.Register;
import weir.fabric.diagnostics.DiagnosticsBuilder;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.topology.LinkState;

/**
 * What UFM said of one port at one time.
 *
 * @param wallNanos when UFM read the port, if it says
 */
public record PortSample(PortId port, OptionalLong wallNanos, UfmRow row) {
    /** Raw values; data counts words, whatever the unit in which it came. */
    public Map<Register, Long> counters() {
        return Collections.unmodifiableMap(row.counters);
    }

    /** @param otherwiseNanos their time, if the sample has none */
    public Optional<PortDiagnostics> diagnostics(long otherwiseNanos) {
        DiagnosticsBuilder found = new DiagnosticsBuilder()
                .module(
                        row.facts.get(Field.Fact.VENDOR),
                        row.facts.get(Field.Fact.PART_NUMBER),
                        row.facts.get(Field.Fact.SERIAL));
        Map<Gauge, NavigableMap<Integer, Double>> lanes = new EnumMap<>(Gauge.class);
        NavigableMap<Integer, Double> bins = new TreeMap<>();
        row.figures.forEach((figure, value) -> {
            if (figure instanceof Field.Bin bin) {
                bins.put(bin.symbols(), value);
            } else if (figure instanceof Field.Alarm alarm && alarm.high()) {
                found.alarms(
                        alarm.gauge(),
                        row.figures.getOrDefault(new Field.Alarm(alarm.gauge(), false), Double.NaN),
                        value);
            } else if (figure instanceof Field.Measure measure
                    && measure.gauge().hasLanes()) {
                lanes.computeIfAbsent(measure.gauge(), first -> new TreeMap<>())
                        .merge(measure.lane(), value, Math::min);
            } else if (figure instanceof Field.Measure measure) {
                found.gauge(measure.gauge(), value);
            }
        });
        lanes.forEach((gauge, values) -> found.lanes(gauge, inOrder(values, Math.min(1, values.firstKey()))));
        return found.fecHistogram(inOrder(bins, 0)).build(wallNanos.orElse(otherwiseNanos));
    }

    private static double[] inOrder(NavigableMap<Integer, Double> values, int first) {
        return IntStream.rangeClosed(first, values.isEmpty() ? -1 : values.lastKey())
                .mapToDouble(number -> values.getOrDefault(number, Double.NaN))
                .toArray();
    }

    /** The other end of the cable. A port that is down may still name its last peer, and has none. */
    Optional<PortId> peer() {
        Guid guid = row.guid(Field.Fact.PEER_GUID);
        int number = row.number(Field.Fact.PEER_PORT);
        if (guid == null
                || number < 1
                || number > PortId.MAX_PORT
                || row.state().equals(Optional.of(LinkState.DOWN))) {
            return Optional.empty();
        }
        return Optional.of(new PortId(guid, number)).filter(peer -> !peer.equals(port));
    }
}
