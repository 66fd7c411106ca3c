package weir.simulator.experiment;

import java.util.Arrays;

/** A mean, with half the width of its 95% confidence interval. The margin is NaN if there was only one sample. */
public record Estimate(double mean, double margin) {
    private static final double NORMAL_975 = 1.959964;
    private static final double[] STUDENT_975 = {12.706, 4.303, 3.182, 2.776};

    /** From independent samples, such as batch means or runs with different seeds, by Student's t. */
    public static Estimate of(double... samples) {
        int n = samples.length;
        double mean = Arrays.stream(samples).average().orElse(Double.NaN);
        if (n < 2) {
            return new Estimate(mean, Double.NaN);
        }
        double squares =
                Arrays.stream(samples).map(x -> (x - mean) * (x - mean)).sum();
        return new Estimate(mean, student(n - 1) * Math.sqrt(squares / (n - 1) / n));
    }

    /** Beyond the table, three terms of the Cornish-Fisher expansion are within 0.1%. */
    private static double student(int freedom) {
        if (freedom <= STUDENT_975.length) {
            return STUDENT_975[freedom - 1];
        }
        double z = NORMAL_975;
        double zz = z * z;
        double first = (zz + 1) / 4;
        double second = ((5 * zz + 16) * zz + 3) / 96;
        double third = (((3 * zz + 19) * zz + 17) * zz - 15) / 384;
        return z * (1 + (first + (second + third / freedom) / freedom) / freedom);
    }

    public double low() {
        return mean - margin;
    }

    public double high() {
        return mean + margin;
    }
}
