package weir.monitor.pipeline;

import static weir.monitor.pipeline.PipelineStage.ANALYSIS;
import static weir.monitor.pipeline.PipelineStage.DATABASE;
import static weir.monitor.pipeline.PipelineStage.DISK;
import static weir.monitor.pipeline.PipelineStage.KAFKA;
import static weir.monitor.pipeline.PipelineStage.WRITERS;
import static weir.monitor.pipeline.StageState.BEHIND;
import static weir.monitor.pipeline.StageState.FAILING;
import static weir.monitor.pipeline.StageState.OK;
import static weir.monitor.pipeline.StageState.UNKNOWN;

import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import weir.analytics.Wording;
import weir.ingest.TopicGauge;

/** From what the probes measured to a state and a remedy, for each stage but the collectors. */
final class StageChecks {
    static final Duration LATE = Duration.ofSeconds(30);

    /** Longer than it takes a killed writer's partitions to pass on, or a first writer to join. */
    private static final Duration UNATTENDED = Duration.ofSeconds(10);

    private static final long GIB = 1L << 30;
    private static final long FULL_BYTES = 64L << 20;

    /** The topic, and how far its two kinds of reader are from its end. */
    record Flow(TopicGauge.Reading topic, StageReport.Lag writers, StageReport.Lag analysis) {}

    record Space(long freeBytes, long totalBytes) {}

    private StageChecks() {}

    static StageReport kafka(Probe.Answer<Flow> answer) {
        return server(
                KAFKA,
                answer,
                "Check the brokers and the way to them, or restart Weir if it runs its own."
                        + " Separate collectors keep their sweeps meanwhile.");
    }

    static StageReport embeddedKafkaStopped(String cause) {
        return StageReport.of(
                KAFKA,
                FAILING,
                cause,
                "Free some space on the data folder's disk, or read Weir's log. Weir goes on by itself.");
    }

    static StageReport database(Probe.Answer<?> answer) {
        return server(DATABASE, answer, "Check the database and its disk. Sweeps wait in Kafka meanwhile.");
    }

    /** @param failure why this process's own writer cannot store, if it has one and it cannot */
    static StageReport writers(Probe.Answer<Flow> answer, StageState database, Optional<String> failure) {
        Flow flow = answer.value();
        if (flow == null || answer.problem() != null) {
            return unseen(WRITERS);
        }
        return writers(flow, database, failure).with(flow.writers());
    }

    private static StageReport writers(Flow flow, StageState database, Optional<String> failure) {
        TopicGauge.Reading topic = flow.topic();
        Duration lag = flow.writers().time();
        if (topic.heldByNewer() > 0) {
            return StageReport.of(
                    WRITERS,
                    FAILING,
                    "Writing has stopped at a message from a newer Weir, in "
                            + Wording.count(topic.heldByNewer(), "partition") + ".",
                    "Upgrade every writer before Kafka's retention ends. They go on where they stopped.");
        }
        if (topic.writers() == 0 && lag.compareTo(UNATTENDED) > 0) {
            return StageReport.of(
                    WRITERS, FAILING, "No writer is running, so sweeps wait in Kafka.", "Start one with 'weir write'.");
        }
        if (lag.compareTo(LATE) <= 0) {
            return StageReport.of(WRITERS, OK, Wording.count(topic.writers(), "writer") + " running.", null);
        }
        if (database == FAILING) {
            return StageReport.of(WRITERS, BEHIND, "Sweeps wait for the database.", "Bring the database back.");
        }
        return failure.map(
                        cause -> StageReport.of(WRITERS, FAILING, cause, "Mend that cause. The writer keeps trying."))
                .orElseGet(() -> StageReport.of(
                        WRITERS,
                        BEHIND,
                        "Sweeps are stored late, so the newest history is missing.",
                        "Read the writers' logs. If the lag keeps growing, add a writer or sweep less often."));
    }

    static StageReport analysis(Probe.Answer<Flow> answer, boolean died) {
        if (died) {
            return StageReport.of(ANALYSIS, FAILING, "The analysis has ended.", "Read Weir's log, and restart Weir.");
        }
        Flow flow = answer.value();
        if (flow == null || answer.problem() != null) {
            return unseen(ANALYSIS);
        }
        StageReport report = flow.analysis().time().compareTo(LATE) <= 0
                ? StageReport.of(ANALYSIS, OK, "Keeps up with the sweeps.", null)
                : StageReport.of(
                        ANALYSIS,
                        BEHIND,
                        "The live views and alerts are late.",
                        "Give Weir more processor time or memory, or sweep less often.");
        return report.with(flow.analysis());
    }

    static StageReport disk(Probe.Answer<Space> answer) {
        Space space = answer.value();
        if (space == null || answer.problem() != null) {
            return server(DISK, answer, "Check the disk and the mount that hold the data folder.");
        }
        String summary = String.format(
                Locale.ROOT,
                "%.1f of %.1f GiB are free on the data folder's disk.",
                (double) space.freeBytes() / GIB,
                (double) space.totalBytes() / GIB);
        long reserve = Math.max(GIB, Math.min(space.totalBytes() / 20, 5 * GIB));
        String remedy = "Free some space there, or lower --disk-budget.";
        if (space.freeBytes() < FULL_BYTES) {
            return StageReport.of(DISK, FAILING, "The disk is full: " + summary, remedy);
        }
        return space.freeBytes() < reserve
                ? StageReport.of(DISK, BEHIND, summary, remedy)
                : StageReport.of(DISK, OK, summary, null);
    }

    private static StageReport server(PipelineStage stage, Probe.Answer<?> answer, String remedy) {
        String problem = answer.problem();
        if (problem != null) {
            return StageReport.of(stage, FAILING, problem, remedy).with(new StageReport.Lag(answer.silence(), null));
        }
        return answer.value() == null
                ? StageReport.of(stage, UNKNOWN, "Has not answered yet.", null)
                : StageReport.of(stage, OK, "Answers.", null);
    }

    private static StageReport unseen(PipelineStage stage) {
        return StageReport.of(stage, UNKNOWN, "Cannot be measured until Kafka answers.", null);
    }
}
