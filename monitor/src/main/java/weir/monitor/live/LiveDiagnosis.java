package weir.monitor.live;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.analytics.demand.DemandEstimate;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Period;
import weir.analytics.frame.Window;
import weir.analytics.report.Diagnosis;
import weir.analytics.report.Diagnostician;
import weir.fabric.jobs.HostRule;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.topology.Topology;

/**
 * Diagnoses one fabric after every sweep, over its last few frames. Demand needs more frames and more time, so it is
 * estimated in the background, and each diagnosis takes the latest estimate. One thread feeds it.
 */
final class LiveDiagnosis {
    private static final Logger LOG = LoggerFactory.getLogger(LiveDiagnosis.class);

    private static final int FRAMES_KEPT = 60;
    /** Of all superseded tables together: 100 MB, or one version of a fabric with 100,000 ports. */
    private static final long OLD_TABLE_ENTRIES_KEPT = 50_000_000;

    private static final int MIN_WINDOW_FRAMES = 6;
    private static final int MAX_WINDOW_FRAMES = 15;
    private static final Duration WINDOW = Duration.ofSeconds(30);
    private static final Duration EARLIER_STEP = Duration.ofMinutes(5);
    private static final int EARLIER_KEPT = 12;
    private static final Duration MIN_ESTIMATE_PAUSE = Duration.ofSeconds(4);

    /** After an estimate, rest this many times as long as it took. */
    private static final int ESTIMATE_REST = 5;

    private final Diagnostician everySweep;
    private final Diagnostician inBackground;
    private final Executor background;
    private final Deque<Frame> frames = new ArrayDeque<>();
    private final Deque<Frame> earlier = new ArrayDeque<>();
    private Period gathering = new Period();
    private double gatheredSeconds;
    private final AtomicBoolean estimating = new AtomicBoolean();
    private volatile long restUntilNanos = System.nanoTime();
    private volatile DemandEstimate demand = DemandEstimate.none(Topology.EMPTY);

    LiveDiagnosis(HostRule hostRule, Executor background) {
        everySweep = new Diagnostician(hostRule);
        inBackground = new Diagnostician(hostRule);
        this.background = background;
    }

    Diagnosis next(Frame frame, RoutingMode mode) {
        remember(frame);
        List<Frame> recent = List.copyOf(frames);
        if (System.nanoTime() - restUntilNanos >= 0 && estimating.compareAndSet(false, true)) {
            background.execute(() -> estimate(recent, mode));
        }
        return everySweep.diagnose(new Window(window(recent)), mode, demand, List.copyOf(earlier));
    }

    /** The frames that the demand is estimated from, oldest first. */
    List<Frame> frames() {
        return List.copyOf(frames);
    }

    /** Takes a frame for later diagnoses, without making one. */
    void remember(Frame frame) {
        boolean rerouted = !frames.isEmpty()
                && !frames.getLast().state().tables().equals(frame.state().tables());
        frames.add(frame);
        if (rerouted) {
            shedOldTables(frames, OLD_TABLE_ENTRIES_KEPT);
        }
        if (frames.size() > FRAMES_KEPT) {
            frames.remove();
        }
        gathering.add(withoutTables(frame));
        gatheredSeconds += frame.seconds();
        if (gatheredSeconds >= EARLIER_STEP.toSeconds()) {
            earlier.add(gathering.mean().orElseThrow());
            gathering = new Period();
            gatheredSeconds = 0;
        }
        if (earlier.size() > EARLIER_KEPT) {
            earlier.remove();
        }
    }

    /** Drops the oldest frames until the superseded tables that the others hold have at most so many entries. */
    static void shedOldTables(Deque<Frame> frames, long mostEntries) {
        ForwardingTables later = frames.getLast().state().tables();
        long entries = 0;
        for (Iterator<Frame> older = frames.descendingIterator(); older.hasNext(); ) {
            ForwardingTables tables = older.next().state().tables();
            if (!tables.equals(later)) {
                entries += tables.entryCount();
                later = tables;
            }
            if (entries > mostEntries) {
                older.remove();
            }
        }
    }

    /** The earlier means last for an hour, and tell only what jobs sent. */
    private static Frame withoutTables(Frame frame) {
        return new Frame(
                frame.state().with(ForwardingTables.NONE),
                frame.startNanos(),
                frame.endNanos(),
                frame.utilization(),
                frame.stall(),
                frame.impacts());
    }

    /** The last frames, but none from under other tables, whose congestion may be gone. */
    private static List<Frame> window(List<Frame> recent) {
        Frame last = recent.get(recent.size() - 1);
        int start = recent.size() - 1;
        while (start > 0
                && recent.size() - start < MAX_WINDOW_FRAMES
                && recent.get(start - 1).state().tables().equals(last.state().tables())
                && (recent.size() - start < MIN_WINDOW_FRAMES
                        || last.endNanos() - recent.get(start).startNanos() < WINDOW.toNanos())) {
            start--;
        }
        return recent.subList(start, recent.size());
    }

    private void estimate(List<Frame> recent, RoutingMode mode) {
        long began = System.nanoTime();
        try {
            demand = inBackground.estimate(recent, mode);
        } catch (RuntimeException e) {
            LOG.error("Could not estimate the demand", e);
        } finally {
            long now = System.nanoTime();
            restUntilNanos = now + Math.max(MIN_ESTIMATE_PAUSE.toNanos(), ESTIMATE_REST * (now - began));
            estimating.set(false);
        }
    }
}
