package weir.monitor.pipeline;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every stage at one moment.
 *
 * @param setAside messages that any writer could not store; null until Kafka has answered
 * @param expired messages that Kafka removed before they were stored; null likewise
 * @param freeBytes on the data folder's disk
 */
public record PipelineReport(
        List<StageReport> stages,
        @Nullable Long setAside,
        @Nullable Long expired,
        @Nullable Long freeBytes) {
    public StageState state() {
        return worst(stages.stream());
    }

    /** For collectors, the worst of all fabrics. */
    public StageState state(PipelineStage stage) {
        return worst(stages.stream().filter(report -> report.stage() == stage));
    }

    /** A late stage leaves Weir ready, since the page that says so must stay in reach. */
    public boolean isReady() {
        return state(PipelineStage.KAFKA) != StageState.FAILING && state(PipelineStage.DATABASE) != StageState.FAILING;
    }

    private static StageState worst(Stream<StageReport> reports) {
        return reports.map(StageReport::state).max(Comparator.naturalOrder()).orElse(StageState.OK);
    }
}
