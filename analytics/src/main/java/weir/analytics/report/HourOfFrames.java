package weir.analytics.report;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Framer;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.sweep.Sweep;

/**
 * The hour before a report, which tells what each job used to send. It rests on the first sweep of every five minutes
 * on the clock, so the store need give only those.
 */
public final class HourOfFrames {
    public static final long STEP_NANOS = Duration.ofMinutes(5).toNanos();
    private static final long HOUR_NANOS = Duration.ofHours(1).toNanos();

    /** The hour's, and one for each sweep of a live report after it. */
    private static final int KEPT = (int) (HOUR_NANOS / STEP_NANOS) + LiveAnalysis.MAX_WINDOW_FRAMES + 1;

    private final Framer framer;
    private final Deque<Frame> frames = new ArrayDeque<>();
    private long step = Long.MIN_VALUE;

    HourOfFrames(FabricSettings settings) {
        framer = settings.framer();
    }

    /** The time from which sweeps count for a report that starts then. */
    public static long startFor(long reportStartNanos) {
        return Math.floorDiv(reportStartNanos - HOUR_NANOS, STEP_NANOS) * STEP_NANOS;
    }

    void accept(Sweep sweep) {
        long before = step;
        step = Math.floorDiv(sweep.slot().startNanos(), STEP_NANOS);
        if (step != before) {
            framer.next(sweep.with(sweep.state().with(ForwardingTables.NONE))).ifPresent(frames::add);
        }
        if (frames.size() > KEPT) {
            frames.remove();
        }
    }

    /** Forgets what is older than that hour. */
    List<Frame> before(long reportStartNanos) {
        frames.removeIf(frame -> frame.startNanos() < startFor(reportStartNanos));
        return frames.stream()
                .filter(frame -> frame.endNanos() <= reportStartNanos)
                .toList();
    }
}
