package weir.formats.envelope;

import com.google.protobuf.ByteString;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.diagnostics.AlarmRange;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.diagnostics.Measures;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.diagnostics.SignalDays;
import weir.formats.envelope.wire.Wire;

/** Maps diagnostics to their schema, and back. What many ports share is written once, and read into one object. */
final class DiagnosticsCodec {

    private static final List<Gauge> GAUGES = List.of(Gauge.values());
    private static final Map<String, Gauge> BY_NAME =
            GAUGES.stream().collect(Collectors.toUnmodifiableMap(Gauge::name, gauge -> gauge));

    private static final int UNKNOWN_LANE = Integer.MIN_VALUE;

    private record Model(@Nullable String vendor, @Nullable String partNumber, Map<Gauge, AlarmRange> alarms) {}

    private DiagnosticsCodec() {}

    static Wire.Diagnostics write(Diagnostics diagnostics) {
        Wire.Diagnostics.Builder out = Wire.Diagnostics.newBuilder();
        GAUGES.forEach(gauge -> out.addGaugeNames(gauge.name()));
        Map<Model, Integer> models = new LinkedHashMap<>();
        diagnostics.byPort().forEach((id, found) -> {
            Model model = new Model(found.vendor(), found.partNumber(), found.alarms());
            models.putIfAbsent(model, models.size() + 1);
            out.addPorts(
                    write(id, found).setModel(models.getOrDefault(model, 0)).build());
        });
        models.keySet().forEach(model -> out.addModels(write(model)));
        return out.build();
    }

    private static Wire.Diagnostics.Port.Builder write(PortId id, PortDiagnostics found) {
        Wire.Diagnostics.Port.Builder port = Wire.Diagnostics.Port.newBuilder()
                .setGuid(id.guid().value())
                .setPort(id.port())
                .setReadNanos(found.readNanos())
                .setPastFirstDay(found.past().firstDay())
                .setPast(ByteString.copyFrom(found.past().bytes()));
        Optional.ofNullable(found.serial()).ifPresent(port::setSerial);
        found.gauges()
                .forEach((gauge, value) ->
                        port.addGaugeNumbers(GAUGES.indexOf(gauge)).addGaugeValues(value));
        new TreeMap<>(found.lanes()).forEach((gauge, values) -> {
            Wire.Diagnostics.Lanes.Builder lanes = port.addLanesBuilder().setGauge(GAUGES.indexOf(gauge));
            values.stream()
                    .forEach(value ->
                            lanes.addThousandths(Double.isNaN(value) ? UNKNOWN_LANE : (int) Math.round(value * 1000)));
        });
        found.fecHistogram().stream().forEach(count -> port.addFecHistogram((long) count));
        return port;
    }

    private static Wire.Diagnostics.Model write(Model model) {
        Wire.Diagnostics.Model.Builder out = Wire.Diagnostics.Model.newBuilder();
        Optional.ofNullable(model.vendor()).ifPresent(out::setVendor);
        Optional.ofNullable(model.partNumber()).ifPresent(out::setPartNumber);
        new TreeMap<>(model.alarms())
                .forEach((gauge, range) -> out.addAlarmsBuilder()
                        .setGauge(GAUGES.indexOf(gauge))
                        .setLow(range.low())
                        .setHigh(range.high()));
        return out.build();
    }

    static Diagnostics read(Wire.Diagnostics in) {
        IntFunction<Optional<Gauge>> named =
                number -> Optional.ofNullable(BY_NAME.get(at(in.getGaugeNamesList(), number)));
        List<Model> models =
                in.getModelsList().stream().map(model -> read(model, named)).toList();
        Map<PortId, PortDiagnostics> byPort = new HashMap<>();
        for (Wire.Diagnostics.Port port : in.getPortsList()) {
            Model model = port.getModel() != 0
                    ? at(models, port.getModel() - 1)
                    : new Model(
                            port.hasVendor() ? port.getVendor() : null,
                            port.hasPartNumber() ? port.getPartNumber() : null,
                            Map.of());
            byPort.put(new PortId(new Guid(port.getGuid()), port.getPort()), read(port, model, named));
        }
        return new Diagnostics(byPort);
    }

    private static Model read(Wire.Diagnostics.Model model, IntFunction<Optional<Gauge>> named) {
        Map<Gauge, AlarmRange> alarms = new EnumMap<>(Gauge.class);
        model.getAlarmsList()
                .forEach(range -> named.apply(range.getGauge())
                        .ifPresent(gauge -> alarms.put(gauge, new AlarmRange(range.getLow(), range.getHigh()))));
        return new Model(
                model.hasVendor() ? model.getVendor() : null,
                model.hasPartNumber() ? model.getPartNumber() : null,
                Map.copyOf(alarms));
    }

    private static PortDiagnostics read(Wire.Diagnostics.Port port, Model model, IntFunction<Optional<Gauge>> named) {
        Map<Gauge, Double> gauges = new EnumMap<>(Gauge.class);
        port.getGaugesList()
                .forEach(gauge -> Optional.ofNullable(BY_NAME.get(gauge.getName()))
                        .ifPresent(known -> gauges.put(known, gauge.getValue())));
        for (int index = 0; index < port.getGaugeNumbersCount(); index++) {
            double value = at(port.getGaugeValuesList(), index);
            named.apply(port.getGaugeNumbers(index)).ifPresent(gauge -> gauges.put(gauge, value));
        }
        Map<Gauge, Measures> lanes = new EnumMap<>(Gauge.class);
        for (Wire.Diagnostics.Lanes given : port.getLanesList()) {
            double[] values = given.getThousandthsList().stream()
                    .mapToDouble(value -> value == UNKNOWN_LANE ? Double.NaN : value / 1000.0)
                    .toArray();
            named.apply(given.getGauge()).ifPresent(gauge -> lanes.put(gauge, Measures.of(values)));
        }
        return new PortDiagnostics(
                gauges,
                model.vendor(),
                model.partNumber(),
                port.hasSerial() ? port.getSerial() : null,
                lanes,
                model.alarms(),
                Measures.of(port.getFecHistogramList().stream()
                        .mapToDouble(Long::doubleValue)
                        .toArray()),
                port.getReadNanos(),
                SignalDays.of(port.getPastFirstDay(), port.getPast().toByteArray()));
    }

    private static <T> T at(List<T> list, int index) {
        if (index < 0 || index >= list.size()) {
            throw new IllegalArgumentException("it refers to entry " + index + " of " + list.size());
        }
        return list.get(index);
    }
}
