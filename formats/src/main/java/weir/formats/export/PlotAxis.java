package weir.formats.export;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Places values along an axis of so many pixels, from its first round tick to its last. */
record PlotAxis(List<BigDecimal> ticks, boolean logarithmic, int pixels) {
    private static final int MOST_STEPS = 7;

    static PlotAxis of(LinePlot.Axis axis, DoubleStream values, int pixels) {
        DoubleSummaryStatistics range =
                values.map(value -> Math.min(value, axis.limit())).summaryStatistics();
        double least = range.getCount() == 0 ? 1 : range.getMin();
        double most = range.getCount() == 0 ? 1 : range.getMax();
        return new PlotAxis(
                axis.logarithmic() ? decades(least, most) : steps(Math.min(0, least), Math.max(0, most)),
                axis.logarithmic(),
                pixels);
    }

    private static List<BigDecimal> decades(double least, double most) {
        int first = (int) Math.floor(Math.log10(least));
        int span = Math.max(1, (int) Math.ceil(Math.log10(most)) - first);
        int step = (span + MOST_STEPS) / (MOST_STEPS + 1);
        return IntStream.iterate(0, power -> power < span + step, power -> power + step)
                .mapToObj(power -> BigDecimal.ONE.scaleByPowerOfTen(first + power))
                .toList();
    }

    private static List<BigDecimal> steps(double least, double most) {
        double end = most > least ? most : 1;
        double finest = (end - least) / MOST_STEPS;
        BigDecimal step = IntStream.of(1, 2, 5, 10)
                .mapToObj(digit -> BigDecimal.valueOf(digit).scaleByPowerOfTen((int) Math.floor(Math.log10(finest))))
                .filter(each -> each.doubleValue() >= finest)
                .findFirst()
                .orElseThrow();
        return IntStream.rangeClosed(
                        BigDecimal.valueOf(least)
                                .divide(step, 0, RoundingMode.FLOOR)
                                .intValue(),
                        BigDecimal.valueOf(end)
                                .divide(step, 0, RoundingMode.CEILING)
                                .intValue())
                .mapToObj(count -> step.multiply(BigDecimal.valueOf(count)))
                .toList();
    }

    static String label(BigDecimal tick) {
        int thousands = tick.abs().doubleValue() < 1e4 ? 0 : Math.min(4, (tick.precision() - tick.scale() - 1) / 3);
        return tick.movePointLeft(3 * thousands).stripTrailingZeros().toPlainString()
                + List.of("", "k", "M", "G", "T").get(thousands);
    }

    double position(double value) {
        double first = warped(ticks.get(0).doubleValue());
        double last = warped(ticks.get(ticks.size() - 1).doubleValue());
        return pixels * (warped(value) - first) / (last - first);
    }

    private double warped(double value) {
        return logarithmic ? Math.log(Math.max(value, Double.MIN_NORMAL)) : value;
    }
}
