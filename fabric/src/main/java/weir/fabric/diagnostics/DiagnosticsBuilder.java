package weir.fabric.diagnostics;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Makes one port's diagnostics of what a tool printed. It leaves out NaN, and the values that stand for no sensor. */
public final class DiagnosticsBuilder {

    /** Modules give -40 dBm for no light. On a link that is up, such a lane is not in use. */
    private static final double DARK_DBM = -35;

    private static final double BRIGHTEST_DBM = 20;
    private static final double MOST_MILLIAMPS = 10_000;
    private static final double HOTTEST_CELSIUS = 128;

    /** Fewer codewords than this are strays, such as those of a link that is coming up. */
    private static final int TAIL_CODEWORDS = 10;

    private final Map<Gauge, Double> gauges = new EnumMap<>(Gauge.class);
    private final Map<Gauge, Measures> lanes = new EnumMap<>(Gauge.class);
    private final Map<Gauge, AlarmRange> alarms = new EnumMap<>(Gauge.class);
    private Measures fecHistogram = Measures.NONE;
    private @Nullable String vendor;
    private @Nullable String partNumber;
    private @Nullable String serial;

    public DiagnosticsBuilder module(@Nullable String vendor, @Nullable String partNumber, @Nullable String serial) {
        this.vendor = vendor;
        this.partNumber = partNumber;
        this.serial = serial;
        return this;
    }

    public DiagnosticsBuilder gauge(Gauge gauge, double value) {
        boolean possible = switch (gauge) {
            case RAW_BER, EFFECTIVE_BER, SYMBOL_BER -> value >= 0 && value <= 1;
            case TEMPERATURE_CELSIUS -> value != 0 && Math.abs(value) < HOTTEST_CELSIUS;
            case RX_POWER_DBM, TX_POWER_DBM -> value > DARK_DBM && value <= BRIGHTEST_DBM;
            case BIAS_MILLIAMPS -> value > 0 && value <= MOST_MILLIAMPS;
            case RETRANSMISSIONS_PER_SECOND, FEC_TAIL -> value >= 0 && Double.isFinite(value);
        };
        if (possible) {
            gauges.put(gauge, value);
        }
        return this;
    }

    /** Of power or bias. The worst lane gives the gauge. */
    public DiagnosticsBuilder lanes(Gauge gauge, double... values) {
        boolean isBias = gauge == Gauge.BIAS_MILLIAMPS;
        double[] rounded = Arrays.stream(values)
                .map(value -> (isBias ? value > 0 && value <= MOST_MILLIAMPS : value > -100 && value <= BRIGHTEST_DBM)
                        ? Math.round(value * 1000) / 1000.0
                        : Double.NaN)
                .toArray();
        DoubleStream lit = Arrays.stream(rounded).filter(value -> value > DARK_DBM);
        (isBias ? lit.max() : lit.min()).ifPresent(worst -> gauge(gauge, worst));
        double[] known = withoutUnknownEnd(rounded);
        if (known.length > 0) {
            lanes.put(gauge, Measures.of(known));
        }
        return this;
    }

    /** The lowest power that a module accepts is below a milliwatt, so a range above 0 is not in dBm. */
    public DiagnosticsBuilder alarms(Gauge gauge, double low, double high) {
        boolean isPower = gauge == Gauge.RX_POWER_DBM || gauge == Gauge.TX_POWER_DBM;
        if (low < high && Double.isFinite(high - low) && (!isPower || (low < 0 && high <= BRIGHTEST_DBM))) {
            alarms.put(gauge, new AlarmRange(low, high));
        }
        return this;
    }

    /** The codewords by their mended symbols, from 0. A port that keeps no histogram gives zeros. */
    public DiagnosticsBuilder fecHistogram(double... codewords) {
        double[] bins = withoutUnknownEnd(codewords);
        if (Arrays.stream(bins).allMatch(count -> count >= 0 && count < Long.MAX_VALUE)
                && Arrays.stream(bins).anyMatch(count -> count > 0)) {
            fecHistogram = Measures.of(Arrays.stream(bins).map(Math::rint).toArray());
            int tail = bins.length - 1;
            double beyond = bins[tail];
            while (tail > 0 && beyond < TAIL_CODEWORDS) {
                beyond += bins[--tail];
            }
            gauge(Gauge.FEC_TAIL, tail);
        }
        return this;
    }

    /** Empty if the tool said nothing of the port. */
    public Optional<PortDiagnostics> build(long readNanos) {
        return gauges.isEmpty() && vendor == null && partNumber == null && serial == null
                ? Optional.empty()
                : Optional.of(new PortDiagnostics(
                        gauges, vendor, partNumber, serial, lanes, alarms, fecHistogram, readNanos, SignalDays.NONE));
    }

    private static double[] withoutUnknownEnd(double[] values) {
        int length = values.length;
        while (length > 0 && Double.isNaN(values[length - 1])) {
            length--;
        }
        return Arrays.copyOf(values, length);
    }
}
