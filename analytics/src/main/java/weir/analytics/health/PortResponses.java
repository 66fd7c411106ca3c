package weir.analytics.health;

import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.LinkMapping;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;
import weir.fabric.topology.Topology;

/** When each port last answered, and when its counters were cleared, which a fall of its data counter gives away. */
final class PortResponses {
    private static final long NEVER = 0;
    private static final Register WIDE = Counter.XMIT_DATA.extended();
    private static final Register NARROW = Counter.XMIT_DATA.basic();

    private final long keepNanos;
    private long[] answeredAt = new long[0];
    private long[] answeredInSweep = new long[0];
    private long[] sent = new long[0];
    private boolean[] isWide = new boolean[0];
    private @Nullable CounterRises[] clearings = new CounterRises[0];
    private long sweeps;

    PortResponses(Duration keep) {
        keepNanos = keep.toNanos();
    }

    void remap(LinkMapping mapping) {
        answeredAt = mapping.carry(answeredAt, new long[mapping.size()]);
        answeredInSweep = mapping.carry(answeredInSweep, new long[mapping.size()]);
        sent = mapping.carry(sent, new long[mapping.size()]);
        isWide = mapping.carry(isWide, new boolean[mapping.size()]);
        clearings = mapping.carry(clearings, new CounterRises[mapping.size()]);
    }

    void read(SweepContext scene, Readings readings, int[] links) {
        sweeps += links.length > 0 ? 1 : 0;
        for (int row = 0; row < links.length; row++) {
            int link = links[row];
            if (link == Topology.ABSENT) {
                continue;
            }
            isWide[link] |= readings.has(row, WIDE);
            Register register = isWide[link] ? WIDE : NARROW;
            if (readings.has(row, register)) {
                long value = readings.value(row, register);
                if (Long.compareUnsigned(value, sent[link]) < 0) {
                    noteClearing(scene, link);
                }
                sent[link] = value;
            }
            answeredAt[link] = scene.clock();
            answeredInSweep[link] = sweeps;
        }
    }

    private void noteClearing(SweepContext scene, int link) {
        CounterRises tally = Objects.requireNonNullElseGet(clearings[link], CounterRises::new);
        tally.forgetUpTo(scene.clock() - keepNanos);
        tally.add(new CounterRises.Rise(answeredAt[link], scene.clock(), scene.wallNanos(), 1), keepNanos);
        clearings[link] = tally;
    }

    boolean everAnswered(int link) {
        return answeredAt[link] != NEVER;
    }

    long answeredAt(int link) {
        return answeredAt[link];
    }

    /** How many sweeps have read other ports since this one last answered. */
    long missedSweeps(int link) {
        return sweeps - answeredInSweep[link];
    }

    /** How often the port's counters were cleared within the margin of this stretch of time. */
    long clearingsNear(int link, long start, long end, long margin) {
        CounterRises tally = clearings[link];
        return tally == null
                ? 0
                : tally.rises().stream()
                        .filter(clearing -> clearing.isNear(start, end, margin))
                        .mapToLong(CounterRises.Rise::count)
                        .sum();
    }
}
