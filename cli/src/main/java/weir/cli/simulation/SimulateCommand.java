package weir.cli.simulation;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weir.cli.output.ExitStatus;
import weir.cli.output.ProgressBar;
import weir.cli.output.Terminal;
import weir.fabric.Provenance;
import weir.formats.UnusableInputException;
import weir.json.simulation.CurveExport;
import weir.json.simulation.CurveJson;
import weir.json.simulation.OutcomeJson;
import weir.json.simulation.SweptCurveJson;
import weir.json.simulation.TrialSettingsJson;
import weir.simulator.experiment.Curve;
import weir.simulator.experiment.LoadSweep;
import weir.simulator.experiment.OfferedLoads;
import weir.simulator.experiment.Outcome;
import weir.simulator.experiment.Parallel;
import weir.simulator.experiment.Schedule;
import weir.simulator.experiment.Setup;
import weir.simulator.experiment.Trial;
import weir.simulator.flit.RouterModel;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.RoutingChoice;
import weir.simulator.routing.Routings;
import weir.simulator.traffic.Patterns;
import weir.simulator.traffic.TrafficPattern;

@Command(
        name = "simulate",
        subcommands = {SimulateMessagesCommand.class, StudyCommand.class},
        sortOptions = false,
        customSynopsis = "weir simulate --network=N --routing=R --traffic=T --load=X [OPTION...]",
        description = "Simulates a network flit by flit under steady load, once or as a sweep over loads and routings.",
        footer = {
            "%nExamples:",
            "  weir simulate --network flatfly:4x4,4 --routing ugal-l --traffic uniform --load 0.4",
            "  weir simulate --network torus:8x8 --routing dor,valiant --traffic tornado --load sweep --plot curves.svg",
            "  weir simulate --network ibnetdiscover.txt --routes fts.txt --routing table --traffic ring --load 0.8"
        })
public final class SimulateCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Mixin
    private NetworkOptions network;

    @Mixin
    private RoutingOptions routing;

    @Option(
            names = "--traffic",
            paramLabel = "T",
            description = "uniform, bitcomp, next-group, shift[:K], nlc:80,20, rlc:80,20, transpose, bitrev, shuffle,"
                    + " tornado, neighbor, randperm, incast[:K], ring[:K], all-to-all[:K], halving-doubling, tree or"
                    + " pipeline[:K].")
    private @Nullable String traffic;

    @Option(
            names = "--load",
            paramLabel = "X",
            description = "Flits for each terminal and cycle: 0.3, a list such as 0.1,0.2, a range such as 0.1:0.9:0.1,"
                    + " or sweep. The last two stop at saturation and search for its point.")
    private @Nullable String load;

    @Option(
            names = "--warm-up",
            paramLabel = "N",
            description = "Cycles before measuring (default: 1,000 to 10,000, by the network's size).")
    private @Nullable Integer warmUp;

    @Option(
            names = "--cycles",
            paramLabel = "N",
            description = "Cycles to measure (default: twice the usual warm-up, and more at low loads).")
    private @Nullable Integer cycles;

    @Option(names = "--threads", paramLabel = "N", description = "Runs at a time (default: one for each core).")
    private @Nullable Integer threads;

    @Option(names = "--csv", paramLabel = "F", description = "Write a row for each run.")
    private @Nullable Path csv;

    @Option(names = "--plot", paramLabel = "F.svg", description = "Draw latency and throughput against load.")
    private @Nullable Path plot;

    @Mixin
    private TraceOption trace;

    @Mixin
    private Terminal terminal;

    /** The document of a single run. */
    record Run(@JsonUnwrapped OutcomeJson outcome, TrialSettingsJson settings) {}

    /** The document of several. */
    record Sweep(List<SweptCurveJson> curves, Provenance provenance) {}

    @Override
    public Integer call() throws IOException {
        if (!network.isGiven() || !routing.isGiven() || traffic == null || load == null) {
            throw missingOptions();
        }
        OfferedLoads loads = OfferedLoads.parse(load);
        List<RoutingChoice> choices = routing.choices(Algorithm.MIN);
        Parallel parallel = threads == null ? Parallel.onAllCores() : new Parallel(threads);
        CurveFiles files = CurveFiles.at(csv, plot, terminal);
        Routings routings = new Routings(network.shape());
        TrafficPattern pattern = Patterns.parse(traffic, routings.shape(), network.seed());
        List<LoadSweep> sweeps = choices.stream()
                .map(choice -> sweep(routings, choice, pattern, loads))
                .toList();
        routing.warnOfUnused(choices);

        boolean single = loads.isSingle() && sweeps.size() == 1;
        if (trace.isWanted() && !single) {
            throw new UnusableInputException("--trace records one run, so give one routing and one load.");
        }
        List<Curve> measured;
        try (ProgressBar bar = new ProgressBar(command, "Simulating")) {
            measured = single
                    ? List.of(runOnce(sweeps.get(0), choices.get(0), traffic, bar))
                    : LoadSweep.runAll(sweeps, parallel, (sweep, point, done) -> bar.accept(done));
        }
        List<SweptCurveJson> curves = new ArrayList<>();
        for (int i = 0; i < sweeps.size(); i++) {
            TrialSettingsJson settings =
                    TrialSettingsJson.of(sweeps.get(i).setup(), choices.get(i), traffic, network.seed());
            curves.add(new SweptCurveJson(CurveJson.of(settings.routing(), measured.get(i)), settings));
        }

        if (single) {
            Run run =
                    new Run(curves.get(0).curve().points().get(0), curves.get(0).settings());
            terminal.result(run, text -> SimulationText.write(run.outcome(), run.settings(), text));
        } else {
            terminal.result(new Sweep(curves, Provenance.SIMULATED), text -> SimulationText.write(curves, text));
        }
        files.write(() -> CurveExport.csv(curves), () -> CurveExport.plot(curves));
        return ExitStatus.DONE;
    }

    private LoadSweep sweep(Routings routings, RoutingChoice choice, TrafficPattern pattern, OfferedLoads loads) {
        RouterModel model = network.model(routings.defaultModel(choice.algorithm()));
        Setup setup = new Setup(routings.shape(), routings.build(choice, model), model, pattern, network.packetFlits());
        DoubleFunction<Schedule> schedules = setup.schedules(warmUp, cycles);
        Schedule shortest = schedules.apply(1);
        long settling = Schedule.settling(routings.shape().network(), model, setup.packetFlits());
        if (Math.min(shortest.warmUp(), shortest.measured()) < settling) {
            terminal.note("warning: this network takes about " + settling + " cycles to settle. With a shorter"
                    + " --warm-up or --cycles, latency and saturation may be misjudged.");
        }
        return new LoadSweep(setup, loads, schedules, network.seed());
    }

    private Curve runOnce(LoadSweep sweep, RoutingChoice choice, String pattern, ProgressBar bar) throws IOException {
        Trial trial = sweep.trial(sweep.loads().values().get(0));
        Outcome outcome = trace.isWanted()
                ? trace.record(
                        new TraceOption.Run(
                                sweep.setup().shape(),
                                network.preset().orElse(null),
                                trial.routing(),
                                TrialSettingsJson.of(sweep.setup(), choice, pattern, network.seed())
                                        .asOptions(trial),
                                (long) trial.schedule().warmUp()
                                        + trial.schedule().measured()),
                        tap -> trial.run(tap, bar))
                : trial.run(null, bar);
        return new Curve(List.of(new Curve.Point(trial.load(), outcome)));
    }

    /** Picocli would demand required options of the subcommands too. */
    private ParameterException missingOptions() {
        return new ParameterException(
                command.commandLine(),
                Stream.of(
                                network.isGiven() ? null : "--network",
                                routing.isGiven() ? null : "--routing",
                                traffic != null ? null : "--traffic",
                                load != null ? null : "--load")
                        .filter(Objects::nonNull)
                        .collect(Collectors.joining(", ", "Missing required options: ", "")));
    }
}
