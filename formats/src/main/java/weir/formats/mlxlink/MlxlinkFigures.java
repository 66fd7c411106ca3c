package weir.formats.mlxlink;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fabric.diagnostics.DiagnosticsBuilder;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.formats.input.WarningLog;

/** Reads the sections of mlxlink's {@code result.output}. Every value is text, and {@code N/A} where there is none. */
final class MlxlinkFigures {

    private static final String MODULE = "Module Info";
    private static final String ERRORS = "Physical Counters and BER Info";
    private static final String HISTOGRAM = "Histogram of FEC Errors";
    private static final String MONITORS = "Cable DDM Information";

    /** The sections that are read. Eye openings are not: their grades have no scale that is published. */
    static final List<String> SECTIONS = List.of(MODULE, ERRORS, HISTOGRAM, MONITORS);

    private static final Pattern QUANTITY =
            Pattern.compile("([-+]?\\d{1,20}(?:\\.\\d{1,20})?(?:[eE][-+]?\\d{1,3})?)\\s*+(?:C|dBm|mA)?");
    private static final Pattern WITH_RANGE = Pattern.compile("([^\\[]*+)\\[(.*?)\\.\\.(.*)]");
    private static final Pattern BIN_RANGE = Pattern.compile("\\[(\\d{1,2})(?::(\\d{1,2}))?]");

    /** Colour codes, and the padding of a module's fields. */
    private static final Pattern UNPRINTABLE = Pattern.compile("\\e\\[[\\d;]*+m|\\p{Cntrl}");

    private static final int MOST_LANES = 16;

    private final DiagnosticsBuilder found = new DiagnosticsBuilder();
    private final Consumer<String> warn;

    private MlxlinkFigures(Consumer<String> warn) {
        this.warn = warn;
    }

    static Optional<PortDiagnostics> read(JsonNode output, long nanos, Consumer<String> warn) {
        MlxlinkFigures figures = new MlxlinkFigures(warn);
        figures.readMonitors(output.path(MONITORS), output.path("DDM Thresholds"));
        figures.readModule(output.path(MODULE));
        figures.readErrorRates(output.path(ERRORS));
        figures.readHistogram(output.path(HISTOGRAM));
        return figures.found.build(nanos);
    }

    private void readModule(JsonNode module) {
        found.module(
                name(module.path("Vendor Name")),
                name(module.path("Vendor Part Number")),
                name(module.path("Vendor Serial Number")));
        readRanged(Gauge.TEMPERATURE_CELSIUS, module, "Temperature [C]");
        readRanged(Gauge.RX_POWER_DBM, module, "Rx Power Current [dBm]");
        readRanged(Gauge.TX_POWER_DBM, module, "Tx Power Current [dBm]");
        readRanged(Gauge.BIAS_MILLIAMPS, module, "Bias Current [mA]");
    }

    /** As in {@code 1.5,1.7,0.9,1.2 [-8..6]}. */
    private void readRanged(Gauge gauge, JsonNode section, String key) {
        String text = text(section.path(key));
        Matcher ranged = WITH_RANGE.matcher(text);
        double[] values = numbers(key, ranged.matches() ? ranged.group(1) : text);
        double low = ranged.matches() ? number(key, ranged.group(2)) : Double.NaN;
        double high = ranged.matches() ? number(key, ranged.group(3)) : Double.NaN;
        // A copper cable has zeros for the sensors that it lacks, and for their range.
        if (low < high || Arrays.stream(values).anyMatch(value -> value != 0)) {
            put(gauge, values);
            found.alarms(gauge, low, high);
        }
    }

    /** Of {@code --cable --ddm}, whose thresholds stand in columns. */
    private void readMonitors(JsonNode monitors, JsonNode thresholds) {
        List<String> columns = Stream.of(text(thresholds.path("Thresholds")).split(",", -1))
                .map(String::strip)
                .toList();
        String[] lows = text(thresholds.path("Low alarm threshold")).split(",", -1);
        String[] highs = text(thresholds.path("High alarm threshold")).split(",", -1);
        BiConsumer<Gauge, String> read = (gauge, key) -> {
            put(gauge, numbers(key, text(monitors.path(key))));
            int column = columns.indexOf(key);
            if (column >= 0 && column < Math.min(lows.length, highs.length)) {
                found.alarms(gauge, number(key, lows[column]), number(key, highs[column]));
            }
        };
        read.accept(Gauge.TEMPERATURE_CELSIUS, "Temperature");
        read.accept(Gauge.RX_POWER_DBM, "RX Power");
        read.accept(Gauge.TX_POWER_DBM, "TX Power");
        read.accept(Gauge.BIAS_MILLIAMPS, "TX Bias");
    }

    private void put(Gauge gauge, double[] values) {
        if (gauge.hasLanes()) {
            found.lanes(gauge, values);
        } else {
            found.gauge(gauge, values[0]);
        }
    }

    private void readErrorRates(JsonNode errors) {
        BiConsumer<Gauge, String> read = (gauge, key) -> found.gauge(gauge, number(key, text(errors.path(key))));
        read.accept(Gauge.RAW_BER, "Raw Physical BER");
        read.accept(Gauge.EFFECTIVE_BER, "Effective Physical BER");
        read.accept(Gauge.SYMBOL_BER, "Symbol BER");
    }

    /** A bin that spans several counts of symbols is taken for its least. */
    private void readHistogram(JsonNode histogram) {
        double[] codewords = new double[0];
        for (int bin = 0; histogram.has("Bin " + bin); bin++) {
            String[] cells = text(histogram.path("Bin " + bin)).split(",", -1);
            Matcher range = BIN_RANGE.matcher(cells[0].strip());
            if (cells.length != 2 || !range.matches()) {
                warn.accept("the FEC histogram is left out: its bin " + bin + " is damaged");
                return;
            }
            int least = Integer.parseInt(range.group(1));
            int most = range.group(2) == null ? least : Math.max(least, Integer.parseInt(range.group(2)));
            codewords = Arrays.copyOf(codewords, Math.max(codewords.length, most + 1));
            codewords[least] += number("Bin " + bin, cells[1]);
        }
        found.fecHistogram(codewords);
    }

    private double[] numbers(String key, String text) {
        return Stream.of(text.split(",", -1))
                .limit(MOST_LANES)
                .mapToDouble(cell -> number(key, cell))
                .toArray();
    }

    private double number(String key, String text) {
        Matcher quantity = QUANTITY.matcher(text.strip());
        if (quantity.matches()) {
            return Double.parseDouble(quantity.group(1));
        }
        if (!isAbsent(text.strip())) {
            warn.accept(key + " is left out: " + WarningLog.quote(text) + " is not a number");
        }
        return Double.NaN;
    }

    /** A list stands under the key "values", and comes back with commas. */
    private static String text(JsonNode value) {
        JsonNode list = value.isArray() ? value : value.path("values");
        if (!list.isArray()) {
            return value.isNull() ? "" : value.asText().strip();
        }
        StringJoiner cells = new StringJoiner(",");
        list.forEach(cell -> cells.add(cell.asText()));
        return cells.toString();
    }

    private static @Nullable String name(JsonNode value) {
        String name = UNPRINTABLE.matcher(text(value)).replaceAll(" ").strip();
        return isAbsent(name) ? null : name;
    }

    private static boolean isAbsent(String text) {
        return text.isEmpty() || text.equalsIgnoreCase("N/A") || text.equalsIgnoreCase("NA");
    }
}
