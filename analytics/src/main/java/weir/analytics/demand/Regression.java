package weir.analytics.demand;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import weir.analytics.Series;

/**
 * Splits a link's traffic over time among groups of senders, by how each group's activity rises and falls.
 *
 * <p>This is non-negative least squares by forward selection, after Lawson and Hanson: take the group that best
 * explains what is left, solve again, drop any that turned negative, and stop when another gains next to nothing.
 * Few groups use any one link, so it works with fewer frames than groups.
 */
final class Regression {
    private static final double NEGLIGIBLE_GAIN = 1e-6;
    private static final int MAX_TERMS = 40;

    private final double[][] activitiesByFrame;
    private final double[][] gram;

    /** @param activities of at least one group */
    Regression(List<double[]> activities) {
        activitiesByFrame = IntStream.range(0, activities.get(0).length)
                .mapToObj(frame -> activities.stream()
                        .mapToDouble(activity -> activity[frame])
                        .toArray())
                .toArray(double[][]::new);
        gram = activities.stream()
                .map(a -> activities.stream().mapToDouble(b -> Series.dot(a, b)).toArray())
                .toArray(double[][]::new);
    }

    /** For each group, the part of its traffic that this link carries. */
    double[] split(double[] gbps) {
        double[] along = new double[gram.length];
        for (int frame = 0; frame < gbps.length; frame++) {
            addTo(along, activitiesByFrame[frame], gbps[frame]);
        }
        double enough = NEGLIGIBLE_GAIN * Series.dot(gbps, gbps);
        int maxTerms = Math.min(MAX_TERMS, Math.max(1, gbps.length / 2));
        double[] parts = new double[along.length];
        List<Integer> terms = new ArrayList<>();
        for (int round = 0; round < 3 * maxTerms && terms.size() < maxTerms; round++) {
            int next = mostPromising(along, parts, terms, enough / 100);
            if (next < 0) {
                break;
            }
            double before = Series.dot(parts, along);
            terms.add(next);
            double[] better = solveNonNegative(terms, along);
            if (Series.dot(better, along) - before < enough) {
                break;
            }
            parts = better;
        }
        return parts;
    }

    private int mostPromising(double[] along, double[] parts, List<Integer> terms, double leastGain) {
        double[] slopes = along.clone();
        for (int term : terms) {
            addTo(slopes, gram[term], -parts[term]);
        }
        int best = -1;
        double bestGain = leastGain;
        for (int group = 0; group < along.length; group++) {
            double slope = slopes[group];
            if (slope > 0 && parts[group] == 0 && slope * slope > bestGain * gram[group][group]) {
                best = group;
                bestGain = slope * slope / gram[group][group];
            }
        }
        return best;
    }

    /** Removes from the terms those that would be negative. */
    private double[] solveNonNegative(List<Integer> terms, double[] along) {
        double[] parts = new double[along.length];
        while (!terms.isEmpty()) {
            double[] solved = solve(terms, along);
            int worst = 0;
            for (int i = 1; i < solved.length; i++) {
                worst = Double.compare(solved[i], solved[worst]) < 0 ? i : worst;
            }
            if (solved[worst] > 0) {
                for (int i = 0; i < solved.length; i++) {
                    parts[terms.get(i)] = solved[i];
                }
                break;
            }
            terms.remove(worst);
        }
        return parts;
    }

    /** The normal equations, by Gauss–Jordan. A slight ridge keeps two groups that move alike from making them singular. */
    private double[] solve(List<Integer> terms, double[] along) {
        int size = terms.size();
        double[][] rows = new double[size][size + 1];
        for (int i = 0; i < size; i++) {
            double[] products = gram[terms.get(i)];
            for (int j = 0; j < size; j++) {
                rows[i][j] = products[terms.get(j)] * (i == j ? 1 + 1e-9 : 1);
            }
            rows[i][size] = along[terms.get(i)];
        }
        for (int pivot = 0; pivot < size; pivot++) {
            for (int i = 0; i < size; i++) {
                double factor = i == pivot ? 0 : rows[i][pivot] / rows[pivot][pivot];
                for (int j = pivot; j <= size; j++) {
                    rows[i][j] -= factor * rows[pivot][j];
                }
            }
        }
        double[] solved = new double[size];
        Arrays.setAll(solved, i -> rows[i][size] / rows[i][i]);
        return solved;
    }

    /** Runs along all groups at once, which the compiler turns into vector instructions. */
    private static void addTo(double[] sums, double[] values, double factor) {
        for (int group = 0; group < sums.length; group++) {
            sums[group] += values[group] * factor;
        }
    }
}
