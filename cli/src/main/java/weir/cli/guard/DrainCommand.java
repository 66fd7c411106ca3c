package weir.cli.guard;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weir.cli.output.ExitStatus;
import weir.cli.output.Terminal;
import weir.fabric.PortId;
import weir.fabric.sweep.SourceException;
import weir.formats.UnusableInputException;
import weir.guard.DrainedLinks;
import weir.ingest.managers.OpenSmProcess;
import weir.ingest.tools.Subnet;

@Command(
        name = "drain",
        description = "Has this host's guard route around a link between switches, and waits until the switches show"
                + " that it has. Exits with 3 if the link must not be disabled.",
        footer = {
            "%nExamples:",
            "  weir guard drain 0x0c42a10300001000/17    # then: ibportstate -G 0x0c42a10300001000 17 disable"
        })
final class DrainCommand implements Callable<Integer> {
    @Parameters(paramLabel = "GUID/PORT", description = "A switch's node GUID, and its port.")
    private PortId port;

    @Option(
            names = "--wait",
            paramLabel = "D",
            defaultValue = "1m",
            description = "Give up after this long (default: ${DEFAULT-VALUE}).")
    private Duration patience;

    @Mixin
    private OpenSmOptions openSmOptions;

    @Mixin
    private Terminal terminal;

    /** @param drained whether no route crosses the link */
    record Result(boolean drained, boolean safeToDisable, String detail) {}

    @Override
    public Integer call() throws IOException, SourceException, InterruptedException {
        Result result = drain(openSmOptions.candidates());
        terminal.result(result, text -> text.line(result.detail()));
        return result.safeToDisable() ? ExitStatus.DONE : ExitStatus.UNSAFE;
    }

    private Result drain(List<OpenSmProcess> openSms) throws IOException, SourceException, InterruptedException {
        List<OpenSmProcess> guarded = DrainedLinks.guarded(openSms);
        if (guarded.stream().map(OpenSmProcess::lftsFile).distinct().count() > 1) {
            throw new UnusableInputException("Several guards run here. Choose the master's with --lfts-file.");
        }
        if (guarded.isEmpty()) {
            return unguarded(openSms);
        }
        try (Subnet subnet = openSmOptions.subnetOf(guarded.get(0))) {
            return DrainedLinks.of(guarded.get(0))
                    .drain(port, subnet, patience)
                    .map(why -> new Result(false, false, "Do not disable " + port + ": " + why + "."))
                    .orElse(new Result(true, true, "No route crosses the link at " + port + "."));
        }
    }

    private Result unguarded(List<OpenSmProcess> openSms) {
        Optional<Path> unwatched = openSms.stream()
                .flatMap(openSm -> Optional.ofNullable(openSm.lftsFile()).filter(openSm::reads).stream())
                .filter(Files::exists)
                .findFirst();
        return unwatched
                .map(file -> new Result(
                        false,
                        false,
                        "Do not disable " + port + ": OpenSM would keep its routes on it, as " + file
                                + " says. Put those tables under 'weir guard' first."))
                .orElse(new Result(
                        false,
                        true,
                        "No guard runs here, so the link keeps its routes until it goes down. OpenSM's own engine then"
                                + " moves them, and packets are lost for that one sweep."));
    }
}
