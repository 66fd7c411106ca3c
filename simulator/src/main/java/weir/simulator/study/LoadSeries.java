package weir.simulator.study;

import java.util.List;
import weir.simulator.experiment.Curve;
import weir.simulator.routing.Algorithm;

/** One routing on one pattern, by rising load. */
public record LoadSeries(Mix mix, Algorithm routing, Curve curve) {
    /**
     * The highest load that it carried without saturating, which is the study's throughput. What a saturated network
     * accepts is no measure of that: it keeps falling as the buffers fill.
     */
    public double sustained() {
        return curve.saturation()
                .map(Curve.Saturation::sustained)
                .orElseGet(() -> curve.points().get(curve.points().size() - 1).load());
    }

    public List<Point> points() {
        return curve.points().stream()
                .map(point -> new Point(mix, routing, point.load(), point.outcome()))
                .toList();
    }

    /** The run at one of the loads climbed or, past saturation, the run that saturated. */
    Point at(double load) {
        double reached = Math.min(load, saturatesAt());
        return points().stream()
                .filter(point -> point.load() == reached)
                .findFirst()
                .orElseThrow();
    }

    /** Whether it carried a load above one that saturated the other. One step of the search apart is a tie. */
    boolean carriesMoreThan(LoadSeries other) {
        return sustained() > other.saturatesAt();
    }

    private double saturatesAt() {
        return curve.saturation().map(Curve.Saturation::saturated).orElse(Double.POSITIVE_INFINITY);
    }
}
