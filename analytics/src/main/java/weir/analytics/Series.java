package weir.analytics;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;

/** Plain statistics of short series. */
public final class Series {
    private Series() {}

    /** The nearest value at that rank. There must be some. */
    public static double quantile(double[] values, double rank) {
        double[] rising = values.clone();
        Arrays.sort(rising);
        return rising[(int) Math.round(rank * (rising.length - 1))];
    }

    /** The series less its mean, at length 1; all zeros if it hardly varies. The dot product of two is their correlation. */
    public static double[] shape(double[] values) {
        DoubleSummaryStatistics all = new DoubleSummaryStatistics();
        for (double value : values) {
            all.accept(value);
        }
        double mean = all.getAverage();
        double[] shape = new double[values.length];
        for (int i = 0; i < shape.length; i++) {
            shape[i] = values[i] - mean;
        }
        double length = Math.sqrt(dot(shape, shape));
        boolean varies = length > 0.03 * Math.abs(mean) * Math.sqrt(values.length);
        for (int i = 0; i < shape.length; i++) {
            shape[i] = varies ? shape[i] / length : 0;
        }
        return shape;
    }

    public static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }
}
