package weir.json.operation;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import weir.fabric.Nanos;
import weir.json.Json;
import weir.monitor.pipeline.PipelineReport;
import weir.monitor.pipeline.PipelineStage;
import weir.monitor.pipeline.StageReport;
import weir.monitor.pipeline.StageState;
import weir.store.DiskUse;

/**
 * How Weir itself is doing.
 *
 * @param state the worst of any stage
 * @param setAsideMessages what the writers could not store, over the life of their consumer group
 * @param expiredMessages what Kafka's retention removed before it was stored, over the same time
 * @param storage null until retention's first round has ended
 */
public record PipelineJson(
        StageState state,
        List<StageJson> stages,
        @Nullable Long setAsideMessages,
        @Nullable Long expiredMessages,
        @Nullable StorageJson storage) {
    public static PipelineJson of(PipelineReport report, Optional<DiskUse> use) {
        return new PipelineJson(
                report.state(),
                report.stages().stream().map(StageJson::of).toList(),
                report.setAside(),
                report.expired(),
                use.map(StorageJson::of).orElse(null));
    }

    /**
     * What the disk budget is spent on.
     *
     * @param oldestRaw the oldest sweep whose raw counters a monitored fabric still has
     */
    public record StorageJson(
            long budgetBytes,
            long usedBytes,
            long rawBytes,
            @Nullable Instant oldestRaw) {
        static StorageJson of(DiskUse use) {
            OptionalLong oldest = use.oldestRawNanos();
            return new StorageJson(
                    use.budgetBytes(),
                    use.usedBytes(),
                    use.rawBytes(),
                    oldest.isPresent() ? Nanos.toInstant(oldest.getAsLong()) : null);
        }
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
