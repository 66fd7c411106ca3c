package weir.cli.advice;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import weir.advisor.ugal.Offer;
import weir.advisor.ugal.RecordedRun;
import weir.analytics.report.FabricSettings;
import weir.analytics.report.PeriodAnalysis;
import weir.cli.output.Terminal;
import weir.cli.simulation.NetworkOptions;
import weir.cli.simulation.RoutingOptions;
import weir.formats.UnusableInputException;
import weir.formats.trace.TraceReader;
import weir.monitor.settings.FileSettings;
import weir.simulator.shapes.Shape;

/** A trace file as a {@link RecordedRun}. Where it has only port counters, the demand is estimated from them. */
final class TracedRun {
    /** The recorded settings, read as the options that they are named for. */
    @Command
    static final class Settings {
        @Mixin
        NetworkOptions network;

        @Mixin
        RoutingOptions routing;
    }

    private final Path file;
    private final Terminal terminal;
    private final FabricSettings told;
    private final PeriodAnalysis analysis;
    private final TraceReader.Recorded last;
    private final RecordedRun run;

    TracedRun(Path file, Terminal terminal) {
        this.file = file;
        this.terminal = terminal;
        try (TraceReader reader = TraceReader.open(file)) {
            Map<String, String> header = reader.header().settings();
            told = FileSettings.of(header).settings();
            analysis = new PeriodAnalysis(told);
            TraceReader.Recorded latest = null;
            for (Optional<TraceReader.Recorded> next = reader.next(); next.isPresent(); next = reader.next()) {
                latest = next.get();
                if (!RecordedRun.namesPattern(header)) {
                    analysis.accept(latest.sweep());
                }
            }
            if (latest == null) {
                throw new UnusableInputException(reader.ending().toString());
            }
            if (!reader.ending().isWhole()) {
                terminal.note("warning: " + reader.ending());
            }
            last = latest;
            run = new RecordedRun(
                    file.toString(),
                    header,
                    reader.traffic().orElse(null),
                    last.sweep().state());
        }
    }

    Shape shape() {
        return run.shape();
    }

    Offer offer(FabricSettings options) {
        FabricSettings settings = options.orElse(told)
                .orElse(FabricSettings.toldBy(
                        last.routingMode(), last.sweep().state().tables()))
                .ofFiles();
        return run.offer()
                .orElseGet(() -> ObservedFabric.estimated(file.toString(), analysis.frames(), settings, terminal)
                        .offer());
    }

    /** The options that the user gave go before the recorded ones. */
    Settings settings(ParseResult given) {
        if (!given.hasMatchedOption("--vcs") && run.hadTooFewLanes()) {
            terminal.note(
                    "The trace's virtual channels are too few for UGAL, so every setting is simulated with more.");
        }
        List<String> arguments = new ArrayList<>();
        for (String name : RecordedRun.SETTINGS) {
            OptionSpec option = given.matchedOption("--" + name);
            if (option != null) {
                option.originalStringValues().forEach(value -> arguments.add("--" + name + "=" + value));
            } else {
                run.recorded(name).ifPresent(value -> arguments.add("--" + name + "=" + value));
            }
        }
        try {
            Settings settings = new Settings();
            new CommandLine(settings).parseArgs(arguments.toArray(String[]::new));
            return settings;
        } catch (ParameterException e) {
            throw new UnusableInputException(file + " has a setting that cannot be read: " + e.getMessage());
        }
    }
}
