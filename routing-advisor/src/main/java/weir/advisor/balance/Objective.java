package weir.advisor.balance;

/** What rebalancing minimises, as a cost for each trunk. */
public enum Objective {
    /** Overload. The cost is 0 while the traffic fits, and prefers several small overloads to one large one. */
    FIT {
        @Override
        double cost(double load, double squares) {
            double over = load - FULL;
            return over <= 0 ? 0 : over * (1 + 4 * over * (1 + over * over));
        }
    },

    /**
     * The expected number of flows that meet. Where the counters leave open which of several flows exists, each is
     * estimated as a fraction, and fractions that add up to less than a link may still collide. Parting them also
     * lets the next period's counters tell them apart.
     */
    PART {
        @Override
        double cost(double load, double squares) {
            return Math.max(0, (load * load - squares) / 2 - UNLIKELY);
        }
    };

    private static final double UNLIKELY = 0.005;

    /** Rates in files are rounded, so a link that is exactly full may add up to a little more. */
    private static final double FULL = 1.0002;

    /**
     * @param load what the link is offered, over its rate
     * @param squares the sum of the squares of each destination's part of that
     */
    abstract double cost(double load, double squares);
}
