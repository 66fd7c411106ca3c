package weir.json.simulation;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import weir.json.advice.AdviceStatusJson.ProgressJson;
import weir.monitor.limits.Task;
import weir.monitor.limits.Task.TaskState;

/**
 * Where a piece of the simulator's background work stands.
 *
 * @param progress null unless it is running
 * @param problem why it did not finish
 */
public record TaskJson(
        String id,
        TaskState state,
        Instant asked,
        @Nullable Instant started,
        @Nullable Instant ended,
        @Nullable ProgressJson progress,
        @Nullable String problem) {
    /** Call it before reading the job, so that a task that is shown as done is shown with all its results. */
    public static TaskJson of(Task<?> task) {
        Task.Status status = task.status();
        return new TaskJson(
                task.id(),
                status.state(),
                task.asked(),
                status.started(),
                status.ended(),
                ProgressJson.of(status.stage()),
                status.problem());
    }
}
