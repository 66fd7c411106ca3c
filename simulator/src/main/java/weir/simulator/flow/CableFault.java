package weir.simulator.flow;

/**
 * How a cable fails, as seen from the port that receives its errors. It moves counters, and leaves traffic as it is.
 *
 * @param symbolErrorsPerSecond counted at that port alone
 * @param flapsPerSecond how often the link goes down and comes back, which both ends count
 */
public record CableFault(double symbolErrorsPerSecond, double flapsPerSecond) {
    public static final CableFault NONE = new CableFault(0, 0);

    public CableFault {
        if (!(symbolErrorsPerSecond >= 0
                && flapsPerSecond >= 0
                && Double.isFinite(symbolErrorsPerSecond + flapsPerSecond))) {
            throw new IllegalArgumentException("a cable's error rates must be finite, and 0 or more");
        }
    }

    public static CableFault symbolErrors(double perSecond) {
        return new CableFault(perSecond, 0);
    }
}
