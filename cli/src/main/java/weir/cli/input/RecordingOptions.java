package weir.cli.input;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import weir.analytics.report.FabricSettings;
import weir.cli.output.Terminal;
import weir.fabric.Nanos;
import weir.fabric.counters.Readings;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.formats.UnusableInputException;
import weir.formats.dump.Contents;
import weir.monitor.query.Recording;
import weir.monitor.settings.FileSettings;

/** The files that make up a {@link Recording}. What an option names goes before what came with the counters. */
public final class RecordingOptions {
    @Option(
            names = "--topology",
            paramLabel = "F",
            arity = "1..*",
            description = "The cables, and any node name map. Traces, 'weir collect' and ibdiagnet bring their own.")
    private @Nullable List<Path> topology;

    @Option(
            names = "--counters",
            paramLabel = "PATH",
            arity = "1..*",
            required = true,
            description = "Sweeps of counters: files, folders, archives or a trace.")
    private List<Path> counters = new ArrayList<>();

    @Option(names = "--routes", paramLabel = "F", description = "The forwarding tables.")
    private @Nullable Path routes;

    @Option(names = "--jobs", paramLabel = "F", description = "The jobs, from squeue or sacct.")
    private @Nullable Path jobs;

    @Option(
            names = "--diagnostics",
            paramLabel = "PATH",
            arity = "1..*",
            description =
                    "Serials, optics and error rates, from ibdiagnet, mlxlink or UFM. Dumps of earlier days give trends.")
    private @Nullable List<Path> diagnostics;

    @Mixin
    private SweepOptions sweepOptions;

    /** For a command that can do with the cables alone. */
    public static final class OptionalCounters implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            OptionSpec counters = command.findOption("--counters");
            command.remove(counters);
            return command.addOption(counters.toBuilder().required(false).build());
        }
    }

    public boolean hasDiagnostics() {
        return diagnostics != null;
    }

    public boolean hasCounters() {
        return !counters.isEmpty();
    }

    /** For a command that does without counters: one sweep, now, in which nothing was read. */
    private Recording cablesAlone(Inputs inputs) {
        if (topology == null) {
            throw new UnusableInputException(
                    "Give the cables with --topology, or sweeps that bring them with --counters.");
        }
        Contents cabled = inputs.withCables(topology);
        FabricState state = new FabricState(
                cabled.topology(),
                routes == null ? cabled.tables() : inputs.tables(routes),
                jobs == null ? cabled.jobs() : inputs.jobs(jobs),
                cabled.diagnostics(),
                cabled.management());
        Slot now = new Slot(Nanos.of(Instant.now()), Nanos.PER_SECOND);
        return new Recording(
                List.of(new Sweep(now, state, Readings.EMPTY, List.of())),
                cabled.provenance(),
                FileSettings.of(cabled).over(FabricSettings.toldBy(RoutingMode.UNKNOWN, state.tables())));
    }

    public Recording read(Terminal terminal) {
        Inputs inputs = new Inputs(terminal);
        Recording recording = sweeps(inputs);
        return diagnostics == null ? recording : inputs.withDiagnostics(recording, diagnostics);
    }

    private Recording sweeps(Inputs inputs) {
        if (!hasCounters()) {
            return cablesAlone(inputs);
        }
        Contents recorded = inputs.read(counters, sweepOptions);
        Contents cabled = topology == null ? recorded : inputs.withCables(topology);
        if (cabled.topology().linkCount() == 0) {
            throw new UnusableInputException(
                    "The counters come without cables. Give the output of ibnetdiscover or an edge list with --topology.");
        }
        return inputs.recording(
                recorded,
                cabled,
                routes == null ? null : inputs.tables(routes),
                jobs == null ? null : inputs.jobs(jobs));
    }
}
