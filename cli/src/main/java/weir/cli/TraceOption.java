package weir.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import weir.fabric.FabricId;
import weir.formats.UnusableInputException;
import weir.formats.trace.TraceHeader;
import weir.formats.trace.TraceWriter;
import weir.server.json.TrialSettingsJson;
import weir.simulator.experiment.Trial;
import weir.simulator.flit.Routing;
import weir.simulator.flit.Tap;
import weir.simulator.recording.Blueprint;
import weir.simulator.recording.Forwarding;
import weir.simulator.recording.Recorder;
import weir.simulator.shapes.Shape;

/** Records a simulation as a trace, which is written whole or not at all. */
final class TraceOption {
    private static final FabricId FABRIC = new FabricId("simulation");

    /** About 2 GB of trace. */
    private static final long MAX_READINGS = 100_000_000;

    /**
     * A run that is about to be made.
     *
     * @param settings what it takes to repeat it, under the names of the options
     * @param cycles about how long it will last
     * @param inputs the files that the trace must not replace
     */
    record Run(Shape shape, Routing routing, Map<String, String> settings, long cycles, List<Path> inputs) {
        static Run of(Shape shape, Trial trial, TrialSettingsJson json, List<Path> inputs) {
            Map<String, String> settings = new LinkedHashMap<>();
            BiConsumer<String, @Nullable Object> put = (name, value) -> {
                if (value instanceof List<?> list) {
                    settings.put(name, list.stream().map(String::valueOf).collect(Collectors.joining(",")));
                } else if (value != null) {
                    settings.put(name, value.toString());
                }
            };
            put.accept("network", json.network());
            put.accept("routing", json.routing());
            put.accept("threshold", json.threshold());
            put.accept("regions", json.regions());
            put.accept("bounds", json.bounds());
            put.accept("window", json.window());
            put.accept("traffic", json.traffic());
            put.accept("load", trial.load());
            put.accept("vcs", json.vcs());
            put.accept("buffer", json.buffer());
            put.accept("packet-flits", json.packetFlits());
            put.accept("switching", NetworkOptions.SwitchingWord.of(json.switching()));
            put.accept("speedup", json.speedup());
            put.accept("router-delay", json.routerDelay());
            put.accept("link-delay", json.linkDelay());
            put.accept("warm-up", trial.schedule().warmUp());
            put.accept("cycles", trial.schedule().measured());
            put.accept("seed", json.seed());
            return new Run(
                    shape,
                    trial.routing(),
                    settings,
                    (long) trial.schedule().warmUp() + trial.schedule().measured(),
                    inputs);
        }
    }

    @Option(
            names = "--trace",
            paramLabel = "F",
            description = "Records the run's port counters, for 'weir replay' and 'weir analyze'. F.gz is gzipped.")
    private @Nullable Path file;

    @Option(
            names = "--trace-interval",
            paramLabel = "CYCLES",
            description = "The time between the trace's sweeps. Default: about a hundredth of the run.")
    private @Nullable Long intervalCycles;

    boolean isWanted() {
        if (file == null && intervalCycles != null) {
            throw new UnusableInputException("--trace-interval needs --trace.");
        }
        return file != null;
    }

    /** Makes the run with a tap, and gives its result. Call it only if a trace {@link #isWanted}. */
    <T> T record(Run run, Function<Tap, T> work) throws IOException {
        Path path = Objects.requireNonNull(file);
        long interval = interval(run);
        OutputFile output = OutputFile.at(path, run.inputs());
        Blueprint blueprint = Blueprint.of(run.shape());
        Forwarding forwarding = Forwarding.of(blueprint, run.routing());
        return output.replaceBy(plain -> {
            try (OutputStream out = path.toString().endsWith(".gz") ? new GZIPOutputStream(plain, 1 << 16) : plain) {
                TraceWriter writer = new TraceWriter(out, header(run, blueprint), Recorder.ORIGIN, forwarding.mode());
                Recorder recorder = new Recorder(
                        blueprint, forwarding.tables(), interval, unchecked(writer::write), unchecked(writer::write));
                T result = work.apply(recorder);
                recorder.finish();
                writer.finish();
                return result;
            } catch (UncheckedIOException e) {
                throw new IOException(e.getMessage(), e);
            }
        });
    }

    private long interval(Run run) {
        if (intervalCycles == null) {
            return Recorder.periodFor(run.cycles());
        }
        long readingsEach = run.shape().network().channels();
        long least = Math.min(1 + run.cycles() * readingsEach / MAX_READINGS, Recorder.periodFor(run.cycles()));
        if (intervalCycles < least || intervalCycles > run.cycles()) {
            throw new UnusableInputException(String.format(
                    Locale.ROOT,
                    "--trace-interval must be %,d to %,d cycles for a run of this size and length, not %,d.",
                    least,
                    run.cycles(),
                    intervalCycles));
        }
        return intervalCycles;
    }

    private static TraceHeader header(Run run, Blueprint blueprint) {
        Map<String, String> settings = new LinkedHashMap<>(run.settings());
        settings.put("flit-bytes", Integer.toString(blueprint.flitBytes()));
        settings.put("cycle-nanos", Integer.toString(blueprint.cycleNanos()));
        String title = Stream.of("routing", "traffic", "load")
                .filter(settings::containsKey)
                .map(name -> ", " + name + " " + settings.get(name))
                .collect(Collectors.joining("", run.shape().name(), ""));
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
