package weir.simulator.routing;

import org.jspecify.annotations.Nullable;
import weir.fabric.tpr.RegionBounds;
import weir.fabric.tpr.Thresholds;
import weir.simulator.flit.RouterModel;

/**
 * A routing and its settings. An algorithm ignores those that it has no use for.
 *
 * @param thresholds null for the published table, scaled to the routers' buffers
 */
public record RoutingChoice(
        Algorithm algorithm, int threshold, @Nullable Thresholds thresholds, RegionBounds bounds) {
    /** BookSim's, on the flattened butterfly. */
    public static final int DEFAULT_THRESHOLD = 2;

    public static RoutingChoice of(Algorithm algorithm) {
        return new RoutingChoice(algorithm, DEFAULT_THRESHOLD, null, RegionBounds.DEFAULT);
    }

    public RoutingChoice withThreshold(int other) {
        return new RoutingChoice(algorithm, other, thresholds, bounds);
    }

    public RoutingChoice with(Thresholds other) {
        return new RoutingChoice(algorithm, threshold, other, bounds);
    }

    public RoutingChoice with(RegionBounds other) {
        return new RoutingChoice(algorithm, threshold, thresholds, other);
    }

    public Thresholds thresholdsFor(RouterModel model) {
        return thresholds != null ? thresholds : Thresholds.published(model.lanes() * model.bufferFlits());
    }
}
