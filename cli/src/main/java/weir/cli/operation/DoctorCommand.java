package weir.cli.operation;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import weir.analytics.Wording;
import weir.cli.input.FabricOptions;
import weir.cli.output.ExitStatus;
import weir.cli.output.Terminal;
import weir.fabric.sweep.Source;
import weir.fabric.topology.Topology;
import weir.ingest.amended.DeclaredSource;
import weir.monitor.doctor.BackendStages;
import weir.monitor.doctor.CounterStage;
import weir.monitor.doctor.DiagnosticsStage;
import weir.monitor.doctor.HostStages;
import weir.monitor.doctor.Stage;
import weir.monitor.doctor.StageOutcome;

@Command(
        name = "doctor",
        sortOptions = false,
        description =
                "Tries each stage from the adapter to the database, and says what to do about the first that fails. It takes the options of serve, and changes nothing.",
        footer = {"%nExamples:", "  weir doctor", "  weir doctor --source mad --adapter mlx5_1 --kafka kafka1:9092"})
public final class DoctorCommand implements Callable<Integer> {
    @Mixin
    private SourceOptions source;

    @Mixin
    private FabricOptions fabric;

    @Mixin
    private KafkaOptions kafka;

    @Mixin
    private StorageOptions storage;

    @Mixin
    private Terminal terminal;

    record Result(boolean ok, List<StageResult> stages) {}

    record StageResult(String stage, StageOutcome.Verdict verdict, String detail) {}

    @Override
    public Integer call() throws IOException, InterruptedException {
        SourceOptions.Kind kind = source.kind().orElse(SourceOptions.Kind.PERFQUERY);
        if (kind == SourceOptions.Kind.PERFQUERY) {
            terminal.note(
                    "One stage sweeps the whole fabric, which takes perfquery a minute or two on thousands of ports.");
        }
        List<StageResult> results = new ArrayList<>();
        try (Source counters =
                new DeclaredSource(source.open(kind, terminal), fabric.waitBytes(), fabric.routingMode())) {
            List<Stage> stages =
                    new ArrayList<>(kind.usesTools() ? HostStages.of(source.tools(), source.openSmLog()) : List.of());
            AtomicReference<Topology> cables = new AtomicReference<>(Topology.EMPTY);
            stages.add(CounterStage.of(counters, cables::set));
            stages.add(BackendStages.kafka(kafka.settings().orElse(null), storage.dataFolder()));
            stages.add(BackendStages.database(storage.database(), storage.dataFolder()));
            source.diagnostics(kind).ifPresent(followed -> stages.add(DiagnosticsStage.of(followed, cables::get)));
            Stage.walk(
                    stages,
                    (stage, outcome) ->
                            results.add(new StageResult(stage.name(), outcome.verdict(), outcome.detail())));
        }
        boolean ok = results.stream().noneMatch(result -> result.verdict() == StageOutcome.Verdict.FAILED);
        terminal.result(
                new Result(ok, results),
                text -> results.forEach(result -> text.line(String.format(
                        "%-8s %-15s %s", Wording.word(result.verdict()), result.stage(), result.detail()))));
        return ok ? ExitStatus.DONE : ExitStatus.FAILED;
    }
}
