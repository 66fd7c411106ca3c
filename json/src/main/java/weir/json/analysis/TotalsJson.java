package weir.json.analysis;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.analytics.load.TotalPoint;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.json.Json;

/** A whole fabric over time. */
public record TotalsJson(Provenance provenance, List<TotalJson> points) {
    public static TotalsJson of(Provenance provenance, List<TotalPoint> points) {
        return new TotalsJson(provenance, points.stream().map(TotalJson::of).toList());
    }

    /**
     * The means over an interval, and the peaks of its sweeps.
     *
     * @param seconds how much of it was swept: 0 in a gap
     * @param trafficGbps what the adapters sent
     * @param lostGbps what they could have sent while they waited
     * @param lostAtAdapters false where most adapters' waiting is not read, and the worst link's stands for it
     * @param portsRead the fewest of any sweep
     */
    public record TotalJson(
            Instant start,
            Instant end,
            double seconds,
            @Nullable Double trafficGbps,
            @Nullable Double peakTrafficGbps,
            @Nullable Double lostGbps,
            @Nullable Double peakLostGbps,
            boolean lostAtAdapters,
            int portsRead,
            int ports) {
        static TotalJson of(TotalPoint point) {
            return new TotalJson(
                    Nanos.toInstant(point.startNanos()),
                    Nanos.toInstant(point.endNanos()),
                    point.seconds(),
                    Json.figure(point.trafficGbps()),
                    Json.figure(point.peakTrafficGbps()),
                    Json.figure(point.lostGbps()),
                    Json.figure(point.peakLostGbps()),
                    point.lostAtAdapters(),
                    point.portsRead(),
                    point.ports());
        }
    }
}
