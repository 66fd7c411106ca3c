package weir.ingest.mad;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.sweep.Slot;
import weir.ingest.agents.CongestionCounters;
import weir.ingest.agents.LinkWatch;
import weir.ingest.agents.Ticks;

/** What the visits of one sweep bring in. */
final class SweepReplies {
    private static final long SAME_TIME_NANOS = 1_000_000;

    final Slot slot;
    final Duration errorsEvery;
    final LinkWatch links;
    final Ticks ticks;
    final CongestionCounters congestion;
    final Readings.Builder readings;
    final List<String> problems = new ArrayList<>();
    /** Attempts that got no reply from an agent that is otherwise there. */
    int lost;
    /** Whether the cables or LIDs seem to have changed. */
    boolean changed;

    private final Supplier<ReadTime> clock;
    private ReadTime time;
    private long timeNanos = System.nanoTime();

    SweepReplies(
            Slot slot,
            Duration errorsEvery,
            LinkWatch links,
            Ticks ticks,
            CongestionCounters congestion,
            int ports,
            Supplier<ReadTime> clock) {
        this.slot = slot;
        this.errorsEvery = errorsEvery;
        this.links = links;
        this.ticks = ticks;
        this.congestion = congestion;
        this.clock = clock;
        readings = new Readings.Builder(ports);
        time = clock.get();
    }

    /** The time, to a millisecond, so that ports read together share one. */
    ReadTime now() {
        long nanos = System.nanoTime();
        if (nanos - timeNanos >= SAME_TIME_NANOS) {
            time = clock.get();
            timeNanos = nanos;
        }
        return time;
    }
}
