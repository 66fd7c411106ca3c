package weir.analytics.tpr;

import java.util.Optional;
import weir.fabric.tpr.Region;
import weir.fabric.tpr.RegionBounds;

/**
 * A switch's impacts, in units of the rate of its links to other switches. Both are NaN if too few of its
 * ports have figures.
 *
 * @param node the switch's index in the topology
 */
public record SwitchImpact(int node, double local, double global) {
    public Optional<Region> region(RegionBounds bounds) {
        return Double.isNaN(local) ? Optional.empty() : Optional.of(bounds.regionOf(local, global));
    }
}
