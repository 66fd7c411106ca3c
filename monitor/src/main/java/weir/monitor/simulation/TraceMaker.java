package weir.monitor.simulation;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.fabric.FabricId;
import weir.formats.trace.TraceHeader;
import weir.formats.trace.TraceWriter;
import weir.simulator.flit.Routing;
import weir.simulator.flit.Tap;
import weir.simulator.recording.Blueprint;
import weir.simulator.recording.ObservedRouting;
import weir.simulator.recording.SweepRecorder;

/**
 * Writes a run as a trace while it is made.
 *
 * @param options what it takes to repeat the run, for the header
 */
public record TraceMaker(Blueprint blueprint, Routing routing, Map<String, String> options) {
    private static final FabricId FABRIC = new FabricId("simulation");

    /** Makes the run with a tap, and gives its result. The stream stays open. */
    public <T> T record(OutputStream out, long intervalCycles, Function<Tap, T> work) throws IOException {
        ObservedRouting forwarding = ObservedRouting.of(blueprint, routing);
        TraceWriter writer = new TraceWriter(out, header(), SweepRecorder.ORIGIN, forwarding.mode());
        SweepRecorder recorder = new SweepRecorder(
                blueprint, forwarding.tables(), intervalCycles, unchecked(writer::write), unchecked(writer::write));
        try {
            T result = work.apply(recorder);
            recorder.finish();
            writer.finish();
            return result;
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private TraceHeader header() {
        Map<String, String> settings = new LinkedHashMap<>(options);
        settings.put("flit-bytes", Integer.toString(blueprint.flitBytes()));
        settings.put(
                "cycle-nanos",
                BigDecimal.valueOf(blueprint.cycleNanos()).stripTrailingZeros().toPlainString());
        String title = Stream.of("routing", "traffic", "load")
                .filter(settings::containsKey)
                .map(name -> ", " + name + " " + settings.get(name))
                .collect(Collectors.joining("", blueprint.shape().name(), ""));
        return new TraceHeader(FABRIC, title, settings);
    }

    private interface Write<T> {
        void accept(T value) throws IOException;
    }

    private static <T> Consumer<T> unchecked(Write<T> write) {
        return value -> {
            try {
                write.accept(value);
            } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            }
        };
    }
}
