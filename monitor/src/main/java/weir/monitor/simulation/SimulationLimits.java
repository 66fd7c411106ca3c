package weir.monitor.simulation;

import java.time.Duration;
import java.util.Locale;
import weir.monitor.RefusedException;
import weir.simulator.experiment.Parallel;
import weir.simulator.flit.Network;
import weir.simulator.flit.RouterModel;
import weir.simulator.shapes.Shape;

/**
 * What the server spends on simulations.
 *
 * @param threads the most runs at a time
 * @param memoryBytes for those runs together
 * @param channels the size of the largest network, which is remembered with its result
 * @param time for one task
 * @param queued tasks that may wait behind the one that runs
 * @param kept ended tasks that are remembered
 */
public record SimulationLimits(int threads, long memoryBytes, long channels, Duration time, int queued, int kept) {
    private static final long MIB = 1 << 20;
    private static final int HEAP_BYTES_PER_CHANNEL = 16 << 10;

    /** Leaves monitoring a core and half the heap: a quarter is for the tasks, and a quarter for a recording. */
    public static SimulationLimits ofThisMachine() {
        Runtime machine = Runtime.getRuntime();
        return new SimulationLimits(
                Math.max(1, machine.availableProcessors() - 1),
                machine.maxMemory() / 4,
                Math.min(Network.MAX_CHANNELS, machine.maxMemory() / HEAP_BYTES_PER_CHANNEL),
                Duration.ofMinutes(10),
                8,
                50);
    }

    void check(Shape shape) {
        if (shape.network().channels() > channels) {
            throw RefusedException.invalid(String.format(
                    Locale.ROOT,
                    "The network %s has %,d channels, and this server's limit is %,d. Use weir simulate.",
                    shape.name(),
                    shape.network().channels(),
                    channels));
        }
    }

    /** It reckons with every buffer full, since a full heap would end the server. */
    void check(Shape shape, RouterModel model) {
        double bytes = Parallel.runBytes(shape.network(), model, 1);
        if (bytes > (double) memoryBytes) {
            throw RefusedException.invalid(String.format(
                    Locale.ROOT,
                    "A run of %s with %d virtual channels of %,d flits can take %,.0f MiB, and this server allows %,d MiB."
                            + " Use smaller buffers, or weir simulate.",
                    shape.name(),
                    model.lanes(),
                    model.bufferFlits(),
                    bytes / MIB,
                    memoryBytes / MIB));
        }
    }

    /** As many threads as there is memory for. */
    Parallel threadsFor(Shape shape, RouterModel model) {
        check(shape, model);
        return new Parallel(
                (int) Math.min(threads, (double) memoryBytes / Parallel.runBytes(shape.network(), model, 1)));
    }
}
