package weir.analytics.verdicts;

/**
 * How much the network slows a job. NaN is unknown.
 *
 * @param factor the time that its communication takes, over that time on a free fabric; 1 or more
 * @param communicatingShare the part of its time in which one of its transfers was under way
 * @param adapters how many of its adapters sent; each is taken to serve one GPU
 * @param seconds for how long it was seen
 */
public record Stretch(double factor, double communicatingShare, int adapters, double seconds) {
    public static final Stretch UNKNOWN = new Stretch(Double.NaN, Double.NaN, 0, 0);

    /** Below this, a job is not slowed to speak of: packets of free flows meet too. */
    public static final double SLOWED = 1.15;

    public boolean isKnown() {
        return !Double.isNaN(factor);
    }

    public boolean isSlowed() {
        return factor >= SLOWED;
    }

    /** The part of its time that a free fabric would have saved of its communication. */
    public double lostShare() {
        return communicatingShare * (1 - 1 / factor);
    }

    /** The cost if its GPUs wait for every transfer. What they compute meanwhile is not lost, and counters do not show that. */
    public double mostGpuHoursLost() {
        return lostShare() * adapters * seconds / 3600;
    }
}
