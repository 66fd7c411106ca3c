package weir.json.topology;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.analytics.Wording;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.diagnostics.PortDiagnostics;

/** A port's signal, and the cable or module in it. */
public record DiagnosticsJson(
        Guid guid,
        int port,
        Map<String, Double> gauges,
        @Nullable String vendor,
        @Nullable String partNumber,
        @Nullable String serial) {
    public static DiagnosticsJson of(PortId port, PortDiagnostics found) {
        Map<String, Double> gauges = new LinkedHashMap<>();
        found.gauges().forEach((gauge, value) -> gauges.put(Wording.word(gauge), value));
        return new DiagnosticsJson(
                port.guid(), port.port(), gauges, found.vendor(), found.partNumber(), found.serial());
    }
}
