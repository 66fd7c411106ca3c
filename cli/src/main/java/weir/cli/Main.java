package weir.cli;

import io.quarkus.runtime.annotations.QuarkusMain;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;
import weir.advisor.AdviceException;
import weir.fabric.FabricId;
import weir.fabric.sweep.Shard;
import weir.formats.UnusableInputException;
import weir.monitor.StartupException;
import weir.simulator.SimulationException;
import weir.simulator.flit.DeadlockException;

/** The entry point. Only {@code serve} boots Quarkus, so the other commands start at once. */
@QuarkusMain
@Command(
        name = "weir",
        description = "Finds the link at fault in an InfiniBand fabric.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Version.class,
        usageHelpWidth = 110,
        subcommands = {
            ServeCommand.class,
            CollectCommand.class,
            InspectCommand.class,
            StructureCommand.class,
            AnalyzeCommand.class,
            CapacityCommand.class,
            CompareCommand.class,
            CheckCommand.class,
            AdviseCommand.class,
            SimulateCommand.class,
            ReplayCommand.class,
            ExportCommand.class,
            DoctorCommand.class
        })
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Logging.quietUntilQuarkusBoots();
        System.exit(commandLine(System.getenv()).execute(args));
    }

    static CommandLine commandLine(Map<String, String> environment) {
        return new CommandLine(new Main())
                .setOut(new PrintWriter(System.out, true, StandardCharsets.UTF_8))
                .setErr(new PrintWriter(System.err, true, StandardCharsets.UTF_8))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Duration.class, Converters::duration)
                .registerConverter(Shard.class, Converters::shard)
                .registerConverter(FabricId.class, Converters::fabricId)
                .setDefaultValueProvider(new EnvironmentDefaults(environment))
                .setParameterExceptionHandler((e, args) -> wrongUsage(e))
                .setExecutionExceptionHandler((e, command, parsed) -> failed(e, command));
    }

    private static int wrongUsage(ParameterException e) {
        PrintWriter err = e.getCommandLine().getErr();
        err.println("weir: " + Terminal.printable(String.valueOf(e.getMessage())));
        UnmatchedArgumentException.printSuggestions(e, err);
        err.println("See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return ExitStatus.UNUSABLE;
    }

    private static int failed(Exception e, CommandLine command) throws IOException {
        if (e instanceof DeadlockException deadlock) {
            DeadlockReport.print(deadlock, command.getCommandSpec());
            return ExitStatus.FAILED;
        }
        PrintWriter err = command.getErr();
        boolean unusable =
                e instanceof UnusableInputException || e instanceof AdviceException || e instanceof SimulationException;
        if (unusable
                || e instanceof StartupException
                || e instanceof IOException
                || e instanceof UncheckedIOException) {
            String.valueOf(e.getMessage()).lines().forEach(line -> err.println("weir: " + Terminal.printable(line)));
        } else {
            err.println("weir: an unexpected failure, which is a fault in Weir:");
            e.printStackTrace(err);
        }
        return unusable ? ExitStatus.UNUSABLE : ExitStatus.FAILED;
    }
}
