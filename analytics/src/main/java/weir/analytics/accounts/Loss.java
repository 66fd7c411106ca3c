package weir.analytics.accounts;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** GPU-hours lost, as a range. Counters show how long transfers were delayed, but not how much of that the GPUs waited for. */
public record Loss(double leastGpuHours, double mostGpuHours) {
    public static final Loss NONE = new Loss(0, 0);

    public static final String ASSUMPTION = "The most assumes that GPUs wait for every transfer; the least, that"
            + " computing hides as much delay as the job's adapters were idle.";

    public Loss plus(Loss other) {
        return new Loss(leastGpuHours + other.leastGpuHours, mostGpuHours + other.mostGpuHours);
    }

    public Loss times(double factor) {
        return new Loss(factor * leastGpuHours, factor * mostGpuHours);
    }

    /** As in {@code 0.42 to 13.5}. */
    public String range() {
        return mostGpuHours == 0 ? "0" : figure(leastGpuHours) + " to " + figure(mostGpuHours);
    }

    private static String figure(double hours) {
        return BigDecimal.valueOf(hours)
                .setScale(hours >= 100 ? 0 : hours >= 10 ? 1 : hours >= 0.1 ? 2 : 3, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString();
    }
}
