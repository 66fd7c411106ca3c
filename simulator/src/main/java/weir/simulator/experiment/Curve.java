package weir.simulator.experiment;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What a sweep measured, in the order of rising load. */
public record Curve(List<Curve.Point> points) {
    /** One run. */
    public record Point(double load, Outcome outcome) {}

    /**
     * The saturation point lies between these two loads.
     *
     * @param sustained the highest load below {@code saturated} that was run, or 0 if there is none
     * @param saturated the lowest load that the network did not keep up with
     */
    public record Saturation(double sustained, double saturated) {}

    public Curve {
        points = points.stream().sorted(Comparator.comparingDouble(Point::load)).toList();
    }

    /** Empty if the network kept up with every load. */
    public Optional<Saturation> saturation() {
        double sustained = 0;
        for (Point point : points) {
            if (point.outcome().saturated()) {
                return Optional.of(new Saturation(sustained, point.load()));
            }
            sustained = point.load();
        }
        return Optional.empty();
    }

    /** The most that any run delivered, in flits for each terminal and cycle. NaN without points. */
    public double throughput() {
        return points.stream()
                .mapToDouble(point -> point.outcome().accepted().mean())
                .max()
                .orElse(Double.NaN);
    }
}
