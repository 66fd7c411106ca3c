package weir.formats.ibdiagnet;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.fabric.PortId;
import weir.fabric.diagnostics.DiagnosticsBuilder;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.diagnostics.SignalDays;
import weir.formats.draft.Room;
import weir.formats.reader.Place;

/**
 * Reads what one of ibdiagnet's files says of ports' signals, and of the cables or modules in them. It dates them at
 * the file's end, since the run's time may stand anywhere.
 */
final class Signals {

    private static final Pattern QUANTITY =
            Pattern.compile("(?i)([-+]?\\d++(?:\\.\\d++)?(?:e[-+]?\\d{1,3})?)\\s*+(dBm|mW|mA|\\u00b0?C)?");
    private static final int LANES = 8;
    private static final int FEC_BINS = 16;

    /** Version 2.10 prints a negative number of dBm as an unsigned 16-bit one. */
    private static final int WRAP = 1 << 16;

    /** No module takes so many dBm, and all take so many microwatts. */
    private static final int LEAST_HIGH_MICROWATTS = 100;

    private final Place place;
    private final Map<PortId, PortDiagnostics> byPort = new LinkedHashMap<>();

    Signals(Place place) {
        this.place = place;
    }

    void readModule(IbdiagnetRow row) {
        readModule(row.port(), row::text);
    }

    /** @param field gives the text under a name as {@link Values#key} spells it, or null */
    void readModule(PortId port, Function<String, @Nullable String> field) {
        double[] bias = lanes(lane -> quantity(field.apply("tx" + lane + "bias")));
        IntPredicate hasLaser = lane -> bias[lane - 1] > 0;
        DiagnosticsBuilder found = new DiagnosticsBuilder()
                .module(field.apply("vendor"), field.apply("pn"), field.apply("sn"))
                .gauge(Gauge.TEMPERATURE_CELSIUS, quantity(field.apply("temperature")))
                .alarms(
                        Gauge.TEMPERATURE_CELSIUS,
                        quantity(field.apply("alarmtemperaturelowthresh")),
                        quantity(field.apply("alarmtemperaturehighthresh")))
                .lanes(Gauge.BIAS_MILLIAMPS, bias);
        Map.of(Gauge.RX_POWER_DBM, "rx", Gauge.TX_POWER_DBM, "tx").forEach((gauge, way) -> {
            found.lanes(gauge, lanes(lane -> dbm(field.apply(way + lane + "power"), hasLaser.test(lane))));
            double low = quantity(field.apply(way + "powerlowthresh"));
            double high = quantity(field.apply(way + "powerhighthresh"));
            if (high >= LEAST_HIGH_MICROWATTS && low < high) {
                found.alarms(gauge, dbmOf(low / 1000), dbmOf(high / 1000));
            } else {
                found.alarms(gauge, signed(low), signed(high));
            }
        });
        note(port, found);
    }

    /** From any table that names its columns so. */
    void readErrorRates(IbdiagnetRow row) {
        readErrorRates(row::port, row);
    }

    void readErrorRates(Supplier<PortId> port, IbdiagnetRow row) {
        DiagnosticsBuilder found = new DiagnosticsBuilder()
                .gauge(Gauge.RAW_BER, quantity(row.text("rawber")))
                .gauge(Gauge.EFFECTIVE_BER, quantity(row.text("effectiveber", "effber")))
                .gauge(Gauge.SYMBOL_BER, quantity(row.text("symbolber")));
        if (row.text("hist0") != null) {
            found.fecHistogram(IntStream.range(0, FEC_BINS)
                    .mapToDouble(bin -> quantity(row.text("hist" + bin)))
                    .toArray());
        }
        found.build(PortDiagnostics.UNDATED).ifPresent(known -> note(port.get(), known));
    }

    /** PHY_DB16 numbers its columns. Each rate is a coefficient, then a negative power of ten. */
    void readNumberedErrorRates(IbdiagnetRow row) {
        note(
                row.port(),
                new DiagnosticsBuilder()
                        .gauge(Gauge.RAW_BER, errorRate(row, "field12", "field13"))
                        .gauge(Gauge.EFFECTIVE_BER, errorRate(row, "field14", "field15"))
                        .gauge(Gauge.SYMBOL_BER, errorRate(row, "field16", "field17")));
        readErrorRates(row);
    }

    void readRetransmissions(IbdiagnetRow row) {
        Values.number(row.cell("retransmissionpersec"))
                .ifPresent(rate -> note(
                        row.port(), new DiagnosticsBuilder().gauge(Gauge.RETRANSMISSIONS_PER_SECOND, (double) rate)));
    }

    void finish() {
        place.draft().room().release(Room.Item.SIGNAL, byPort.size());
        byPort.forEach(
                (port, found) -> place.draft().diagnostics().add(port, found.at(place.readNanos(), SignalDays.NONE)));
        byPort.clear();
    }

    private void note(PortId port, DiagnosticsBuilder found) {
        found.build(PortDiagnostics.UNDATED).ifPresent(known -> note(port, known));
    }

    private void note(PortId port, PortDiagnostics found) {
        place.draft().room().take(Room.Item.SIGNAL, byPort.containsKey(port) ? 0 : 1);
        byPort.merge(port, found, PortDiagnostics::with);
    }

    private static double errorRate(IbdiagnetRow row, String coefficient, String magnitude) {
        return row.text(coefficient) == null || row.code(magnitude) == 0
                ? Double.NaN
                : Double.parseDouble(row.code(coefficient) + "e-" + row.code(magnitude));
    }

    private static double[] lanes(IntToDoubleFunction value) {
        return IntStream.rangeClosed(1, LANES).mapToDouble(value).toArray();
    }

    /**
     * A number without a unit is taken for dBm. Of {@code 1.585 mW, 2.000 dBm} only the end can be trusted. A bare 0,
     * and {@code -999.999 mW, 0.000 dBm}, are a milliwatt on a lane with a laser, and elsewhere no reading.
     */
    private static double dbm(@Nullable String text, boolean hasLaser) {
        Matcher power = QUANTITY.matcher(
                text == null ? "" : text.substring(text.indexOf(',') + 1).strip());
        if (text == null || !power.matches()) {
            return Double.NaN;
        }
        double value = Double.parseDouble(power.group(1));
        if ("mW".equalsIgnoreCase(power.group(2))) {
            return dbmOf(value);
        }
        return value == 0 && !hasLaser && (power.group(2) == null || text.contains(",")) ? Double.NaN : signed(value);
    }

    private static double dbmOf(double milliwatts) {
        return Math.rint(10_000 * Math.log10(milliwatts)) / 1000;
    }

    private static double signed(double value) {
        return value >= WRAP / 2.0 ? value - WRAP : value;
    }

    private static double quantity(@Nullable String text) {
        Matcher quantity = QUANTITY.matcher(text == null ? "" : text);
        return quantity.matches() ? Double.parseDouble(quantity.group(1)) : Double.NaN;
    }
}
