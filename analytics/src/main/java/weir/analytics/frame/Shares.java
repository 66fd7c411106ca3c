package weir.analytics.frame;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.fabric.counters.WaitUnit;
import weir.fabric.topology.Topology;

/**
 * One figure for each link of a topology, as a share of the link's data rate or of its packets, or the reason why it is
 * unknown.
 */
public final class Shares {
    private static final Gap[] GAPS = Gap.values();

    /** No link of any topology has the counter. It takes no memory. */
    public static final Shares NONE = new Shares(0);

    // Not limited to 1: a counter read a moment late runs high, and the next interval makes up for it.
    private final float[] shares;
    private final float[] seconds;
    private final byte[] gaps;
    /** NaN, except where the counter's unit is an estimate. Null until there is such a link. */
    private float @Nullable [] bounded;
    /** What each share is a share of. Null for shares of time. */
    private float @Nullable [] packets;

    /** Every link starts as missed. */
    Shares(int links) {
        shares = new float[links];
        seconds = new float[links];
        gaps = new byte[links];
        Arrays.fill(shares, Float.NaN);
        Arrays.fill(gaps, (byte) Gap.MISSED.ordinal());
    }

    /** Figures that come from a model or a summary, not from counters. NaN is a missed link. */
    public static Shares of(double[] shares, double seconds) {
        Shares all = new Shares(shares.length);
        for (int link = 0; link < shares.length; link++) {
            if (!Double.isNaN(shares[link])) {
                all.set(link, shares[link], seconds);
            }
        }
        return all;
    }

    public boolean isKnown(int link) {
        return !isNone() && !Float.isNaN(shares[link]);
    }

    @SuppressWarnings("ReferenceEquality")
    boolean isNone() {
        return this == NONE;
    }

    public boolean anyKnown() {
        return IntStream.range(0, shares.length).anyMatch(this::isKnown);
    }

    /** From 0 to 1, or NaN if unknown. */
    public double get(int link) {
        return Math.min(1, unclamped(link));
    }

    /** Whether the figure rests on a unit that neither the port nor the operator gave. */
    public boolean isEstimated(int link) {
        return bounded != null && !Float.isNaN(bounded[link]);
    }

    public boolean anyEstimated() {
        return IntStream.range(0, shares.length).anyMatch(this::isEstimated);
    }

    /** For sums in which an unknown link is best left out. */
    public double orZero(int link) {
        return isKnown(link) ? get(link) : 0;
    }

    /** The time that the figure covers. After missed sweeps it reaches back to the last reading. */
    public double seconds(int link) {
        return isNone() ? 0 : seconds[link];
    }

    /** What the figure counts for in a mean: the packets that it is a share of, or else its time. */
    public double weight(int link) {
        return packets == null ? seconds(link) : packets[link];
    }

    public Optional<Gap> gap(int link) {
        return isKnown(link) ? Optional.empty() : Optional.of(isNone() ? Gap.UNSUPPORTED : GAPS[gaps[link]]);
    }

    /** These figures by the links of another version of their topology. */
    Shares on(Topology own, Topology other) {
        if (isNone() || own.equals(other)) {
            return this;
        }
        LinkMapping mapping = new LinkMapping(own, other);
        Shares moved = new Shares(mapping.size());
        mapping.carry(shares, moved.shares);
        mapping.carry(seconds, moved.seconds);
        mapping.carry(gaps, moved.gaps);
        if (bounded != null) {
            mapping.carry(bounded, moved.bounded());
        }
        if (packets != null) {
            mapping.carry(packets, moved.packets());
        }
        return moved;
    }

    /** For means over time: a figure that runs above 1 is made up for by the next. */
    public double unclamped(int link) {
        return bounded == null || Float.isNaN(bounded[link]) ? asCounted(link) : bounded[link];
    }

    /** The counter's rise in its unit, before an estimate is bounded. Sums keep this, so that a unit given later mends them. */
    public double asCounted(int link) {
        return isNone() ? Double.NaN : shares[link];
    }

    /** Marks a stall that has been set as an estimate, and bounds it by the link's utilization. */
    void estimate(int link, Shares utilization) {
        if (isKnown(link)) {
            bounded()[link] = (float) WaitUnit.bounded(shares[link], utilization.get(link));
        }
    }

    private float[] bounded() {
        if (bounded == null) {
            bounded = new float[shares.length];
            Arrays.fill(bounded, Float.NaN);
        }
        return bounded;
    }

    void set(int link, double share, double overSeconds) {
        shares[link] = (float) share;
        seconds[link] = (float) overSeconds;
    }

    void setOfPackets(int link, double share, double ofPackets, double overSeconds, boolean estimated) {
        set(link, share, overSeconds);
        packets()[link] = (float) ofPackets;
        if (estimated || bounded != null) {
            bounded()[link] = estimated ? shares[link] : Float.NaN;
        }
    }

    /** Takes a share of packets, or its gap, from a link of other figures. */
    void copy(int link, Shares from, int fromLink) {
        if (from.isKnown(fromLink)) {
            setOfPackets(
                    link,
                    from.asCounted(fromLink),
                    from.weight(fromLink),
                    from.seconds(fromLink),
                    from.isEstimated(fromLink));
        } else {
            setGap(link, from.gap(fromLink).orElseThrow());
        }
    }

    private float[] packets() {
        if (packets == null) {
            packets = new float[shares.length];
        }
        return packets;
    }

    void setGap(int link, Gap gap) {
        shares[link] = Float.NaN;
        seconds[link] = 0;
        if (bounded != null) {
            bounded[link] = Float.NaN;
        }
        gaps[link] = (byte) gap.ordinal();
    }
}
