package weir.json.analysis;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import weir.fabric.Nanos;
import weir.json.Json;
import weir.monitor.history.NodeTraffic;

/**
 * What a switch, a host or a job's hosts did between two sweeps.
 *
 * @param stall the mean over the links that leave them, of which the peaks are the highest
 * @param peakIncomingStall the highest on a link that leads to them
 * @param peakMarked the highest share of marked packets on a link that leaves them or leads to them
 * @param unread how many link directions are missing from the sums
 */
public record NodeTrafficJson(
        Instant start,
        Instant end,
        @Nullable Double sentGbps,
        @Nullable Double receivedGbps,
        @Nullable Double peakUtilization,
        @Nullable Double stall,
        @Nullable Double peakStall,
        @Nullable Double peakIncomingStall,
        boolean stallEstimated,
        @Nullable Double peakMarked,
        int unread) {
    public static NodeTrafficJson of(NodeTraffic traffic) {
        return new NodeTrafficJson(
                Nanos.toInstant(traffic.startNanos()),
                Nanos.toInstant(traffic.endNanos()),
                Json.figure(traffic.sentGbps()),
                Json.figure(traffic.receivedGbps()),
                Json.figure(traffic.peakUtilization()),
                Json.figure(traffic.stall()),
                Json.figure(traffic.peakStall()),
                Json.figure(traffic.peakIncomingStall()),
                traffic.stallEstimated(),
                Json.figure(traffic.peakMarked()),
                traffic.unread());
    }
}
