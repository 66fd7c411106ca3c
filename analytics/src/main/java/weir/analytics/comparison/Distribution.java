package weir.analytics.comparison;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import weir.analytics.frame.Shares;

/**
 * How one figure is spread over the links, each by its mean over a run. What is unknown is NaN.
 *
 * @param links how many have the figure
 * @param histogram how many lie in each twentieth from 0 to 1
 */
public record Distribution(int links, double mean, double median, double p95, double max, List<Integer> histogram) {
    private static final int BINS = 20;

    static Distribution of(Shares shares, int linkCount) {
        double[] rising = IntStream.range(0, linkCount)
                .filter(shares::isKnown)
                .mapToDouble(shares::get)
                .sorted()
                .toArray();
        int[] bins = new int[BINS];
        for (double share : rising) {
            // Shares are floats, in which 0.9 is a little less than as a double.
            bins[Math.min(BINS - 1, (int) (share * BINS + 1e-5))]++;
        }
        return new Distribution(
                rising.length,
                Arrays.stream(rising).average().orElse(Double.NaN),
                percentile(rising, 50),
                percentile(rising, 95),
                percentile(rising, 100),
                Arrays.stream(bins).boxed().toList());
    }

    private static double percentile(double[] rising, int percent) {
        return rising.length == 0 ? Double.NaN : rising[(int) (((long) rising.length * percent + 99) / 100) - 1];
    }
}
