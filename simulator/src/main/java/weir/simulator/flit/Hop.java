package weir.simulator.flit;

/** A routing's answer, packed in a long: the channel, the run of its lanes that the packet may use, and its new state. */
public final class Hop {
    public static final int MAX_LANES = 32;

    private static final int LANE_BITS = 5;

    private Hop() {}

    public static long of(int channel, int firstLane, int laneCount, int state) {
        long way = (long) channel << (2 * LANE_BITS) | (long) firstLane << LANE_BITS | (laneCount - 1L);
        return way << Integer.SIZE | Integer.toUnsignedLong(state);
    }

    /** A hop over one of {@code classes} near-equal runs into which the channel's lanes are cut. */
    public static long inClass(int channel, int laneClass, int classes, int lanes, int state) {
        int first = laneClass * lanes / classes;
        return of(channel, first, (laneClass + 1) * lanes / classes - first, state);
    }

    public static int channel(long hop) {
        return (int) (hop >>> (Integer.SIZE + 2 * LANE_BITS));
    }

    public static int firstLane(long hop) {
        return (int) (hop >>> (Integer.SIZE + LANE_BITS)) & (MAX_LANES - 1);
    }

    public static int laneCount(long hop) {
        return ((int) (hop >>> Integer.SIZE) & (MAX_LANES - 1)) + 1;
    }

    public static int state(long hop) {
        return (int) hop;
    }
}
