package weir.monitor.history;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import weir.analytics.frame.Frame;
import weir.fabric.Guid;
import weir.fabric.jobs.Job;
import weir.fabric.topology.Topology;

/**
 * What some nodes did together between two sweeps. A figure covers the links that gave it, and is NaN if none did.
 *
 * @param stall the mean over the links that leave them
 * @param peakMarked the highest on a link that leaves them or leads to them
 * @param unread how many of their links, in either direction, are missing from the sums
 */
public record NodeTraffic(
        long startNanos,
        long endNanos,
        double sentGbps,
        double receivedGbps,
        double peakUtilization,
        double stall,
        double peakStall,
        double peakIncomingStall,
        boolean stallEstimated,
        double peakMarked,
        int unread) {
    static NodeTraffic of(Frame frame, Set<Guid> nodes, long startNanos) {
        Topology topology = frame.topology();
        int[] out = IntStream.range(0, topology.linkCount())
                .filter(link ->
                        nodes.contains(topology.node(topology.source(link)).guid()))
                .toArray();
        int[] in = Arrays.stream(out).map(topology::reverse).toArray();
        int[] both = IntStream.concat(Arrays.stream(out), Arrays.stream(in)).toArray();
        IntToDoubleFunction gbps = link -> frame.utilization().get(link) * topology.gbps(link);
        return new NodeTraffic(
                startNanos,
                frame.endNanos(),
                known(out, gbps).reduce(Double::sum).orElse(Double.NaN),
                known(in, gbps).reduce(Double::sum).orElse(Double.NaN),
                known(out, frame.utilization()::get).max().orElse(Double.NaN),
                known(out, frame.stall()::get).average().orElse(Double.NaN),
                known(out, frame.stall()::get).max().orElse(Double.NaN),
                known(in, frame.stall()::get).max().orElse(Double.NaN),
                Arrays.stream(both).anyMatch(frame.stall()::isEstimated),
                known(both, frame.marked()::get).max().orElse(Double.NaN),
                (int) (both.length - known(both, gbps).count()));
    }

    /** The steps in a job's own time. Those in which it started and ended count only if it has no others. */
    public static List<NodeTraffic> during(Job job, List<NodeTraffic> steps) {
        List<NodeTraffic> whole = steps.stream()
                .filter(step -> job.shareOf(step.startNanos, step.endNanos) == 1)
                .toList();
        return whole.isEmpty()
                ? steps.stream()
                        .filter(step -> job.shareOf(step.startNanos, step.endNanos) > 0)
                        .toList()
                : whole;
    }

    private static DoubleStream known(int[] links, IntToDoubleFunction figure) {
        return Arrays.stream(links).mapToDouble(figure).filter(value -> !Double.isNaN(value));
    }
}
