package weir.simulator.messages;

import java.time.Duration;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.fabric.demand.MessageTrace;
import weir.simulator.SimulationException;
import weir.simulator.flit.Tap;

/** Posts each message of a trace at its time, whatever has become of the others. Idle stretches are leapt over. */
public final class TraceRun {
    private static final int MAX_DAYS = 100;

    private final Cluster cluster;
    private final Operation operation;
    private final MessageTrace trace;
    private final Placement placement;
    private final long roughCycles;

    /** Times count from the first message's, and a latency from a message's time to its arrival. */
    public record Result(
            int messages,
            long bytes,
            double completionNanos,
            double meanLatencyNanos,
            double latency99Nanos,
            double maxLatencyNanos) {}

    public TraceRun(Cluster cluster, Operation operation, MessageTrace trace) {
        if (trace.size() == 0) {
            throw new SimulationException("there are no messages");
        }
        if (trace.spanNanos() > Duration.ofDays(MAX_DAYS).toNanos()) {
            throw new SimulationException(
                    "the messages span " + Duration.ofNanos(trace.spanNanos()).toDays() + " days, and the limit is "
                            + MAX_DAYS + ". Is the unit of time right?");
        }
        this.cluster = cluster;
        this.operation = operation;
        this.trace = trace;
        placement = Placement.of(trace, cluster.shape());
        RunCost effort = new RunCost(cluster);
        long busyCycles = 0;
        long busyUntil = 0;
        for (int message = 0; message < trace.size(); message++) {
            effort.add(placement.source(message), placement.destination(message), trace.bytes(message));
            long end = cycleOf(message)
                    + effort.crossingCycles()
                    + cluster.preset().flits(trace.bytes(message));
            busyCycles += Math.max(0, end - Math.max(busyUntil, cycleOf(message)));
            busyUntil = Math.max(busyUntil, end);
        }
        effort.check(busyCycles / effort.crossingCycles());
        roughCycles = cycleOf(trace.size() - 1) + effort.roughCycles(1);
    }

    public long roughCycles() {
        return roughCycles;
    }

    public Result run(@Nullable Tap tap) {
        MessageLayer layer = new MessageLayer(cluster, operation);
        long[] arrivals = new long[trace.size()];
        postFrom(0, layer, arrivals);
        layer.run(tap);
        long[] latencies = IntStream.range(0, trace.size())
                .mapToLong(message -> arrivals[message] - cycleOf(message))
                .sorted()
                .toArray();
        return new Result(
                trace.size(),
                IntStream.range(0, trace.size()).mapToLong(trace::bytes).sum(),
                cluster.nanos(Arrays.stream(arrivals).max().orElseThrow()),
                Arrays.stream(latencies).average().orElseThrow()
                        * cluster.preset().cycleNanos(),
                cluster.nanos(latencies[(99 * latencies.length - 1) / 100]),
                cluster.nanos(latencies[latencies.length - 1]));
    }

    /** One message at a time, so that the agenda holds only those that are under way. */
    private void postFrom(int message, MessageLayer layer, long[] arrivals) {
        layer.at(cycleOf(message), now -> {
            layer.post(
                    now,
                    placement.source(message),
                    placement.destination(message),
                    trace.bytes(message),
                    arrival -> arrivals[message] = arrival);
            if (message + 1 < trace.size()) {
                postFrom(message + 1, layer, arrivals);
            }
        });
    }

    private long cycleOf(int message) {
        return cluster.preset().cycles((double) trace.offsetNanos(message));
    }
}
