package weir.analytics.frame;

import org.jspecify.annotations.Nullable;
import weir.fabric.Nanos;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;

/** The last reading of one traffic counter on every link, from which the next reading gives a share of the link rate. */
final class CounterTrack {
    /** Timing jitter can show a full link at somewhat over its rate, but not at twice it. */
    private static final double MAX_PLAUSIBLE_SHARE = 2;

    /** Far more packets or words a second than any link carries. */
    private static final double MAX_PLAUSIBLE_EVENTS = 1e12;

    private final Register basic;
    private final Register extended;
    private final double maxShare;
    private long[] values = new long[0];
    private @Nullable ReadTime[] times = new ReadTime[0];
    private boolean[] isExtended = new boolean[0];

    CounterTrack(Counter counter) {
        basic = counter.basic();
        extended = counter.extended();
        // An impact is a demand on a link, which its rate does not bound.
        maxShare = counter.kind() == Counter.Kind.IMPACT ? Double.POSITIVE_INFINITY : MAX_PLAUSIBLE_SHARE;
    }

    void remap(LinkMapping mapping) {
        values = mapping.carry(values, new long[mapping.size()]);
        times = mapping.carry(times, new ReadTime[mapping.size()]);
        isExtended = mapping.carry(isExtended, new boolean[mapping.size()]);
    }

    boolean wasEverRead(int link) {
        return times[link] != null;
    }

    boolean isIn(Readings readings, int row) {
        return readings.has(row, extended) || readings.has(row, basic);
    }

    /** For a counter of events: writes its rise a second in place of a share. */
    void advancePerSecond(int link, Readings readings, int row, Shares out) {
        double oneBytePerSecond = (double) Byte.SIZE / Nanos.PER_SECOND;
        advance(link, readings, row, 1, MAX_PLAUSIBLE_SHARE / MAX_PLAUSIBLE_EVENTS, oneBytePerSecond, out);
    }

    /** Takes the row as the link's latest reading, and writes the share since the one before into {@code out}. */
    void advance(int link, Readings readings, int row, double bytesPerCount, double gbps, Shares out) {
        advance(link, readings, row, bytesPerCount, bytesPerCount, gbps, out);
    }

    /** @param leastBytesPerCount what the unit may really be; only a rise that is too fast even then is implausible */
    void advance(
            int link,
            Readings readings,
            int row,
            double bytesPerCount,
            double leastBytesPerCount,
            double gbps,
            Shares out) {
        // A port that has the wide register is never judged by the narrow one, which fills within a second.
        boolean wide = isExtended[link] || readings.has(row, extended);
        Register register = wide ? extended : basic;
        if (!readings.has(row, register)) {
            out.setGap(link, wasEverRead(link) ? Gap.MISSED : Gap.UNSUPPORTED);
            return;
        }
        long value = readings.value(row, register);
        ReadTime time = readings.time(row);
        ReadTime before = wide == isExtended[link] ? times[link] : null;
        long nanos = before == null ? 0 : time.nanosSince(before);

        if (register.isStuck(value)) {
            out.setGap(link, Gap.STUCK);
        } else if (nanos == 0) {
            out.setGap(link, Gap.MISSED);
        } else if (Long.compareUnsigned(value, values[link]) < 0) {
            out.setGap(link, Gap.CLEARED);
        } else if (Double.isNaN(gbps)) {
            out.setGap(link, Gap.UNKNOWN_RATE);
        } else {
            // One Gb/s is one bit a nanosecond. A rise of 2^63 or more comes out negative.
            double share = (value - values[link]) * bytesPerCount * Byte.SIZE / (gbps * nanos);
            if (nanos < 0 || share < 0 || share * leastBytesPerCount / bytesPerCount > maxShare) {
                out.setGap(link, Gap.IMPLAUSIBLE);
            } else {
                out.set(link, share, Nanos.toSeconds(nanos));
            }
        }
        values[link] = value;
        times[link] = time;
        isExtended[link] = wide;
    }
}
