package weir.monitor.limits;

import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import weir.advisor.Progress;

/**
 * One piece of background work and what has come of it so far. Any thread may read it.
 *
 * @param <J> the job, which holds what was asked and gathers the results
 */
public final class Task<J> {
    /** The work of a task. It must end soon after its thread is interrupted. */
    public interface Body {
        void run(Progress progress) throws IOException, InterruptedException;
    }

    /** Where it stands. All but the first two are ends. */
    public enum TaskState {
        QUEUED,
        RUNNING,
        DONE,
        CANCELLED,
        TIMED_OUT,
        FAILED,
        /** Weir stopped before it ended. */
        INTERRUPTED;

        public boolean hasEnded() {
            return this != QUEUED && this != RUNNING;
        }
    }

    /** @param done the part of this step, from 0 to 1 */
    public record Stage(String step, double done) {}

    /**
     * @param stage null unless it is running
     * @param problem why it did not finish
     */
    public record Status(
            TaskState state,
            @Nullable Stage stage,
            @Nullable String problem,
            @Nullable Instant started,
            @Nullable Instant ended) {}

    static final String WEIR_STOPPED = "Weir stopped during the run.";

    private final String id;
    private final J job;
    private final Instant asked;
    private Status status = new Status(TaskState.QUEUED, null, null, null, null);
    private @Nullable Thread runner;

    Task(String id, J job, Instant asked) {
        this.id = id;
        this.job = job;
        this.asked = asked;
    }

    public String id() {
        return id;
    }

    public J job() {
        return job;
    }

    public Instant asked() {
        return asked;
    }

    public synchronized Status status() {
        return status;
    }

    /** A copy that has ended as this task would if Weir stopped now. */
    public synchronized Task<J> ifCutOff() {
        Task<J> copy = new Task<>(id, job, asked);
        copy.status = status;
        copy.end(TaskState.INTERRUPTED, WEIR_STOPPED);
        return copy;
    }

    /** Makes the calling thread its runner. False if it was cancelled while it waited. */
    synchronized boolean begin() {
        if (status.state().hasEnded()) {
            return false;
        }
        runner = Thread.currentThread();
        status = new Status(TaskState.RUNNING, new Stage("starting", 0), null, Instant.now(), null);
        return true;
    }

    synchronized void report(String step, double done) {
        if (status.state() == TaskState.RUNNING) {
            status = new Status(TaskState.RUNNING, new Stage(step, done), null, status.started(), null);
        }
    }

    /** The first end counts, and interrupts the runner if it comes from another thread. False for any later one. */
    synchronized boolean end(TaskState how, @Nullable String problem) {
        if (status.state().hasEnded()) {
            return false;
        }
        status = new Status(how, null, problem, status.started(), Instant.now());
        if (runner != null && !runner.equals(Thread.currentThread())) {
            runner.interrupt();
        }
        return true;
    }
}
