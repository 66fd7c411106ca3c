package weir.analytics.accounts;

import weir.analytics.verdicts.Stretch;
import weir.analytics.verdicts.Verdict;

/**
 * What the verdicts on some of a job's time add up to. Times are in seconds.
 *
 * @param watched for which it had a verdict other than "too little data"
 * @param communicating for which one of its transfers was under way
 * @param free that those transfers would have taken on a free fabric
 * @param slowed the part of {@code watched} in which it counted as slowed
 * @param heldByFabric the delay in that part for which a link between switches was blamed
 * @param heldByHost the same for a host
 * @param lagging the part of {@code watched} in which it was not slowed, but one of its adapters stood out
 * @param worstStretch of any one verdict, or 0 without any
 */
public record Tally(
        double watched,
        double communicating,
        double free,
        double slowed,
        double heldByFabric,
        double heldByHost,
        double lagging,
        double worstStretch,
        Loss loss) {
    public static final Tally NONE = new Tally(0, 0, 0, 0, 0, 0, 0, 0, Loss.NONE);

    /** @param ran the time in which the job ran, of which the verdict leaves out the sweeps of its start and end
     * @param watched the part of that in which its adapters were read
     */
    static Tally of(Verdict verdict, double ran, double watched) {
        Stretch stretch = verdict.stretch();
        if (!stretch.isKnown()) {
            return NONE;
        }
        double seconds = Math.min(ran, stretch.seconds());
        double communicating = seconds * stretch.communicatingShare();
        double delay = stretch.isSlowed() ? seconds * stretch.lostShare() : 0;
        boolean host = verdict.cause() == Verdict.Cause.HOST;
        return new Tally(
                watched,
                communicating,
                communicating / stretch.factor(),
                stretch.isSlowed() ? watched : 0,
                host ? 0 : delay,
                host ? delay : 0,
                host && !stretch.isSlowed() ? watched : 0,
                stretch.factor(),
                new Loss(stretch.leastGpuHoursLost(), stretch.mostGpuHoursLost()).times(seconds / stretch.seconds()));
    }

    public Tally plus(Tally other) {
        return new Tally(
                watched + other.watched,
                communicating + other.communicating,
                free + other.free,
                slowed + other.slowed,
                heldByFabric + other.heldByFabric,
                heldByHost + other.heldByHost,
                lagging + other.lagging,
                Math.max(worstStretch, other.worstStretch),
                loss.plus(other.loss));
    }

    public boolean isKnown() {
        return watched > 0;
    }

    /** NaN if it was not watched. */
    public double stretch() {
        return !isKnown() ? Double.NaN : free > 0 ? communicating / free : 1;
    }

    /** By the rules of one verdict on all of that time. */
    public Verdict.Cause verdict() {
        if (!isKnown()) {
            return Verdict.Cause.TOO_LITTLE_DATA;
        }
        if (stretch() >= Stretch.SLOWED) {
            return heldByHost > heldByFabric ? Verdict.Cause.HOST : Verdict.Cause.FABRIC;
        }
        return 2 * lagging > watched ? Verdict.Cause.HOST : Verdict.Cause.NO_SIGN;
    }
}
