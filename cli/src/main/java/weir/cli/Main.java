package weir.cli;

import io.quarkus.runtime.annotations.QuarkusMain;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import weir.advisor.AdviceException;
import weir.cli.advice.AdviceCommand;
import weir.cli.advice.AdviseCommand;
import weir.cli.advice.CheckCommand;
import weir.cli.analysis.AnalyzeCommand;
import weir.cli.analysis.CapacityCommand;
import weir.cli.analysis.CompareCommand;
import weir.cli.analysis.InspectCommand;
import weir.cli.analysis.StructureCommand;
import weir.cli.cables.CableCommand;
import weir.cli.cables.CablesCommand;
import weir.cli.guard.GuardCommand;
import weir.cli.hosts.HostCommand;
import weir.cli.hosts.HostsCommand;
import weir.cli.input.Converters;
import weir.cli.operation.BackupCommand;
import weir.cli.operation.CollectCommand;
import weir.cli.operation.DoctorCommand;
import weir.cli.operation.RestoreCommand;
import weir.cli.operation.ServeCommand;
import weir.cli.operation.TokenCommand;
import weir.cli.operation.WriteCommand;
import weir.cli.output.ExitStatus;
import weir.cli.output.Logging;
import weir.cli.output.Terminal;
import weir.cli.remote.BriefClient;
import weir.cli.remote.ManagerCommand;
import weir.cli.replay.ExportCommand;
import weir.cli.replay.ReplayCommand;
import weir.cli.replay.SettingsCommand;
import weir.cli.settings.Settings;
import weir.cli.simulation.DeadlockReport;
import weir.cli.simulation.SimulateCommand;
import weir.cli.site.IncidentsCommand;
import weir.cli.site.JobCommand;
import weir.cli.site.JobsCommand;
import weir.cli.site.ReportCommand;
import weir.cli.site.SilenceCommand;
import weir.cli.site.StatusCommand;
import weir.fabric.FabricId;
import weir.fabric.PortId;
import weir.fabric.sweep.Shard;
import weir.fabric.sweep.SourceException;
import weir.formats.UnusableInputException;
import weir.monitor.StartupException;
import weir.monitor.WebProxy;
import weir.simulator.SimulationException;
import weir.simulator.flit.DeadlockException;
import weir.store.BackupRefusedException;
import weir.store.StoreException;

/** The entry point. Only {@code serve} boots Quarkus, so the other commands start at once. */
@QuarkusMain
@Command(
        name = "weir",
        description = "Finds the link at fault in an InfiniBand fabric.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Version.class,
        usageHelpWidth = 110,
        footer = {
            "%nExamples:",
            "  weir serve --demo",
            "  weir serve --config /etc/weir/weir.conf",
            "  weir analyze --topology ibnetdiscover.txt --counters sweeps/"
        })
public final class Main {
    private static final List<Class<?>> COMMANDS = List.of(
            ServeCommand.class,
            CollectCommand.class,
            WriteCommand.class,
            StatusCommand.class,
            JobCommand.class,
            JobsCommand.class,
            IncidentsCommand.class,
            SilenceCommand.class,
            AdviceCommand.class,
            ManagerCommand.class,
            HostCommand.class,
            HostsCommand.class,
            CablesCommand.class,
            CableCommand.class,
            ReportCommand.class,
            InspectCommand.class,
            StructureCommand.class,
            AnalyzeCommand.class,
            CapacityCommand.class,
            CompareCommand.class,
            CheckCommand.class,
            AdviseCommand.class,
            GuardCommand.class,
            SimulateCommand.class,
            ReplayCommand.class,
            ExportCommand.class,
            SettingsCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            TokenCommand.class,
            CompletionCommand.class,
            DoctorCommand.class);

    @Option(
            names = "--config",
            paramLabel = "F",
            scope = ScopeType.INHERIT,
            description = "A file of 'option = value' lines. Variables such as WEIR_PORT beat it, and flags beat both.")
    @SuppressWarnings("UnusedVariable") // Settings reads it before the other options are parsed.
    private @Nullable Path config;

    private Main() {}

    public static void main(String[] args) throws IOException {
        Logging.quietUntilQuarkusBoots();
        WebProxy.allowLogins();
        if (Boolean.getBoolean(Rehearsal.PROPERTY)) {
            Rehearsal.run();
            System.exit(ExitStatus.DONE);
        }
        int status = commandLine(System.getenv(), args).execute(args);
        BriefClient.stopAll();
        System.exit(status);
    }

    /** Picocli takes longer to model every command than a short one takes to run, so it gets only the one named. */
    static CommandLine commandLine(Map<String, String> environment, String... args) {
        CommandLine weir = model(COMMANDS.stream()
                .filter(type -> args.length > 0
                        && type != CompletionCommand.class
                        && type.getAnnotation(Command.class).name().equals(args[0]))
                .findFirst()
                .<List<Class<?>>>map(List::of)
                .orElse(COMMANDS));
        Settings.install(weir.getCommandSpec(), () -> model(COMMANDS).getCommandSpec(), environment);
        return weir.setOut(new PrintWriter(System.out, true, StandardCharsets.UTF_8))
                .setErr(new PrintWriter(System.err, true, StandardCharsets.UTF_8))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Duration.class, Converters::duration)
                .registerConverter(PortId.class, Converters::port)
                .registerConverter(Shard.class, Converters::shard)
                .registerConverter(FabricId.class, Converters::fabricId)
                .setParameterExceptionHandler((e, words) -> wrongUsage(e))
                .setExecutionExceptionHandler((e, command, parsed) -> failed(e, command));
    }

    private static CommandLine model(List<Class<?>> commands) {
        CommandLine weir = new CommandLine(new Main());
        commands.forEach(type -> weir.addSubcommand(new CommandLine(type)));
        return weir;
    }

    private static int wrongUsage(ParameterException e) {
        PrintWriter err = e.getCommandLine().getErr();
        explain(e, e.getCommandLine());
        err.println("See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return ExitStatus.UNUSABLE;
    }

    private static void explain(Exception e, CommandLine command) {
        String message = String.valueOf(e.getMessage());
        Stream.concat(message.lines(), Settings.of(command.getCommandSpec()).originsOf(message))
                .forEach(line -> command.getErr().println("weir: " + Terminal.printable(line)));
    }

    private static int failed(Exception e, CommandLine command) throws IOException {
        if (e instanceof DeadlockException deadlock) {
            DeadlockReport.print(deadlock, command.getCommandSpec());
            return ExitStatus.FAILED;
        }
        PrintWriter err = command.getErr();
        boolean unusable = e instanceof UnusableInputException
                || e instanceof BackupRefusedException
                || e instanceof AdviceException
                || e instanceof SimulationException;
        if (unusable
                || e instanceof SourceException
                || e instanceof StartupException
                || e instanceof StoreException
                || e instanceof IOException
                || e instanceof UncheckedIOException) {
            explain(e, command);
        } else {
            err.println("weir: an unexpected failure, which is a fault in Weir:");
            e.printStackTrace(err);
        }
        return unusable ? ExitStatus.UNUSABLE : ExitStatus.FAILED;
    }
}
