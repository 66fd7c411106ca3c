package weir.cli.site;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weir.cli.output.ExitStatus;
import weir.cli.output.OutputFile;
import weir.cli.output.Terminal;
import weir.cli.remote.PeriodChoice;
import weir.cli.remote.RunningWeir;
import weir.fabric.FabricId;

@Command(
        name = "report",
        description = {
            "Write one page of HTML for a manager: GPU-hours lost by cause and by week, the worst jobs and cables, what"
                    + " was repaired, and what advice gained.",
            "Without --from it covers the last 7 days, or all of a recording."
        },
        footer = {
            "%nExamples:",
            "  weir report --from -7d --out week.html",
            "  weir report --fabric hall-a --from -90d --json"
        })
public final class ReportCommand implements Callable<Integer> {
    @Option(names = "--fabric", paramLabel = "ID", description = "Only this fabric. Default: all that Weir watches.")
    private @Nullable FabricId fabric;

    @Mixin
    private PeriodChoice period = new PeriodChoice();

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Where the page goes, or the JSON if it ends in .json. Default: standard output.")
    private @Nullable Path out;

    @Mixin
    private RunningWeir weir = new RunningWeir();

    @Mixin
    private Terminal terminal = new Terminal();

    @Override
    public Integer call() throws IOException, InterruptedException {
        @Nullable Object[] query = {"fabric", fabric, "from", period.from(), "to", period.to()};
        if (out != null) {
            OutputFile file = OutputFile.at(out, "--out", terminal);
            String text = file.name().endsWith(".json") ? weir.get("/api/v1/report", query) + "\n" : page(query);
            file.replace(writer -> writer.write(text));
            terminal.note("Wrote " + file.name() + ".");
        }
        if (terminal.wantsJson()) {
            terminal.result(weir.get("/api/v1/report", query), text -> {});
        } else if (out == null) {
            page(query).lines().forEach(terminal::line);
        }
        return ExitStatus.DONE;
    }

    private String page(@Nullable Object[] query) throws IOException, InterruptedException {
        try (InputStream page = weir.open(weir.address("/api/v1/report.html", query))) {
            return new String(page.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
