package weir.cli.operation;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weir.cli.input.AnalysisOptions;
import weir.cli.input.FabricOptions;
import weir.cli.input.Inputs;
import weir.cli.output.ExitStatus;
import weir.cli.output.Terminal;
import weir.fabric.FabricId;
import weir.fabric.demand.Roles;
import weir.monitor.serve.Monitor;
import weir.monitor.serve.MonitorSettings;
import weir.server.WebServer;
import weir.server.access.AccessSettings;

@Command(
        name = "serve",
        sortOptions = false,
        description = "Runs Weir and its page. Without --kafka and --database it starts its own.",
        footer = {"%nExamples:", "  weir serve --demo", "  weir serve --source perfquery --fabric hall-a"})
public final class ServeCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Option(names = "--demo", description = "Watch a simulated fabric.")
    private boolean demo;

    @Mixin
    private SourceOptions source;

    @Mixin
    private FabricOptions fabric;

    @Mixin
    private AnalysisOptions analysis;

    @Option(
            names = "--roles",
            paramLabel = "F",
            description = "A sheet of pattern, role and weight, for advice on routes.")
    private @Nullable Path roles;

    @Option(names = "--port", paramLabel = "N", defaultValue = "8080", description = "The page's port (default: 8080).")
    private int port;

    @Mixin
    private AccessOptions access;

    @Mixin
    private KafkaOptions kafka;

    @Mixin
    private SpoolOptions spool;

    @Mixin
    private StorageOptions storage;

    @Option(names = "--no-writer", description = "Leave the storing of sweeps to 'weir write' processes.")
    private boolean noWriter;

    @Mixin
    private RetentionOptions retention;

    @Mixin
    private AlertOptions alerts;

    private volatile boolean stopping;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Terminal terminal = Terminal.of(command);
        AccessSettings listening = access.settings(port, terminal);
        MonitorSettings settings = new MonitorSettings(
                storage.dataFolder(),
                kafka.settings().orElse(null),
                storage.database(),
                writes(),
                feeds(terminal),
                spool.settings(storage.dataFolder()),
                analysis.settings(fabric, terminal),
                alerts.receivers(listening::pageUrl),
                roles == null ? Roles.NONE : new Inputs(terminal).roles(roles),
                retention.settings(kafka.settings().isEmpty()));
        Monitor.checkDataFolder(settings.dataFolder());
        AccessOptions.checkFree(listening);

        command.commandLine().getErr().println("Starting Weir, with its data in " + settings.dataFolder());
        CompletableFuture<Optional<Monitor>> started = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(started), "weir-stop"));
        try {
            Monitor monitor = Monitor.start(settings);
            started.complete(Optional.of(monitor));
            return stopping ? ExitStatus.DONE : WebServer.run(monitor, listening, () -> announce(monitor, listening));
        } catch (RuntimeException | LinkageError e) {
            if (stopping) {
                return ExitStatus.DONE; // The signal broke the start, and sets the exit status.
            }
            throw e;
        } finally {
            started.complete(Optional.empty());
        }
    }

    /** During the start this waits for the start to end, so that no database is left running. */
    private void stop(CompletableFuture<Optional<Monitor>> started) {
        stopping = true;
        if (!started.isDone()) {
            command.commandLine().getErr().println("Stopping what has started so far.");
        }
        started.join().ifPresent(Monitor::close);
    }

    private void announce(Monitor monitor, AccessSettings listening) {
        if (listening.requiresLogin()) {
            command.commandLine()
                    .getErr()
                    .println("A login is required. For a first token, run 'weir token create NAME"
                            + " --role admin' on this host, with the same --data, --database or --config.");
        }
        command.commandLine()
                .getErr()
                .println("Collectors can send to Kafka at " + monitor.kafkaAddress() + ". Ctrl-C stops Weir.");
        command.commandLine().getOut().println("Weir is ready at " + listening.url());
    }

    private boolean writes() {
        if (noWriter && (kafka.settings().isEmpty() || storage.database() == null)) {
            throw usage("--no-writer needs the --kafka and the --database that the writers use");
        }
        return !noWriter;
    }

    private List<MonitorSettings.Feed> feeds(Terminal terminal) {
        List<MonitorSettings.Feed> feeds = new ArrayList<>();
        source.kind()
                .ifPresent(
                        kind -> feeds.add(source.feed(kind, fabric.id(SourceOptions.defaultFabric(kind)), terminal)));
        if (demo && source.kind().orElse(null) != SourceOptions.Kind.DEMO) {
            String name = SourceOptions.defaultFabric(SourceOptions.Kind.DEMO);
            FabricId id = feeds.isEmpty() ? fabric.id(name) : new FabricId(name);
            if (feeds.stream().anyMatch(feed -> feed.fabric().equals(id))) {
                throw usage("--demo needs the id '" + id + "': give the real fabric another with --fabric");
            }
            feeds.add(source.feed(SourceOptions.Kind.DEMO, id, terminal));
        }
        return feeds;
    }

    private ParameterException usage(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}
