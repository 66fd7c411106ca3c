package weir.simulator.routing;

import weir.fabric.tpr.RegionBounds;
import weir.fabric.tpr.Thresholds;
import weir.simulator.flit.Senses;

/** Where UGAL's threshold comes from. */
sealed interface Bias {
    /** For a packet at a router, whose minimal path begins with the trunk. */
    int threshold(int router, int target, int firstTrunk, Senses senses);

    default boolean usesImpacts() {
        return this instanceof ByRegion;
    }

    record Fixed(int value) implements Bias {
        @Override
        public int threshold(int router, int target, int firstTrunk, Senses senses) {
            return value;
        }
    }

    /** TPR: DestC of the packet's destination and Port_thr of its first minimal port name its region. */
    record ByRegion(RegionBounds bounds, Thresholds thresholds) implements Bias {
        @Override
        public int threshold(int router, int target, int firstTrunk, Senses senses) {
            return thresholds.of(bounds.regionOf(senses.localImpact(router, target), senses.globalImpact(firstTrunk)));
        }
    }
}
