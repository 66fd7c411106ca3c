package weir.monitor.limits;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import weir.ingest.Daemons;
import weir.monitor.RefusedException;
import weir.store.Deadline;

/**
 * Lets a few callers at a time do one kind of work, on their own threads, in the order of asking. Work that takes too
 * long, or that its watch objects to, is interrupted. It keeps its turn until it has really ended.
 */
public final class ConcurrencyLimit {
    private static final long WATCH_MILLIS = 50;
    static final ScheduledThreadPoolExecutor WATCHER = new ScheduledThreadPoolExecutor(1, Daemons.named("weir-limits"));

    static {
        // An alarm that was called off would hold its task's job until its time.
        WATCHER.setRemoveOnCancelPolicy(true);
    }

    private final String what;
    private final Limit limit;
    private final Semaphore places;
    private final Semaphore turns;

    /**
     * @param waiting how many may queue, each for {@code patience} at most
     * @param time from the start of the turn
     */
    public record Limit(int atOnce, int waiting, Duration patience, Duration time) {}

    /** Asked many times a second, from another thread, whether the work should stop and why. */
    public interface Watch {
        Optional<RefusedException> objection();
    }

    public interface Work<T, E extends Exception> {
        T run() throws E;
    }

    /** @param what the work's name in the plural, such as "exports" */
    public ConcurrencyLimit(String what, Limit limit) {
        this.what = what;
        this.limit = limit;
        places = new Semaphore(limit.atOnce() + limit.waiting());
        turns = new Semaphore(limit.atOnce(), true);
    }

    /** For a caller that can refuse well now, and not when its work begins. */
    public void requireRoom() {
        if (places.availablePermits() == 0) {
            throw busy();
        }
    }

    /** @throws RefusedException if no turn comes, or in place of whatever work that was stopped gave or threw */
    public <T, E extends Exception> T run(Watch watch, Work<T, E> work) throws E {
        if (!places.tryAcquire()) {
            throw busy();
        }
        Caller caller = new Caller(watch);
        Future<?> watching =
                WATCHER.scheduleWithFixedDelay(caller::look, WATCH_MILLIS, WATCH_MILLIS, TimeUnit.MILLISECONDS);
        try {
            return inTurn(caller, work);
        } finally {
            watching.cancel(false);
            places.release();
            caller.leave();
        }
    }

    private <T, E extends Exception> T inTurn(Caller caller, Work<T, E> work) throws E {
        try {
            if (!turns.tryAcquire(limit.patience().toNanos(), TimeUnit.NANOSECONDS)) {
                throw busy();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw busy();
        }
        try (Deadline deadline = Deadline.after(limit.time())) {
            caller.deadline = deadline;
            return work.run();
        } finally {
            turns.release();
        }
    }

    private RefusedException busy() {
        return RefusedException.busy("Weir is busy with other " + what + ", of which it runs " + limit.atOnce()
                + " at a time. Try again shortly.");
    }

    private final class Caller {
        private final Thread thread = Thread.currentThread();
        private final Watch watch;
        private volatile @Nullable Deadline deadline;
        private @Nullable RefusedException stopped;
        private boolean left;

        Caller(Watch watch) {
            this.watch = watch;
        }

        void look() {
            overdue().or(watch::objection).ifPresent(this::stop);
        }

        private Optional<RefusedException> overdue() {
            Deadline set = deadline;
            return set != null && set.hasPassed()
                    ? Optional.of(RefusedException.stopped("This was stopped at the limit of "
                            + limit.time().toSeconds() + " s for " + what
                            + ". Ask for less, or use the command line on files, which has no such limit."))
                    : Optional.empty();
        }

        private synchronized void stop(RefusedException why) {
            if (!left) {
                stopped = stopped == null ? why : stopped;
                thread.interrupt();
            }
        }

        /** No interrupt may reach what the thread does next. */
        synchronized void leave() {
            left = true;
            if (stopped != null) {
                Thread.interrupted();
                throw stopped;
            }
            overdue().ifPresent(why -> {
                throw why;
            });
        }
    }
}
