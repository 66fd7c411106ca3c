package weir.cli;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import weir.analytics.Examination;
import weir.analytics.frame.Framer;
import weir.fabric.jobs.Hosts;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.monitor.Interpretation;
import weir.monitor.Report;
import weir.server.json.AnalysisJson;

@Command(
        name = "analyze",
        sortOptions = false,
        description = "Names the links at fault in recorded sweeps, the jobs that they slow, and the bad cables.",
        footer = {
            "%nExample:",
            "  weir analyze --topology ibnetdiscover.txt --counters sweeps/ --routes fts.txt --jobs squeue.txt"
        })
final class AnalyzeCommand implements Callable<Integer> {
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
        Recording recording = files.read(terminal);
        Interpretation settings = analysis.interpretation(fabric, recording.assumedMode(), terminal);
        caution(recording, settings, fabric, terminal);
        AnalysisJson json =
                AnalysisJson.of(examine(recording, settings), recording.sweeps().size(), settings.tprBounds());
        terminal.result(json, text -> AnalysisText.write(json, text));
        return ExitStatus.DONE;
    }

    static Report examine(Recording recording, Interpretation settings) {
        Examination examination = new Examination(new Framer(settings.waitBytes()), settings.health());
        recording.sweeps().forEach(examination::accept);
        Examination.Result result =
                examination.finish(settings.routingMode(), List.of()).orElseThrow();
        return new Report(
                recording.provenance(), settings.routingMode(), result.frames(), result.diagnosis(), result.faults());
    }

    static void caution(Recording recording, Interpretation settings, FabricOptions fabric, Terminal terminal) {
        FabricState state =
                recording.sweeps().get(recording.sweeps().size() - 1).state();
        if (recording.sweeps().size() < 2) {
            terminal.note(
                    "warning: rates need two sweeps, and --counters holds one. A file takes its time from its name, as in 20260101T000010Z.perfquery, else from its modification time.");
        }
        if (fabric.routingMode().isEmpty() && recording.routingMode() == RoutingMode.UNKNOWN) {
            terminal.note("Assuming static routing; --routing-mode says otherwise.");
        }
        new Inputs(terminal).warnOfUnmatched(new Hosts(state.topology(), settings.hostRule()), state.jobs());
    }
}
