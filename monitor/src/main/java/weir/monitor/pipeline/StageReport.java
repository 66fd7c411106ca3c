package weir.monitor.pipeline;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import weir.fabric.FabricId;

/**
 * How one stage is doing.
 *
 * @param fabric whose collectors these are; null for the other stages
 * @param lag null where it is unknown or means nothing
 * @param remedy null when there is nothing to do
 */
public record StageReport(
        PipelineStage stage,
        @Nullable FabricId fabric,
        StageState state,
        @Nullable Lag lag,
        String summary,
        @Nullable String remedy) {

    /** @param messages null for a stage that does not read Kafka */
    public record Lag(Duration time, @Nullable Long messages) {}

    static StageReport of(PipelineStage stage, StageState state, String summary, @Nullable String remedy) {
        return new StageReport(stage, null, state, null, summary, remedy);
    }

    StageReport with(Lag measured) {
        return new StageReport(stage, fabric, state, measured, summary, remedy);
    }
}
