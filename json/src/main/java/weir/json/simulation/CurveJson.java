package weir.json.simulation;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.simulator.experiment.Curve;

/**
 * One routing's latency and throughput against load.
 *
 * @param saturation null if the network kept up with every load
 * @param throughput the most that any run delivered
 */
public record CurveJson(
        String routing,
        List<OutcomeJson> points,
        @Nullable SaturationJson saturation,
        @Nullable Double throughput) {
    /**
     * The saturation point lies between these two loads.
     *
     * @param sustained null if even the lowest load saturated the network
     */
    public record SaturationJson(@Nullable Double sustained, double saturated) {}

    public static CurveJson of(String routing, Curve curve) {
        return new CurveJson(
                routing,
                curve.points().stream()
                        .map(point -> OutcomeJson.of(point.load(), point.outcome()))
                        .toList(),
                curve.saturation()
                        .map(gap -> new SaturationJson(gap.sustained() > 0 ? gap.sustained() : null, gap.saturated()))
                        .orElse(null),
                curve.points().isEmpty() ? null : OutcomeJson.rate(curve.throughput()));
    }
}
