package weir.json.topology;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.analytics.Wording;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.diagnostics.AlarmRange;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.diagnostics.Measures;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.json.Json;

/**
 * A port's signal, and the cable or module in it. The maps go by the names of gauges, such as {@code rxPowerDbm}.
 *
 * @param read when it was read, if that is known
 * @param alarms the module's own thresholds
 * @param fecHistogram how many codewords had 0, 1, 2 and more symbols mended
 */
public record DiagnosticsJson(
        Guid guid,
        int port,
        Map<String, Double> gauges,
        @Nullable String vendor,
        @Nullable String partNumber,
        @Nullable String serial,
        @Nullable Instant read,
        Map<String, List<@Nullable Double>> lanes,
        Map<String, AlarmRange> alarms,
        List<Long> fecHistogram) {

    public static DiagnosticsJson of(PortId port, PortDiagnostics found) {
        return new DiagnosticsJson(
                port.guid(),
                port.port(),
                named(found.gauges(), value -> value),
                found.vendor(),
                found.partNumber(),
                found.serial(),
                found.readNanos() == PortDiagnostics.UNDATED ? null : Nanos.toInstant(found.readNanos()),
                named(found.lanes(), DiagnosticsJson::lanes),
                named(found.alarms(), range -> range),
                found.fecHistogram().stream().mapToObj(Math::round).toList());
    }

    private static List<@Nullable Double> lanes(Measures values) {
        List<@Nullable Double> lanes = new ArrayList<>();
        values.stream().forEach(value -> lanes.add(Json.figure(value)));
        return lanes;
    }

    static <T, R> Map<String, R> named(Map<Gauge, T> byGauge, Function<T, R> shown) {
        Map<String, R> named = new LinkedHashMap<>();
        new TreeMap<>(byGauge).forEach((gauge, value) -> named.put(Wording.word(gauge), shown.apply(value)));
        return named;
    }
}
