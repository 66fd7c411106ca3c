package weir.cli.guard;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import weir.cli.output.ExitStatus;
import weir.cli.output.Terminal;
import weir.fabric.PortId;
import weir.guard.DrainedLinks;
import weir.ingest.managers.OpenSmProcess;

@Command(
        name = "undrain",
        description = "Lets this host's guard use a drained link again.",
        footer = {"%nExamples:", "  weir guard undrain 0x0c42a10300001000/17"})
final class UndrainCommand implements Callable<Integer> {
    @Parameters(paramLabel = "GUID/PORT", description = "The port by which the link was drained.")
    private PortId port;

    @Mixin
    private OpenSmOptions openSmOptions;

    @Mixin
    private Terminal terminal;

    record Result(boolean wasDrained, List<String> stillDrained) {}

    @Override
    public Integer call() throws IOException {
        boolean wasDrained = false;
        Set<PortId> others = new TreeSet<>();
        for (OpenSmProcess openSm : openSmOptions.candidates()) {
            if (openSm.lftsFile() != null) {
                wasDrained |= DrainedLinks.of(openSm).undrain(port);
                others.addAll(DrainedLinks.of(openSm).ports());
            }
        }
        Result result =
                new Result(wasDrained, others.stream().map(PortId::toString).toList());
        terminal.result(result, text -> {
            text.line(
                    result.wasDrained()
                            ? "Routes may cross the link at " + port + " again."
                            : port + " was not drained.");
            result.stillDrained().forEach(other -> text.line("Still drained: " + other));
        });
        return ExitStatus.DONE;
    }
}
