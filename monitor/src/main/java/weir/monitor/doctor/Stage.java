package weir.monitor.doctor;

import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;
import weir.fabric.sweep.SourceException;
import weir.store.StoreException;

/** One thing that must work, and the way to try it. */
public record Stage(String name, Trial trial) {
    /** An exception is a failure, and its message the remedy. */
    @FunctionalInterface
    public interface Trial {
        StageOutcome run() throws SourceException, IOException, InterruptedException;
    }

    /** Tries the stages in order. Each depends on those before, so after a failure the rest are skipped. */
    public static void walk(List<Stage> stages, BiConsumer<Stage, StageOutcome> report) throws InterruptedException {
        boolean failed = false;
        for (Stage stage : stages) {
            StageOutcome outcome =
                    failed ? new StageOutcome(StageOutcome.Verdict.SKIPPED, "Not tried.") : stage.outcome();
            failed |= outcome.verdict() == StageOutcome.Verdict.FAILED;
            report.accept(stage, outcome);
        }
    }

    private StageOutcome outcome() throws InterruptedException {
        try {
            return trial.run();
        } catch (SourceException | IOException | StoreException e) {
            return StageOutcome.failed(String.valueOf(e.getMessage()));
        }
    }
}
