package weir.formats.ibdiagnet;

import java.util.EnumMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.formats.draft.Draft;

/** Reads what the database says of a port's signal and of the cable or module in it. */
final class Signals {
    private static final Pattern QUANTITY =
            Pattern.compile("(?i)([-+]?\\d++(?:\\.\\d++)?(?:e[-+]?\\d{1,3})?)\\s*+(dBm|mW|\\u00b0?C)?");
    private static final int LANES = 8;

    /** Below anything that a module can measure, so it stands for a lane that reports nothing. */
    private static final double NO_READING_DBM = -100;

    private Signals() {}

    static void readModule(IbdiagnetRow row, Draft draft) {
        Map<Gauge, Double> gauges = new EnumMap<>(Gauge.class);
        quantity(row.text("temperature")).ifPresent(celsius -> gauges.put(Gauge.TEMPERATURE_CELSIUS, celsius));
        weakestLane(row, "rx").ifPresent(dbm -> gauges.put(Gauge.RX_POWER_DBM, dbm));
        weakestLane(row, "tx").ifPresent(dbm -> gauges.put(Gauge.TX_POWER_DBM, dbm));
        PortDiagnostics found = new PortDiagnostics(gauges, row.text("vendor"), row.text("pn"), row.text("sn"));
        if (!found.equals(new PortDiagnostics(Map.of(), null, null, null))) {
            draft.diagnose(row.port(), found);
        }
    }

    static void readErrorRates(IbdiagnetRow row, Draft draft) {
        note(row, draft, Gauge.RAW_BER, quantity(row.text("rawber")));
        note(row, draft, Gauge.EFFECTIVE_BER, quantity(row.text("effectiveber", "effber")));
        note(row, draft, Gauge.SYMBOL_BER, quantity(row.text("symbolber")));
    }

    /** PHY_DB16 numbers its columns. Each rate is a coefficient, then a negative power of ten. */
    static void readNumberedErrorRates(IbdiagnetRow row, Draft draft) {
        note(row, draft, Gauge.RAW_BER, errorRate(row, "field12", "field13"));
        note(row, draft, Gauge.EFFECTIVE_BER, errorRate(row, "field14", "field15"));
        note(row, draft, Gauge.SYMBOL_BER, errorRate(row, "field16", "field17"));
        readErrorRates(row, draft);
    }

    static void readRetransmissions(IbdiagnetRow row, Draft draft) {
        Values.number(row.cell("retransmissionpersec")).stream()
                .filter(rate -> rate >= 0)
                .forEach(rate -> note(row, draft, Gauge.RETRANSMISSIONS_PER_SECOND, OptionalDouble.of((double) rate)));
    }

    private static void note(IbdiagnetRow row, Draft draft, Gauge gauge, OptionalDouble value) {
        value.ifPresent(
                known -> draft.diagnose(row.port(), new PortDiagnostics(Map.of(gauge, known), null, null, null)));
    }

    private static OptionalDouble errorRate(IbdiagnetRow row, String coefficient, String magnitude) {
        return row.text(coefficient) == null || row.code(magnitude) == 0
                ? OptionalDouble.empty()
                : OptionalDouble.of(Double.parseDouble(row.code(coefficient) + "e-" + row.code(magnitude)));
    }

    private static OptionalDouble weakestLane(IbdiagnetRow row, String direction) {
        return IntStream.rangeClosed(1, LANES)
                .mapToObj(lane -> dbm(row.cell(direction + lane + "power").strip()))
                .flatMapToDouble(OptionalDouble::stream)
                .filter(dbm -> dbm > NO_READING_DBM)
                .min();
    }

    /** A number without a unit is taken for dBm, and a bare 0 for a cable that measures nothing. */
    private static OptionalDouble dbm(String text) {
        Matcher power = QUANTITY.matcher(text);
        if (!power.matches() || text.equals("-1")) {
            return OptionalDouble.empty();
        }
        double value = Double.parseDouble(power.group(1));
        if ("mW".equalsIgnoreCase(power.group(2))) {
            return OptionalDouble.of(10 * Math.log10(value));
        }
        return value == 0 && power.group(2) == null ? OptionalDouble.empty() : OptionalDouble.of(value);
    }

    private static OptionalDouble quantity(@Nullable String text) {
        if (text == null) {
            return OptionalDouble.empty();
        }
        Matcher quantity = QUANTITY.matcher(text);
        double value = quantity.matches() ? Double.parseDouble(quantity.group(1)) : Double.NaN;
        return Double.isFinite(value) ? OptionalDouble.of(value) : OptionalDouble.empty();
    }
}
