package weir.cli.analysis;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weir.cli.input.AnalysisOptions;
import weir.cli.input.FabricOptions;
import weir.cli.input.Inputs;
import weir.cli.input.RecordingOptions;
import weir.cli.output.ExitStatus;
import weir.cli.output.Terminal;
import weir.json.analysis.AnalysisJson;
import weir.monitor.query.Recording;

@Command(
        name = "analyze",
        sortOptions = false,
        modelTransformer = RecordingOptions.OptionalCounters.class,
        description = "Names the links at fault in recorded sweeps, the jobs that they slow, and the bad cables.",
        footer = {
            "%nExample:",
            "  weir analyze --topology ibnetdiscover.txt --counters sweeps/ --routes fts.txt --jobs squeue.txt"
        })
public final class AnalyzeCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Mixin
    private RecordingOptions files;

    @Mixin
    private FabricOptions fabric;

    @Mixin
    private AnalysisOptions analysis;

    @Mixin
    private Terminal terminal;

    @Override
    public Integer call() throws IOException {
        if (!files.hasCounters() && !files.hasDiagnostics()) {
            throw new ParameterException(command.commandLine(), "Missing required option: '--counters=PATH'");
        }
        Recording recording = files.read(terminal).with(analysis.settings(fabric, terminal));
        if (files.hasCounters()) {
            new Inputs(terminal).caution(recording);
        }
        AnalysisJson json =
                AnalysisJson.of(recording.report(), recording.sweeps().size());
        terminal.result(json, text -> AnalysisText.write(json, text));
        return ExitStatus.DONE;
    }
}
