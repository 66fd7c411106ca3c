package weir.simulator.experiment;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;
import java.util.function.Predicate;
import weir.simulator.SimulationException;
import weir.simulator.flit.Network;
import weir.simulator.flit.RouterModel;

/**
 * Runs independent tasks on several threads. Results and failures are taken in a fixed order, on the caller's thread,
 * so neither depends on the number of cores. Interrupting the caller stops the tasks, and ends the call with a {@link
 * CancellationException}.
 */
public record Parallel(int threads) {
    private static final int LANE_BYTES = 200;
    private static final int FLIT_BYTES = 48;

    public Parallel {
        if (threads < 1) {
            throw new SimulationException("the number of threads must be at least 1, not " + threads);
        }
    }

    public static Parallel onAllCores() {
        return new Parallel(Runtime.getRuntime().availableProcessors());
    }

    /** Roughly the memory of one run whose buffers are filled to this part. */
    public static double runBytes(Network network, RouterModel model, double fill) {
        return (double) network.channels() * model.lanes() * (LANE_BYTES + FLIT_BYTES * model.bufferFlits() * fill);
    }

    /** With no more threads than there is memory for runs of this network whose buffers are half full. */
    public Parallel fitting(Network network, RouterModel model) {
        double runs = 0.75 * (double) Runtime.getRuntime().maxMemory() / runBytes(network, model, 0.5);
        return new Parallel((int) Math.max(1, Math.min(threads, runs)));
    }

    /** The results in the order of the tasks, which is also that in which they start. */
    public <T> List<T> all(List<? extends Callable<T>> tasks, DoubleConsumer progress) {
        AtomicInteger done = new AtomicInteger();
        return until(tasks, result -> {
            progress.accept((double) done.incrementAndGet() / tasks.size());
            return false;
        });
    }

    /** The results up to and including the first that is {@code last}. Tasks after it that have begun are stopped. */
    public <T> List<T> until(List<? extends Callable<T>> tasks, Predicate<T> last) {
        ExecutorService pool = Executors.newFixedThreadPool(threads, task -> {
            Thread thread = new Thread(task, "simulation");
            thread.setDaemon(true);
            return thread;
        });
        try {
            List<Future<T>> futures =
                    tasks.stream().<Future<T>>map(pool::submit).toList();
            List<T> results = new ArrayList<>();
            for (Future<T> future : futures) {
                T result = await(future);
                results.add(result);
                if (last.test(result)) {
                    break;
                }
            }
            return results;
        } finally {
            pool.shutdownNow();
        }
    }

    private static <T> T await(Future<T> future) {
        try {
            return future.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the simulation was cancelled");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }
}
