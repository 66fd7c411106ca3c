package weir.cli.advice;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weir.advisor.remedies.GuidFiles;
import weir.advisor.routes.RouteAdvice;
import weir.advisor.routes.RouteAdvisor;
import weir.advisor.routes.RouteRequest;
import weir.cli.input.FabricOptions;
import weir.cli.output.ExitStatus;
import weir.cli.output.OutputFile;
import weir.cli.output.ProgressLines;
import weir.cli.output.StopSignal;
import weir.cli.output.Terminal;
import weir.formats.export.OpenSmTables;
import weir.json.advice.AdviceJson;

@Command(
        name = "routes",
        sortOptions = false,
        description = "Writes checked forwarding tables for OpenSM's file engine, and says what to expect of them.",
        footer = {
            "%nExamples:",
            "  weir advise routes --topology ibnetdiscover.txt --roles roles.csv --out new.lfts",
            "  weir advise routes --topology ibnetdiscover.txt --routes fts.txt --counters sweeps/ --jobs squeue.txt \\",
            "      --max-changes 100 --out new.lfts"
        })
final class AdviseRoutesCommand implements Callable<Integer> {
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(3);

    @Option(
            names = "--out",
            paramLabel = "F",
            required = true,
            description = "Where the tables go. F.roots.guids, F.compute.guids and F.io.guids go beside them.")
    private Path out;

    @Mixin
    private RouteRequestOptions files;

    @Mixin
    private FabricOptions fabric;

    @Mixin
    private Terminal terminal;

    @Override
    public Integer call() throws IOException {
        OutputFile tables = output("");
        OutputFile roots = output(".roots.guids");
        OutputFile compute = output(".compute.guids");
        OutputFile io = output(".io.guids");
        RouteRequest request = files.read(fabric.settings(), terminal);

        RouteAdvice advice;
        try (StopSignal unused = new StopSignal(TIME_TO_STOP)) {
            try {
                advice = RouteAdvisor.advise(request, new ProgressLines(terminal));
            } catch (CancellationException e) {
                terminal.note("weir: cancelled. Nothing was written.");
                return ExitStatus.CANCELLED;
            }
        }
        GuidFiles guids = GuidFiles.of(request.topology(), request.roles());
        tables.replace(writer -> OpenSmTables.write(request.topology(), advice.tables(), writer));
        roots.replace(writer -> writer.write(GuidFiles.text(guids.roots())));
        compute.replace(writer -> writer.write(GuidFiles.text(guids.compute())));
        io.replace(writer -> writer.write(GuidFiles.text(guids.io())));

        AdviceJson json = AdviceJson.of(advice, request.topology(), tables.name(), roots.name(), compute.name());
        terminal.result(json, text -> AdviceText.write(json, tables.name(), text));
        return ExitStatus.DONE;
    }

    private OutputFile output(String suffix) {
        return OutputFile.at(Path.of(out + suffix), "--out", terminal);
    }
}
