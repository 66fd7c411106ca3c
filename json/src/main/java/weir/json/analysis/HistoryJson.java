package weir.json.analysis;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Gap;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.json.Json;
import weir.json.topology.LinkJson;
import weir.monitor.history.LinkHistory;

/** @param link has the figures of the moment, or the means over the period */
public record HistoryJson(LinkJson link, ResolutionJson resolution, List<PointJson> points) {
    /** What the longest points are made from. Finer ones follow them up to the latest sweep. */
    public enum ResolutionJson {
        RAW,
        MINUTE,
        HOUR
    }

    public static HistoryJson of(LinkHistory history, PortId port) {
        Frame loads = history.loads();
        return new HistoryJson(
                LinkJson.of(loads, loads.topology().link(port)),
                history.resolution()
                        .map(used -> ResolutionJson.valueOf(used.name()))
                        .orElse(ResolutionJson.RAW),
                history.points().stream().map(PointJson::of).toList());
    }

    /**
     * @param peakUtilization the highest between any two sweeps of a minute or an hour; of a raw point, its own
     * @param peakStall likewise
     * @param peakMarked likewise
     * @param gap why the utilization is unknown, else why the stall is
     */
    public record PointJson(
            Instant start,
            Instant end,
            @Nullable Double utilization,
            @Nullable Double stall,
            @Nullable Double marked,
            @Nullable Double peakUtilization,
            @Nullable Double peakStall,
            @Nullable Double peakMarked,
            @Nullable Gap gap) {
        static PointJson of(LinkHistory.Point point) {
            return new PointJson(
                    Nanos.toInstant(point.startNanos()),
                    Nanos.toInstant(point.endNanos()),
                    Json.figure(point.utilization()),
                    Json.figure(point.stall()),
                    Json.figure(point.marked()),
                    Json.figure(point.peakUtilization()),
                    Json.figure(point.peakStall()),
                    Json.figure(point.peakMarked()),
                    point.gap());
        }
    }
}
