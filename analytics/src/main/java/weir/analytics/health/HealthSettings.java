package weir.analytics.health;

import java.time.Duration;
import weir.fabric.jobs.HostRule;
import weir.fabric.plan.CablingPlan;

/**
 * The limits by which cables are judged.
 *
 * @param maxBitErrorRate errors per bit above which a cable is at fault
 * @param flapHold over which a link's downs are counted, and how long it must then stay up to be trusted again
 */
public record HealthSettings(double maxBitErrorRate, Duration flapHold, CablingPlan plan, HostRule hostRule) {
    /** The rate is that at which NVIDIA's UFM isolates a link. */
    public static final HealthSettings DEFAULT =
            new HealthSettings(1e-14, Duration.ofHours(1), CablingPlan.NONE, HostRule.DEFAULT);

    /** Errors and discards are counted over this time, as UFM does. */
    static final Duration WINDOW = Duration.ofMinutes(12);

    public HealthSettings {
        if (!(maxBitErrorRate > 0 && maxBitErrorRate < 1)) {
            throw new IllegalArgumentException(
                    "a bit error rate lies between 0 and 1, such as 1e-14, but got " + maxBitErrorRate);
        }
        if (flapHold.isNegative() || flapHold.isZero() || flapHold.compareTo(Duration.ofDays(366)) > 0) {
            throw new IllegalArgumentException(
                    "the flap hold time must be above zero and at most a year, but got " + flapHold);
        }
    }
}
