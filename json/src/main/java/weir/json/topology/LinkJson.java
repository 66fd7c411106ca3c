package weir.json.topology;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.Frame;
import weir.analytics.load.HotLinks;
import weir.fabric.Guid;
import weir.fabric.topology.Topology;
import weir.json.Json;

/** The link direction that leaves a port for its peer, and what it did. */
public record LinkJson(
        Guid guid,
        int port,
        String name,
        @Nullable String label,
        EndJson peer,
        @Nullable Double gbps,
        @Nullable Double utilization,
        @Nullable Double stall,
        boolean stallEstimated) {
    public static LinkJson of(Frame frame, int link) {
        return of(
                frame.topology(),
                link,
                frame.utilization().get(link),
                frame.stall().get(link),
                frame.stall().isEstimated(link));
    }

    public static LinkJson unread(Topology topology, int link) {
        return of(topology, link, Double.NaN, Double.NaN, false);
    }

    private static LinkJson of(Topology topology, int link, double utilization, double stall, boolean stallEstimated) {
        EndJson end = EndJson.of(topology, link);
        return new LinkJson(
                end.guid(),
                end.port(),
                end.name(),
                end.label(),
                EndJson.of(topology, topology.reverse(link)),
                Json.figure(topology.gbps(link)),
                Json.figure(utilization),
                Json.figure(stall),
                stallEstimated);
    }

    public static List<LinkJson> hottest(Frame frame, int limit) {
        return HotLinks.of(frame, limit).stream().map(link -> of(frame, link)).toList();
    }
}
