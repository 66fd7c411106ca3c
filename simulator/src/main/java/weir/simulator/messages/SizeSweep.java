package weir.simulator.messages;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import weir.simulator.SimulationException;
import weir.simulator.flit.Tap;

/**
 * Latency and bandwidth against message size, between two terminals of an idle network. For each size a message goes
 * there and back, and then a window of messages is posted at once.
 */
public record SizeSweep(Cluster cluster, Operation operation, int from, int to, List<Long> sizes) {
    private static final int LARGEST_WINDOW = 64;
    private static final int SMALLEST_WINDOW = 4;
    private static final long ROUNDS_A_SIZE = 8;
    private static final long WINDOW_BYTES = 4 << 20;

    /**
     * @param latencyNanos half the time there and back
     * @param gbps the window's payload over the time from its posting to its last arrival
     */
    public record Point(long bytes, double latencyNanos, double gbps) {}

    public SizeSweep {
        sizes = List.copyOf(sizes);
        if (from == to || Math.min(from, to) < 0 || Math.max(from, to) >= cluster.terminals()) {
            throw new SimulationException("the ends must be two different terminals from 0 to "
                    + (cluster.terminals() - 1) + ", not " + from + " and " + to);
        }
        RunCost effort = effort(cluster, from, to, sizes);
        effort.check(effort.messages());
    }

    public long roughCycles() {
        return effort(cluster, from, to, sizes).roughCycles(ROUNDS_A_SIZE * sizes.size());
    }

    private static RunCost effort(Cluster cluster, int from, int to, List<Long> sizes) {
        RunCost effort = new RunCost(cluster);
        for (long bytes : sizes) {
            RunCost.checkBytes(bytes);
            for (int message = 0; message < 2 + window(bytes); message++) {
                effort.add(from, to, bytes);
            }
        }
        return effort;
    }

    /** How many messages of this size are streamed. */
    public static int window(long bytes) {
        return (int) Math.max(SMALLEST_WINDOW, Math.min(LARGEST_WINDOW, WINDOW_BYTES / Math.max(1, bytes)));
    }

    public List<Point> run(@Nullable Tap tap) {
        MessageLayer layer = new MessageLayer(cluster, operation);
        List<Point> points = new ArrayList<>();
        measureNext(layer, points, 0);
        layer.run(tap);
        return List.copyOf(points);
    }

    private void measureNext(MessageLayer layer, List<Point> points, long start) {
        if (points.size() == sizes.size()) {
            return;
        }
        long bytes = sizes.get(points.size());
        layer.post(
                start,
                from,
                to,
                bytes,
                there -> layer.post(
                        there,
                        to,
                        from,
                        bytes,
                        back -> stream(layer, bytes, back, end -> {
                            double bits = (double) window(bytes) * (double) bytes * Byte.SIZE;
                            points.add(new Point(
                                    bytes, cluster.nanos(back - start) / 2, bits / cluster.nanos(end - back)));
                            measureNext(layer, points, end);
                        })));
    }

    private void stream(MessageLayer layer, long bytes, long start, LongConsumer onDone) {
        AtomicInteger missing = new AtomicInteger(window(bytes));
        for (int message = 0; message < window(bytes); message++) {
            layer.post(start, from, to, bytes, now -> {
                if (missing.decrementAndGet() == 0) {
                    onDone.accept(now);
                }
            });
        }
    }
}
