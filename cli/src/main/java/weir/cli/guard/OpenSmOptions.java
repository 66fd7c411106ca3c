package weir.cli.guard;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import weir.cli.settings.Secret;
import weir.formats.UnusableInputException;
import weir.guard.GuardedOpenSm;
import weir.ingest.managers.OpenSmProcess;
import weir.ingest.tools.ManagementKey;
import weir.ingest.tools.ManagementKeys;
import weir.ingest.tools.Subnet;
import weir.ingest.tools.ToolSettings;

/** Which of this host's OpenSM processes is meant. */
final class OpenSmOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--lfts-file",
            paramLabel = "F",
            description = "The table file that OpenSM was told to read. It need not exist (default: found).")
    private @Nullable Path lftsFile;

    @Option(names = "--opensm-pid", paramLabel = "N", description = "OpenSM's process id (default: found).")
    private @Nullable Long pid;

    /** Those that the options allow; never none. */
    List<OpenSmProcess> candidates() {
        List<OpenSmProcess> running = OpenSmProcess.all().stream()
                .filter(openSm -> pid == null || openSm.pid() == pid)
                .toList();
        if (running.isEmpty()) {
            throw new UnusableInputException(
                    (pid == null ? "No OpenSM runs on this host" : "Process " + pid + " is no OpenSM")
                            + ", or this user may not look at it. Run this as root, beside the subnet manager.");
        }
        List<OpenSmProcess> reading = running.stream()
                .filter(openSm -> lftsFile == null || openSm.reads(lftsFile))
                .toList();
        if (reading.isEmpty()) {
            OpenSmProcess first = running.get(0);
            throw new UnusableInputException("No OpenSM here reads " + lftsFile + ". "
                    + GuardedOpenSm.unfitness(first)
                            .orElse("Process " + first.pid() + " reads " + first.lftsFile() + "."));
        }
        return reading;
    }

    /** The one that is set up for a guard. */
    OpenSmProcess guardable() {
        List<OpenSmProcess> all = candidates();
        List<OpenSmProcess> fit = all.stream()
                .filter(openSm -> GuardedOpenSm.unfitness(openSm).isEmpty())
                .toList();
        if (fit.isEmpty()) {
            throw new UnusableInputException(GuardedOpenSm.unfitness(all.get(0)).orElseThrow());
        }
        if (fit.stream().map(OpenSmProcess::lftsFile).distinct().count() > 1) {
            throw new UnusableInputException("Several OpenSMs run here. Choose one with --lfts-file: "
                    + fit.stream()
                            .map(openSm -> String.valueOf(openSm.lftsFile()))
                            .collect(Collectors.joining(", "))
                    + ".");
        }
        return fit.get(0);
    }

    /** The subnet that it manages, read through its own port. */
    Subnet subnetOf(OpenSmProcess openSm) {
        ToolSettings tools = ToolSettings.defaults();
        OpenSmProcess.LocalPort port = openSm.port();
        try {
            ManagementKey key =
                    ManagementKey.parse(Secret.MANAGEMENT_KEY.read(command).orElse(""));
            return new Subnet((port == null ? tools : tools.withAdapter(port.adapter(), port.number()))
                    .withKeys(new ManagementKeys(key, null)));
        } catch (IllegalArgumentException e) {
            throw new UnusableInputException(String.valueOf(e.getMessage()));
        }
    }
}
