package weir.advisor.ugal;

import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import weir.fabric.tpr.Thresholds;

/**
 * The axis on which thresholds are searched. One flit matters near 0 and hardly at 100, so a threshold's place is its
 * inverse hyperbolic sine: linear near 0, and logarithmic in both directions beyond.
 *
 * @param reach no queue outweighs this threshold, nor its negative
 */
record ThresholdAxis(int reach) {
    static ThresholdAxis of(int portFlits, int farthestHops) {
        return new ThresholdAxis((int) Math.min(Thresholds.ALWAYS_MINIMAL, 2L * (farthestHops + 1) * portFlits));
    }

    static double place(int threshold) {
        double size = Math.abs((double) threshold);
        return Math.signum((double) threshold) * Math.log(size + Math.hypot(size, 1));
    }

    /** Both ends, rungs a factor apart up to a port's buffers, and the step from 0 to -1, below which idle routers detour. */
    NavigableSet<Integer> ladder(int portFlits, int factor) {
        NavigableSet<Integer> rungs = new TreeSet<>(List.of(-reach, -1, 0, reach));
        for (long rung = factor; rung <= portFlits; rung *= factor) {
            rungs.add((int) rung);
            rungs.add((int) -rung);
        }
        return rungs;
    }

    int between(int one, int other) {
        return at((place(one) + place(other)) / 2);
    }

    int moved(int threshold, double stride) {
        return at(place(Math.max(-reach, Math.min(reach, threshold))) + stride);
    }

    private int at(double place) {
        return (int) Math.max(-reach, Math.min(reach, Math.round(Math.sinh(place))));
    }
}
