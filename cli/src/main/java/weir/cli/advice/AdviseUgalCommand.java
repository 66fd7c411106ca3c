package weir.cli.advice;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weir.advisor.ugal.UgalAdvice;
import weir.advisor.ugal.UgalAdvisor;
import weir.advisor.ugal.UgalRequest;
import weir.cli.output.ExitStatus;
import weir.cli.output.OutputFile;
import weir.cli.output.ProgressLines;
import weir.cli.output.StopSignal;
import weir.cli.output.Terminal;
import weir.json.advice.UgalAdviceJson;

@Command(
        name = "ugal",
        sortOptions = false,
        description = {
            "Finds by simulation the best UGAL threshold and the best table of TPR's nine regions for some traffic.",
            "--routing, --threshold and --regions give the setting in force (default: a trace's own, else ugal-l)."
        },
        footer = {
            "%nExamples:",
            "  weir advise ugal --network flatfly:4x4,4 --traffic shift --load 0.35",
            "  weir advise ugal --network cascade --traffic nlc:50,50 --load 0.4 --threshold 30 --plot curve.svg",
            "  weir advise ugal --trace run.trace",
            "  weir advise ugal --trace messages.csv --network dragonfly:4,8,4 --link-gbps 100",
            "  weir advise ugal --topology ibnetdiscover.txt --routes fts.txt --counters sweeps/ --jobs squeue.txt"
        })
final class AdviseUgalCommand implements Callable<Integer> {
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(3);

    @Mixin
    private UgalRequestOptions options;

    @Option(names = "--plot", paramLabel = "F", description = "Draw latency and throughput against threshold, as SVG.")
    private @Nullable Path plot;

    @Mixin
    private Terminal terminal;

    @Override
    public Integer call() throws IOException {
        OutputFile drawing = plot == null ? null : OutputFile.at(plot, "--plot", terminal);
        UgalRequest request = options.read(terminal);
        UgalAdvice advice;
        try (StopSignal unused = new StopSignal(TIME_TO_STOP)) {
            try {
                advice = UgalAdvisor.advise(request, new ProgressLines(terminal));
            } catch (CancellationException e) {
                terminal.note("weir: cancelled.");
                return ExitStatus.CANCELLED;
            }
        }
        UgalAdviceJson json = UgalAdviceJson.of(advice);
        terminal.result(json, text -> UgalText.write(json, request, text));
        if (drawing != null) {
            drawing.replace(writer ->
                    writer.write(UgalPlot.of(json, request.portFlits()).svg()));
        }
        return ExitStatus.DONE;
    }
}
