package weir.monitor.live;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs one task at a time, and skips those that come while it works or rests, so it takes a sixth of the time at most. */
final class RestingExecutor implements Executor {
    private static final Logger LOG = LoggerFactory.getLogger(RestingExecutor.class);
    private static final Duration SHORTEST_REST = Duration.ofSeconds(4);
    private static final int REST_PER_WORK = 5;

    private final Executor background;
    private final AtomicBoolean working = new AtomicBoolean();
    private volatile long restUntilNanos = System.nanoTime();

    RestingExecutor(Executor background) {
        this.background = background;
    }

    @Override
    public void execute(Runnable task) {
        if (System.nanoTime() - restUntilNanos >= 0 && working.compareAndSet(false, true)) {
            background.execute(() -> run(task));
        }
    }

    private void run(Runnable task) {
        long began = System.nanoTime();
        try {
            task.run();
        } catch (RuntimeException e) {
            LOG.error("Could not estimate the demand", e);
        } finally {
            long now = System.nanoTime();
            restUntilNanos = now + Math.max(SHORTEST_REST.toNanos(), REST_PER_WORK * (now - began));
            working.set(false);
        }
    }
}
