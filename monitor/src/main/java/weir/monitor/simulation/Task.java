package weir.monitor.simulation;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import weir.monitor.advice.AdviceStanding.Stage;

/**
 * One piece of background work and what has come of it so far. Any thread may read it.
 *
 * @param <J> the job, which holds what was asked and gathers the results
 */
public final class Task<J> {
    /** Where it stands. The last four are ends. */
    public enum TaskState {
        QUEUED,
        RUNNING,
        DONE,
        CANCELLED,
        TIMED_OUT,
        FAILED;

        public boolean hasEnded() {
            return this != QUEUED && this != RUNNING;
        }
    }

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

    private final String id;
    private final J job;
    private final Instant asked = Instant.now();
    private Status status = new Status(TaskState.QUEUED, null, null, null, null);
    private @Nullable Thread runner;

    Task(String id, J job) {
        this.id = id;
        this.job = job;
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
        notifyAll();
        return true;
    }

    synchronized Status awaitEnd() throws InterruptedException {
        while (!status.state().hasEnded()) {
            wait();
        }
        return status;
    }
}
