package weir.analytics.health;

import java.time.Duration;
import weir.fabric.jobs.HostRule;
import weir.fabric.plan.CablingPlan;

/**
 * The limits by which cables are judged.
 *
 * @param maxBitErrorRate errors per bit above which a cable is at fault
 * @param window over which errors and discards are counted
 * @param flapHold over which a link's downs are counted, and how long it must then stay up to be trusted again
 */
public record HealthSettings(
        double maxBitErrorRate, Duration window, Duration flapHold, CablingPlan plan, HostRule hostRule) {
    private static final Duration LONGEST = Duration.ofDays(366);

    /** The rate and window are those at which NVIDIA's UFM isolates a link. */
    public static final HealthSettings DEFAULT =
            new HealthSettings(1e-14, Duration.ofMinutes(12), Duration.ofHours(1), CablingPlan.NONE, HostRule.DEFAULT);

    public HealthSettings {
        if (!(maxBitErrorRate > 0 && maxBitErrorRate < 1)) {
            throw new IllegalArgumentException(
                    "a bit error rate lies between 0 and 1, such as 1e-14, but got " + maxBitErrorRate);
        }
        requireUsable("the error window", window);
        requireUsable("the flap hold time", flapHold);
    }

    private static void requireUsable(String what, Duration time) {
        if (time.isNegative() || time.isZero() || time.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException(what + " must be above zero and at most a year, but got " + time);
        }
    }

    public HealthSettings withMaxBitErrorRate(double other) {
        return new HealthSettings(other, window, flapHold, plan, hostRule);
    }

    public HealthSettings withWindow(Duration other) {
        return new HealthSettings(maxBitErrorRate, other, flapHold, plan, hostRule);
    }

    public HealthSettings withPlan(CablingPlan other) {
        return new HealthSettings(maxBitErrorRate, window, flapHold, other, hostRule);
    }
}
