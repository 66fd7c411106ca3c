package weir.cli.advice;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import weir.advisor.ugal.Offer;
import weir.advisor.ugal.RecordedRun;
import weir.analytics.frame.Coarsening;
import weir.analytics.frame.Framer;
import weir.cli.output.Terminal;
import weir.cli.simulation.NetworkOptions;
import weir.cli.simulation.RoutingOptions;
import weir.fabric.jobs.HostRule;
import weir.formats.UnusableInputException;
import weir.formats.trace.TraceReader;
import weir.simulator.shapes.Shape;

/** A trace file as a {@link RecordedRun}. Where it has only port counters, the demand is estimated from them. */
final class TracedRun {
    private static final int MAX_FRAMES = 120;

    /** The recorded settings, read as the options that they are named for. */
    @Command
    static final class Settings {
        @Mixin
        private NetworkOptions network;

        @Mixin
        private RoutingOptions routing;

        NetworkOptions network() {
            return network;
        }

        RoutingOptions routing() {
            return routing;
        }
    }

    private final Path file;
    private final Terminal terminal;
    private final Coarsening frames = new Coarsening(MAX_FRAMES);
    private final TraceReader.Recorded last;
    private final RecordedRun run;

    TracedRun(Path file, Terminal terminal) {
        this.file = file;
        this.terminal = terminal;
        try (TraceReader reader = TraceReader.open(file)) {
            Map<String, String> header = reader.header().settings();
            Framer framer = new Framer(OptionalInt.empty());
            TraceReader.Recorded latest = null;
            for (Optional<TraceReader.Recorded> next = reader.next(); next.isPresent(); next = reader.next()) {
                latest = next.get();
                if (!RecordedRun.namesPattern(header)) {
                    framer.next(latest.sweep()).ifPresent(frames::add);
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

    Offer offer(HostRule hostRule) {
        return run.offer()
                .orElseGet(() -> ObservedFabric.estimated(
                                file.toString(), frames.frames(), last.routingMode(), hostRule, terminal)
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
