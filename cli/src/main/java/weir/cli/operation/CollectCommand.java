package weir.cli.operation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weir.cli.input.FabricOptions;
import weir.cli.output.ExitStatus;
import weir.cli.output.Logging;
import weir.cli.output.StopSignal;
import weir.cli.output.Terminal;
import weir.fabric.Nanos;
import weir.fabric.sweep.Source;
import weir.ingest.Collector;
import weir.ingest.FolderSink;
import weir.ingest.KafkaSettings;
import weir.ingest.Sink;
import weir.ingest.amended.DeclaredSource;
import weir.json.Json;
import weir.monitor.serve.MonitorSettings;

@Command(
        name = "collect",
        sortOptions = false,
        description = "Sweeps a source, into a Kafka elsewhere or into a folder.",
        footer = {
            "%nExamples:",
            "  weir collect --source perfquery --kafka kafka1:9092 --fabric hall-a",
            "  weir collect --source perfquery --sweeps 30 --out sweeps"
        })
public final class CollectCommand implements Callable<Integer> {
    private static final Duration STOP_WAIT = Duration.ofSeconds(10);

    /** A collector without an end reports only its last sweeps, so that its memory stays flat. */
    private static final int RESULTS_KEPT = 1000;

    @Spec
    private CommandSpec command;

    @Mixin
    private SourceOptions source;

    @Option(names = "--sweeps", paramLabel = "N", description = "Stop after this many (default: run until Ctrl-C).")
    private @Nullable Long sweeps;

    @Option(names = "--out", paramLabel = "DIR", description = "A folder for 'weir analyze' to read.")
    private @Nullable Path out;

    @Mixin
    private KafkaOptions kafka;

    @Mixin
    private DataOption data;

    @Mixin
    private SpoolOptions spool;

    @Mixin
    private FabricOptions fabric;

    @Mixin
    private Terminal terminal;

    record Result(List<SweepResult> sweeps) {}

    record SweepResult(int ports, double seconds, boolean sent, List<String> problems) {}

    @Override
    public Integer call() throws IOException {
        SourceOptions.Kind kind = source.kind().orElseThrow(() -> usage("Name a source with --source"));
        Optional<KafkaSettings> brokers = kafka.settings();
        if (brokers.isPresent() == (out != null)) {
            throw usage("Give either --kafka HOSTS or --out DIR");
        }
        if (sweeps != null && sweeps < 1) {
            throw usage("--sweeps must be at least 1, not " + sweeps);
        }
        if (out != null && Files.exists(out) && !Files.isDirectory(out)) {
            throw usage("--out takes a folder, and " + out + " is a file");
        }
        OptionalInt waitBytes = fabric.waitBytes();
        MonitorSettings.Feed feed = source.feed(kind, fabric.id(SourceOptions.defaultFabric(kind)), terminal);

        Logging.toStandardError();
        Deque<SweepResult> results = new ArrayDeque<>();
        try (StopSignal stop = new StopSignal(STOP_WAIT)) {
            try (Source declared = new DeclaredSource(feed.source(), waitBytes, fabric.routingMode());
                    Sink sink = out != null
                            ? new FolderSink(out)
                            : spool.settings(data.folder()).open(feed, brokers.orElseThrow())) {
                new Collector(
                                feed.fabric(),
                                feed.collector(),
                                declared,
                                feed.interval(),
                                sink,
                                report -> note(report, results))
                        .run(sweeps != null ? sweeps : Long.MAX_VALUE);
                awaitDelivery(sink, results);
            } catch (InterruptedException stopped) {
                terminal.note("Stopped.");
            }
            terminal.result(new Result(List.copyOf(results)), text -> {});
        }
        boolean worked =
                results.stream().allMatch(SweepResult::sent) && results.stream().anyMatch(result -> result.ports() > 0);
        return worked ? ExitStatus.DONE : ExitStatus.FAILED;
    }

    private void awaitDelivery(Sink sink, Deque<SweepResult> results) throws InterruptedException {
        int waiting = sink.flush();
        sink.problems().forEach(terminal::note);
        Deque<SweepResult> unsent = new ArrayDeque<>();
        while (unsent.size() < waiting && !results.isEmpty()) {
            SweepResult last = results.removeLast();
            unsent.push(new SweepResult(last.ports(), last.seconds(), false, last.problems()));
        }
        results.addAll(unsent);
    }

    private void note(Collector.Report report, Deque<SweepResult> results) {
        terminal.note(String.format(
                Locale.ROOT,
                "%s  %d ports in %.2f s%s",
                Nanos.toInstant(report.slot().startNanos()),
                report.ports(),
                report.seconds(),
                report.sent() ? "" : ", not sent"));
        report.problems().forEach(problem -> terminal.note("  " + problem));
        results.add(new SweepResult(report.ports(), Json.rounded(report.seconds()), report.sent(), report.problems()));
        if (sweeps == null && results.size() > RESULTS_KEPT) {
            results.remove();
        }
    }

    private ParameterException usage(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}
