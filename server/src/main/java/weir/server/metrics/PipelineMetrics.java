package weir.server.metrics;

import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import weir.analytics.Wording;
import weir.fabric.Nanos;
import weir.monitor.pipeline.PipelineReport;
import weir.monitor.pipeline.StageReport;
import weir.monitor.pipeline.StageState;

/** The series on Weir's own stages. Those of collectors also name their fabric. */
final class PipelineMetrics {
    private PipelineMetrics() {}

    static String of(PipelineReport report) throws IOException {
        Exposition out = new Exposition();
        report.stages().forEach(stage -> stage(out, stage));
        if (report.setAside() != null) {
            out.counter("weir_pipeline_set_aside_messages", "Messages that no writer could store.", report.setAside());
        }
        if (report.expired() != null) {
            out.counter(
                    "weir_pipeline_expired_messages",
                    "Messages that Kafka removed before any writer stored them.",
                    report.expired());
        }
        if (report.freeBytes() != null) {
            out.gauge(
                    "weir_pipeline_disk_free_bytes",
                    "Free space on the data folder's disk.",
                    Labels.EMPTY,
                    report.freeBytes().doubleValue());
        }
        return out.text();
    }

    private static void stage(Exposition out, StageReport report) {
        Labels stage = Labels.of("stage", Wording.word(report.stage()));
        if (report.fabric() != null) {
            stage = stage.add("fabric", report.fabric().value());
        }
        for (StageState state : StageState.values()) {
            out.gauge(
                    "weir_pipeline_state",
                    "1 for the state that the stage is in, and 0 for the others.",
                    stage.add("state", Wording.word(state)),
                    state == report.state() ? 1 : 0);
        }
        StageReport.Lag lag = report.lag();
        if (lag != null) {
            out.gauge(
                    "weir_pipeline_lag_seconds",
                    "How far the stage is behind.",
                    stage,
                    Nanos.toSeconds(lag.time().toNanos()));
            if (lag.messages() != null) {
                out.gauge(
                        "weir_pipeline_lag_messages",
                        "Messages in Kafka that wait for the stage.",
                        stage,
                        lag.messages().doubleValue());
            }
        }
    }
}
