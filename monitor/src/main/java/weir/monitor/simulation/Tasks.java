package weir.monitor.simulation;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.advisor.AdviceException;
import weir.analytics.Wording;
import weir.ingest.Daemons;
import weir.monitor.RefusedException;
import weir.monitor.simulation.Task.TaskState;
import weir.simulator.SimulationException;
import weir.simulator.flit.DeadlockException;

/**
 * Runs jobs one at a time, in the order of asking, each for a limited time, and remembers the latest. Ids are random,
 * so that an address from before a restart finds nothing rather than another's result.
 */
final class Tasks implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Tasks.class);

    private final SimulationLimits limits;
    private final ThreadPoolExecutor worker = new ThreadPoolExecutor(
            1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Daemons.named("weir-simulation"));
    private final ScheduledThreadPoolExecutor alarms =
            new ScheduledThreadPoolExecutor(1, Daemons.named("weir-simulation-limit"));
    private final Deque<Task<?>> newestFirst = new ArrayDeque<>();

    Tasks(SimulationLimits limits) {
        this.limits = limits;
        alarms.setRemoveOnCancelPolicy(true);
    }

    synchronized <J extends TaskBody> Task<J> submit(J job) {
        requireRoom();
        Task<J> task = new Task<>(UUID.randomUUID().toString().substring(0, 8), job);
        newestFirst.addFirst(task);
        newestFirst.stream()
                .filter(old -> old.status().state().hasEnded())
                .skip(limits.kept())
                .toList()
                .forEach(newestFirst::remove);
        worker.execute(new Turn(task, job));
        return task;
    }

    /** To be asked before a job's network is built, too. */
    synchronized void requireRoom() {
        long open = newestFirst.stream()
                .filter(task -> !task.status().state().hasEnded())
                .count();
        if (open > limits.queued()) {
            throw RefusedException.busy(
                    "The simulator is busy, and its queue of " + limits.queued() + " is full. Try again later.");
        }
    }

    /** Those of one kind, newest first. */
    @SuppressWarnings("unchecked")
    synchronized <J> List<Task<J>> list(Class<J> kind) {
        return newestFirst.stream()
                .filter(task -> kind.isInstance(task.job()))
                .map(task -> (Task<J>) task)
                .toList();
    }

    /** Cancels a task that has not ended, which keeps its results so far, and forgets one that has. */
    synchronized void remove(Task<?> task) {
        if (task.end(TaskState.CANCELLED, "It was cancelled.")) {
            worker.getQueue().removeIf(waiting -> waiting instanceof Turn turn && turn.task.equals(task));
        } else {
            newestFirst.remove(task);
        }
    }

    @Override
    public synchronized void close() {
        newestFirst.forEach(task -> task.end(TaskState.CANCELLED, "Weir is stopping."));
        worker.shutdownNow();
        alarms.shutdownNow();
    }

    private final class Turn implements Runnable {
        private final Task<?> task;
        private final TaskBody work;

        Turn(Task<?> task, TaskBody work) {
            this.task = task;
            this.work = work;
        }

        @Override
        public void run() {
            if (!task.begin()) {
                return;
            }
            String late = "It was stopped at the server's limit of "
                    + limits.time().toSeconds() + " s. The command line has no such limit.";
            Future<?> alarm = alarms.schedule(
                    () -> task.end(TaskState.TIMED_OUT, late), limits.time().toNanos(), TimeUnit.NANOSECONDS);
            try {
                work.run(task::report);
                task.end(TaskState.DONE, null);
            } catch (CancellationException | InterruptedException e) {
                task.end(TaskState.CANCELLED, "It was stopped.");
            } catch (SimulationException | DeadlockException | AdviceException | RefusedException e) {
                task.end(TaskState.FAILED, Wording.sentence(String.valueOf(e.getMessage())));
            } catch (IOException | RuntimeException | Error e) {
                if (task.end(TaskState.FAILED, "The simulator failed. Weir's log has the cause.")) {
                    LOG.error("Simulation {} failed", task.id(), e);
                }
            } finally {
                alarm.cancel(false);
            }
        }
    }
}
