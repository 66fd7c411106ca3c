package weir.server.json.operation;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.fabric.Nanos;
import weir.monitor.pipeline.PipelineReport;
import weir.monitor.pipeline.PipelineStage;
import weir.monitor.pipeline.StageReport;
import weir.monitor.pipeline.StageState;
import weir.server.json.Json;

/**
 * How Weir itself is doing.
 *
 * @param state the worst of any stage
 * @param setAsideMessages what the writers could not store, over the life of their consumer group
 */
public record PipelineJson(
        StageState state, List<StageJson> stages, @Nullable Long setAsideMessages) {
    public static PipelineJson of(PipelineReport report) {
        return new PipelineJson(
                report.state(), report.stages().stream().map(StageJson::of).toList(), report.setAside());
    }

    /** @param fabric for collectors only */
    public record StageJson(
            PipelineStage stage,
            @Nullable String fabric,
            StageState state,
            @Nullable Double lagSeconds,
            @Nullable Long lagMessages,
            String summary,
            @Nullable String remedy) {

        static StageJson of(StageReport report) {
            StageReport.Lag lag = report.lag();
            return new StageJson(
                    report.stage(),
                    report.fabric() == null ? null : report.fabric().value(),
                    report.state(),
                    lag == null ? null : Json.figure(Nanos.toSeconds(lag.time().toNanos())),
                    lag == null ? null : lag.messages(),
                    report.summary(),
                    report.remedy());
        }
    }
}
