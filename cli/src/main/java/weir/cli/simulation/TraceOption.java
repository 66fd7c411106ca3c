package weir.cli.simulation;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import weir.cli.output.OutputFile;
import weir.cli.output.Terminal;
import weir.formats.UnusableInputException;
import weir.monitor.simulation.TraceMaker;
import weir.simulator.flit.Routing;
import weir.simulator.flit.Tap;
import weir.simulator.messages.LinkPreset;
import weir.simulator.recording.Blueprint;
import weir.simulator.recording.SweepRecorder;
import weir.simulator.shapes.Shape;

/** Records a simulation as a trace, which is written whole or not at all. */
final class TraceOption {
    /** About 2 GB of trace. */
    private static final long MAX_READINGS = 100_000_000;

    /**
     * A run that is about to be made.
     *
     * @param preset gives the trace its flit and cycle
     * @param settings what it takes to repeat it, under the names of the options
     * @param cycles about how long it will last
     */
    record Run(Shape shape, @Nullable LinkPreset preset, Routing routing, Map<String, String> settings, long cycles) {}

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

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
        Blueprint blueprint = Blueprint.of(run.shape(), run.preset());
        long interval = interval(run, blueprint);
        OutputFile output = OutputFile.at(path, "--trace", Terminal.of(command));
        TraceMaker maker = new TraceMaker(blueprint, run.routing(), run.settings());
        warnOfOtherClock(run.preset(), blueprint);
        return output.replaceBy(plain -> {
            try (OutputStream out = path.toString().endsWith(".gz") ? new GZIPOutputStream(plain, 1 << 16) : plain) {
                return maker.record(out, interval, work);
            }
        });
    }

    private void warnOfOtherClock(@Nullable LinkPreset preset, Blueprint blueprint) {
        if (preset != null && blueprint.cycleNanos() != preset.cycleNanos()) {
            Terminal.of(command)
                    .note("warning: the trace's links cannot have the rate of the preset " + preset.word()
                            + ", so a cycle lasts " + Terminal.decimal(blueprint.cycleNanos()) + " ns in it, not "
                            + Terminal.decimal(preset.cycleNanos()) + ".");
        }
    }

    private long interval(Run run, Blueprint blueprint) {
        if (intervalCycles == null) {
            return blueprint.inSteps(SweepRecorder.periodFor(run.cycles()));
        }
        long readingsEach = run.shape().network().channels();
        long least = Math.min(1 + run.cycles() * readingsEach / MAX_READINGS, SweepRecorder.periodFor(run.cycles()));
        if (intervalCycles < least || intervalCycles > run.cycles()) {
            throw new UnusableInputException(String.format(
                    Locale.ROOT,
                    "--trace-interval must be %,d to %,d cycles for a run of this size and length, not %,d.",
                    least,
                    run.cycles(),
                    intervalCycles));
        }
        if (intervalCycles % blueprint.stepCycles() != 0) {
            throw new UnusableInputException("--trace-interval must be a multiple of " + blueprint.stepCycles()
                    + " cycles, since a trace's times are whole nanoseconds.");
        }
        return intervalCycles;
    }
}
