package weir.fabric.tpr;

import java.util.List;
import java.util.Objects;

/**
 * Where the regions meet, in units of the link rate. Local impact is what a switch's own hosts send to one other
 * switch; global impact is what other switches send through one of its ports.
 */
public record RegionBounds(double lowLocal, double highLocal, double lowGlobal, double highGlobal) {
    /** Uniform traffic stays benign up to saturation, and more than one link's worth to one switch is adversarial. */
    public static final RegionBounds DEFAULT = new RegionBounds(0.35, 1.0, 0.45, 0.6);

    public RegionBounds {
        if (!(0 <= lowLocal && lowLocal <= highLocal && 0 <= lowGlobal && lowGlobal <= highGlobal)) {
            throw new IllegalArgumentException("each low TPR bound must lie between 0 and its high bound");
        }
    }

    public static RegionBounds of(List<Double> four) {
        if (four.size() != 4 || four.stream().anyMatch(Objects::isNull)) {
            throw new IllegalArgumentException("TPR's bounds are four numbers, as in 0.35,1,0.45,0.6");
        }
        return new RegionBounds(four.get(0), four.get(1), four.get(2), four.get(3));
    }

    public Region regionOf(double localImpact, double globalImpact) {
        return new Region(classify(localImpact, lowLocal, highLocal), classify(globalImpact, lowGlobal, highGlobal));
    }

    private static Impact classify(double impact, double low, double high) {
        if (impact < low) {
            return Impact.BENIGN;
        }
        return impact > high ? Impact.ADVERSARIAL : Impact.MIXED;
    }
}
