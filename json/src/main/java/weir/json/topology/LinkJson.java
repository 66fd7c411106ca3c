package weir.json.topology;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Marks;
import weir.analytics.frame.Shares;
import weir.analytics.load.HotLinks;
import weir.fabric.Guid;
import weir.fabric.topology.Topology;
import weir.json.Json;

/**
 * The link direction that leaves a port for its peer, and what it did.
 *
 * @param marked the share of its packets that the port marked for congestion
 * @param arrivedMarked the share that the peer saw with a mark, set anywhere on their way
 * @param notified the notifications to slow down that an adapter got, for each packet that it sent
 */
public record LinkJson(
        Guid guid,
        int port,
        String name,
        @Nullable String label,
        EndJson peer,
        @Nullable Double gbps,
        @Nullable Double utilization,
        @Nullable Double stall,
        boolean stallEstimated,
        @Nullable Double marked,
        boolean markedEstimated,
        @Nullable Double arrivedMarked,
        @Nullable Double notified) {
    public static LinkJson of(Frame frame, int link) {
        return of(frame.topology(), link, frame.utilization(), frame.stall(), frame.marks());
    }

    public static LinkJson unread(Topology topology, int link) {
        return of(topology, link, Shares.NONE, Shares.NONE, Marks.NONE);
    }

    private static LinkJson of(Topology topology, int link, Shares utilization, Shares stall, Marks marks) {
        EndJson end = EndJson.of(topology, link);
        return new LinkJson(
                end.guid(),
                end.port(),
                end.name(),
                end.label(),
                EndJson.of(topology, topology.reverse(link)),
                Json.figure(topology.gbps(link)),
                Json.figure(utilization.get(link)),
                Json.figure(stall.get(link)),
                stall.isEstimated(link),
                Json.figure(marks.marked().get(link)),
                marks.marked().isEstimated(link),
                Json.figure(marks.arrivedMarked().get(link)),
                Json.figure(marks.notified().get(link)));
    }

    public static List<LinkJson> hottest(Frame frame, int limit) {
        return HotLinks.of(frame, limit).stream().map(link -> of(frame, link)).toList();
    }
}
