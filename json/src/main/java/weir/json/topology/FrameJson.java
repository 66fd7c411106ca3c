package weir.json.topology;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.time.Instant;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import weir.analytics.frame.Frame;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.fabric.topology.Topology;

/**
 * Every link over one interval. Entry 2i is the topology's cable i from a to b, and entry 2i + 1 from b to a.
 *
 * @param marked empty where no link has the figure
 */
public record FrameJson(
        String topologyVersion,
        Instant start,
        Instant end,
        Provenance provenance,
        double[] utilization,
        double[] stall,
        boolean stallEstimated,
        double[] marked,
        boolean markedEstimated) {
    private static final LoadingCache<Topology, int[]> LINKS_BY_CABLE = Caffeine.newBuilder()
            .weakKeys()
            .build(topology -> topology.cables().stream()
                    .flatMapToInt(cable -> IntStream.of(topology.link(cable.a()), topology.link(cable.b())))
                    .toArray());

    public static FrameJson of(Frame frame, Provenance provenance) {
        Topology topology = frame.topology();
        int[] links = Objects.requireNonNull(LINKS_BY_CABLE.get(topology));
        return new FrameJson(
                TopologyVersions.of(topology),
                Nanos.toInstant(frame.startNanos()),
                Nanos.toInstant(frame.endNanos()),
                provenance,
                Arrays.stream(links).mapToDouble(frame.utilization()::get).toArray(),
                Arrays.stream(links).mapToDouble(frame.stall()::get).toArray(),
                frame.stall().anyEstimated(),
                frame.marked().anyKnown()
                        ? Arrays.stream(links).mapToDouble(frame.marked()::get).toArray()
                        : new double[0],
                frame.marked().anyEstimated());
    }
}
