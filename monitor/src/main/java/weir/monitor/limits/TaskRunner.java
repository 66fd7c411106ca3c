package weir.monitor.limits;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.advisor.AdviceException;
import weir.analytics.Wording;
import weir.ingest.Daemons;
import weir.monitor.RefusedException;
import weir.monitor.limits.Task.TaskState;
import weir.simulator.SimulationException;
import weir.simulator.flit.DeadlockException;
import weir.store.StoreException;

/**
 * Runs one kind of work in the background, a few tasks at a time and in the order of asking. Work that its caller waits
 * for goes through a {@link ConcurrencyLimit} instead. Any thread may call it.
 */
public final class TaskRunner implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(TaskRunner.class);
    private static final Duration STOP_WAIT = Duration.ofSeconds(10);

    private final String what;
    private final int waiting;
    private final @Nullable Duration time;
    private final ThreadPoolExecutor workers;
    private final Map<Task<?>, Turn<?>> turns = new ConcurrentHashMap<>();

    /**
     * @param what the work's name in the plural, such as "simulations"
     * @param time for one task, or null for no limit
     */
    public TaskRunner(String what, int atOnce, int waiting, @Nullable Duration time) {
        this.what = what;
        this.time = time;
        this.waiting = waiting;
        workers = new ThreadPoolExecutor(
                atOnce, atOnce, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Daemons.named("weir " + what));
    }

    /** @param onEnd is told once, when the job has stopped or will never start */
    public synchronized <J extends Task.Body> Task<J> submit(J job, Consumer<Task<J>> onEnd) {
        requireRoom();
        // Random, so that the address of a task that is gone finds nothing rather than another's result.
        Task<J> task = new Task<>(UUID.randomUUID().toString().substring(0, 8), job, Instant.now());
        Turn<J> turn = new Turn<>(task, onEnd);
        turns.put(task, turn);
        workers.execute(turn);
        return task;
    }

    /** To be asked before a costly job is prepared, too. */
    public void requireRoom() {
        int atOnce = workers.getCorePoolSize();
        if (turns.keySet().stream()
                        .filter(task -> !task.status().state().hasEnded())
                        .count()
                >= atOnce + waiting) {
            throw RefusedException.busy(
                    "Weir is busy with other " + what + ", of which it runs " + atOnce + " at a time"
                            + (waiting > 0 ? ", and its queue of " + waiting + " is full" : "")
                            + ". Wait for one to end, or cancel it.");
        }
    }

    /** False if it had ended already, which it then stays. */
    public boolean cancel(Task<?> task) {
        return stop(task, TaskState.CANCELLED, "It was cancelled.");
    }

    @Override
    public void close() {
        workers.shutdown();
        turns.keySet().forEach(task -> stop(task, TaskState.INTERRUPTED, Task.WEIR_STOPPED));
        try {
            workers.awaitTermination(STOP_WAIT.toSeconds(), TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean stop(Task<?> task, TaskState how, String why) {
        boolean stopped = task.end(how, why);
        Turn<?> turn = turns.get(task);
        if (turn != null && workers.remove(turn)) {
            turn.leave();
        }
        return stopped;
    }

    private final class Turn<J extends Task.Body> implements Runnable {
        private final Task<J> task;
        private final Consumer<Task<J>> onEnd;

        Turn(Task<J> task, Consumer<Task<J>> onEnd) {
            this.task = task;
            this.onEnd = onEnd;
        }

        @Override
        public void run() {
            if (task.begin()) {
                Optional<Future<?>> alarm = Optional.ofNullable(time).map(this::stopAfter);
                work();
                alarm.ifPresent(set -> set.cancel(false));
                // The interrupt was meant for the job, and must not keep its end from being stored.
                Thread.interrupted();
            }
            leave();
        }

        private Future<?> stopAfter(Duration limit) {
            String late = "It was stopped at the server's limit of " + limit.toSeconds()
                    + " s. The command line has no such limit.";
            return ConcurrencyLimit.WATCHER.schedule(
                    () -> task.end(TaskState.TIMED_OUT, late), limit.toNanos(), TimeUnit.NANOSECONDS);
        }

        private void work() {
            try {
                task.job().run(task::report);
                task.end(TaskState.DONE, null);
            } catch (SimulationException
                    | DeadlockException
                    | AdviceException
                    | RefusedException
                    | StoreException
                    | IOException e) {
                task.end(TaskState.FAILED, Wording.sentence(String.valueOf(e.getMessage())));
            } catch (InterruptedException | RuntimeException | Error e) {
                if (task.end(TaskState.FAILED, "It failed. Weir's log has the cause.")) {
                    LOG.error("One of the {} failed", what, e);
                }
            }
        }

        void leave() {
            turns.remove(task);
            onEnd.accept(task);
        }
    }
}
