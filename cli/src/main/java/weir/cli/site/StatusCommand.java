package weir.cli.site;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weir.cli.output.ExitStatus;
import weir.cli.output.Terminal;
import weir.cli.remote.Answers;
import weir.cli.remote.PeriodChoice;
import weir.cli.remote.RunningWeir;
import weir.fabric.FabricId;
import weir.json.site.SiteStatusJson;

@Command(
        name = "status",
        description = "Show on one screen how a running Weir and its fabrics are doing.",
        footer = {"%nExamples:", "  weir status", "  weir status --fabric hall-a --from -12h"})
public final class StatusCommand implements Callable<Integer> {
    @Option(names = "--fabric", paramLabel = "ID", description = "Only this fabric. Default: all that Weir watches.")
    private @Nullable FabricId fabric;

    @Mixin
    private PeriodChoice period = new PeriodChoice();

    @Mixin
    private RunningWeir weir = new RunningWeir();

    @Mixin
    private Terminal terminal = new Terminal();

    @Override
    public Integer call() throws IOException, InterruptedException {
        JsonNode status = weir.get("/api/v1/status", "fabric", fabric, "from", period.from(), "to", period.to());
        terminal.result(
                status,
                text -> new StatusText(text, period.isGiven()).write(Answers.read(status, SiteStatusJson.class)));
        return ExitStatus.DONE;
    }
}
