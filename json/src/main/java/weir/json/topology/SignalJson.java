package weir.json.topology;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weir.analytics.Wording;
import weir.analytics.signal.PortSignal;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.diagnostics.SignalDays;

/**
 * The signal at one end of a cable, with what it is compared with. The maps go by the names of gauges.
 *
 * @param siblings the ports with the same part number and rate
 * @param days the first reading of each day of UTC for up to five weeks, oldest first, and rounded
 */
public record SignalJson(
        DiagnosticsJson reading, Map<String, SiblingsJson> siblings, Map<String, List<SignalDayJson>> days) {

    /** The median of so many ports. */
    public record SiblingsJson(double median, int ports) {}

    /** @param day its start */
    public record SignalDayJson(Instant day, double value) {}

    public static SignalJson of(PortSignal signal) {
        long read = signal.reading().readNanos();
        int lastDay = read == PortDiagnostics.UNDATED ? Integer.MAX_VALUE : SignalDays.dayOf(read);
        Map<String, List<SignalDayJson>> days = new LinkedHashMap<>();
        for (Gauge gauge : SignalDays.GAUGES) {
            List<SignalDayJson> known = signal.days()
                    .daysWith(gauge)
                    .filter(day -> day <= lastDay)
                    .mapToObj(day -> new SignalDayJson(
                            Instant.EPOCH.plus(Duration.ofDays(day)),
                            new BigDecimal(signal.days().value(day, gauge))
                                    .round(new MathContext(3))
                                    .doubleValue()))
                    .toList();
            if (!known.isEmpty()) {
                days.put(Wording.word(gauge), known);
            }
        }
        return new SignalJson(
                DiagnosticsJson.of(signal.port(), signal.reading()),
                DiagnosticsJson.named(signal.usual(), usual -> new SiblingsJson(usual.median(), usual.ports())),
                days);
    }
}
