package weir.fabric.diagnostics;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The signal at one port, and the cable or module in it. What a source did not give is absent. Readers make one with a
 * {@link DiagnosticsBuilder}.
 *
 * @param lanes the values behind the gauges of power and bias
 * @param fecHistogram how many codewords had 0, 1, 2 and more symbols mended, since the port's counters were cleared
 * @param readNanos when it was read, or {@link #UNDATED}
 * @param past earlier readings that came with this one, as when a folder holds a dump of each day
 */
public record PortDiagnostics(
        Map<Gauge, Double> gauges,
        @Nullable String vendor,
        @Nullable String partNumber,
        @Nullable String serial,
        Map<Gauge, Measures> lanes,
        Map<Gauge, AlarmRange> alarms,
        Measures fecHistogram,
        long readNanos,
        SignalDays past) {

    public static final long UNDATED = 0;

    public PortDiagnostics {
        gauges = Collections.unmodifiableMap(joined(gauges, Map.of()));
        lanes = Map.copyOf(lanes);
        alarms = Map.copyOf(alarms);
    }

    public PortDiagnostics(
            Map<Gauge, Double> gauges, @Nullable String vendor, @Nullable String partNumber, @Nullable String serial) {
        this(gauges, vendor, partNumber, serial, Map.of(), Map.of(), Measures.NONE, UNDATED, SignalDays.NONE);
    }

    /** Both together. The newer goes first, or of one time the other. Nothing is kept of a module that was replaced. */
    public PortDiagnostics with(PortDiagnostics other) {
        if (other.readNanos < readNanos) {
            return other.with(this);
        }
        if (isOfAnotherModuleThan(other)) {
            return other;
        }
        return new PortDiagnostics(
                joined(gauges, other.gauges),
                other.vendor != null ? other.vendor : vendor,
                other.partNumber != null ? other.partNumber : partNumber,
                other.serial != null ? other.serial : serial,
                joined(lanes, other.lanes),
                joined(alarms, other.alarms),
                other.fecHistogram.size() > 0 ? other.fecHistogram : fecHistogram,
                other.readNanos,
                (readNanos < other.readNanos ? days() : past).or(other.past));
    }

    public boolean isOfAnotherModuleThan(PortDiagnostics other) {
        return serial != null && other.serial != null && !serial.equals(other.serial);
    }

    /** Whether this says something of everything that the other does. */
    public boolean covers(PortDiagnostics other) {
        return gauges.keySet().containsAll(other.gauges.keySet())
                && alarms.keySet().containsAll(other.alarms.keySet())
                && (serial != null || other.serial == null)
                && (partNumber != null || other.partNumber == null);
    }

    /** The past, and this reading. */
    public SignalDays days() {
        return past.or(SignalDays.of(readNanos, gauges));
    }

    public PortDiagnostics at(long nanos, SignalDays earlier) {
        return new PortDiagnostics(gauges, vendor, partNumber, serial, lanes, alarms, fecHistogram, nanos, earlier);
    }

    /** What still holds of it long after: the module, and its figures as a past. */
    public PortDiagnostics outdated() {
        return new PortDiagnostics(
                Map.of(), vendor, partNumber, serial, Map.of(), alarms, Measures.NONE, readNanos, days());
    }

    private static <T> Map<Gauge, T> joined(Map<Gauge, T> earlier, Map<Gauge, T> later) {
        Map<Gauge, T> all = new EnumMap<>(Gauge.class);
        all.putAll(earlier);
        all.putAll(later);
        return all;
    }
}
