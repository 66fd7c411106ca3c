package weir.cli.guard;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weir.analytics.Wording;
import weir.cli.input.Inputs;
import weir.cli.output.ExitStatus;
import weir.cli.output.Logging;
import weir.cli.output.StopSignal;
import weir.cli.output.Terminal;
import weir.cli.remote.RunningWeir;
import weir.fabric.FabricId;
import weir.fabric.routing.GuardState;
import weir.fabric.sweep.SourceException;
import weir.guard.AdvisedTables;
import weir.guard.Guard;
import weir.guard.GuardStatus;
import weir.ingest.managers.OpenSmProcess;
import weir.ingest.tools.Subnet;

@Command(
        name = "guard",
        sortOptions = false,
        description = "Loads advised tables into OpenSM, and keeps them right when cables change. Run it as root"
                + " beside each subnet manager. When it stops, OpenSM's own engine takes over.",
        footer = {
            "%nExamples:",
            "  weir guard --tables advised.lfts",
            "  weir guard --url http://weir1:8080 --fabric hall-a"
        },
        subcommands = {DrainCommand.class, UndrainCommand.class})
public final class GuardCommand implements Callable<Integer> {
    private static final Duration STOP_WAIT = Duration.ofSeconds(10);
    private static final Duration LEAST_PATIENCE = Duration.ofSeconds(2);

    @Spec
    private CommandSpec command;

    @Option(names = "--tables", paramLabel = "F", description = "The tables to hold, as from 'weir advise routes'.")
    private @Nullable Path tables;

    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "Without --tables: hold what operators approve in this Weir. A login there needs WEIR_TOKEN.")
    private @Nullable String url;

    @Option(
            names = "--fabric",
            paramLabel = "ID",
            defaultValue = "default",
            description = "This fabric's id in that Weir (default: ${DEFAULT-VALUE}).")
    private FabricId fabric;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "Tells this guard from the fabric's others there (default: the host's name).")
    private @Nullable String name;

    @Mixin
    private OpenSmOptions openSmOptions;

    @Option(
            names = "--hand-back-after",
            paramLabel = "D",
            defaultValue = "8s",
            description = "OpenSM's own engine takes over when the tables have been wrong or unchecked for this long"
                    + " (default: ${DEFAULT-VALUE}).")
    private Duration handBackAfter;

    @Mixin
    private Terminal terminal;

    @Override
    public Integer call() throws IOException, SourceException {
        if (tables == null && url == null) {
            throw new ParameterException(command.commandLine(), "Give --tables F, or --url URL");
        }
        if (handBackAfter.compareTo(LEAST_PATIENCE) < 0) {
            throw new ParameterException(command.commandLine(), "--hand-back-after must be at least 2s");
        }
        OpenSmProcess openSm = openSmOptions.guardable();
        Path lftsFile = Objects.requireNonNull(openSm.lftsFile());
        AdvisedTables advised = tables == null ? null : new AdvisedTables(null, new Inputs(terminal).tables(tables));
        Logging.toStandardError();
        try (StopSignal stop = new StopSignal(STOP_WAIT);
                Subnet subnet = openSmOptions.subnetOf(openSm)) {
            GuardStatus last;
            try (Guard guard = new Guard(subnet, lftsFile, handBackAfter, this::show);
                    ServerLink link = advised != null || url == null
                            ? null
                            : ServerLink.start(RunningWeir.at(url, command), fabric, name, guard, this::note)) {
                note("Guarding " + lftsFile + " for OpenSM, process " + openSm.pid() + ".");
                if (advised != null) {
                    guard.want(advised);
                }
                guard.run();
                last = guard.status();
            } catch (InterruptedException stopped) {
                last = new GuardStatus(null, GuardState.IDLE, "Stopped. OpenSM's own engine routes the fabric.");
                show(last);
            }
            terminal.result(last, text -> {});
            return last.state() == GuardState.REFUSED ? ExitStatus.UNSAFE : ExitStatus.DONE;
        }
    }

    private void show(GuardStatus status) {
        note(Wording.word(status.state()) + (status.advice() == null ? "" : " (advice " + status.advice() + ")") + ": "
                + status.detail());
    }

    private void note(String text) {
        terminal.note(Instant.now().truncatedTo(ChronoUnit.SECONDS) + "  " + text);
    }
}
