package weir.monitor;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.ingest.Daemons;
import weir.store.StoreException;

/** Repeats a task on a thread of its own, whatever fails. A run of failures is logged once. */
public final class Rounds implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Rounds.class);
    private static final Duration STOP_WAIT = Duration.ofSeconds(5);

    private final ScheduledExecutorService thread;
    private final String name;
    private boolean failing;

    @SuppressWarnings("FutureReturnValueIgnored") // A round throws nothing.
    public Rounds(String name, Duration pause, Runnable task) {
        this.name = name;
        thread = Executors.newSingleThreadScheduledExecutor(Daemons.named(name));
        thread.scheduleWithFixedDelay(() -> run(task), 0, pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void run(Runnable task) {
        try {
            task.run();
            failing = false;
        } catch (RuntimeException e) {
            if (!failing) {
                LOG.warn("{} will try again: {}", name, e.getMessage(), e instanceof StoreException ? null : e);
            }
            failing = true;
        }
    }

    /** Lets the round under way finish, if it does so soon. */
    @Override
    public void close() {
        thread.shutdown();
        try {
            thread.awaitTermination(STOP_WAIT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        thread.shutdownNow();
    }
}
