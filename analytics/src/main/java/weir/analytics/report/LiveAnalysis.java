package weir.analytics.report;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import weir.analytics.demand.DemandEstimate;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Framer;
import weir.analytics.frame.Window;
import weir.analytics.health.Fault;
import weir.fabric.Provenance;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;

/**
 * Reports on a moment: the last frame's loads, and a diagnosis of the last few frames. Stored sweeps give a past moment
 * the report that it had live. Demand needs more frames and more time, so each report takes the latest estimate. One
 * thread feeds it.
 */
public final class LiveAnalysis {
    /** The frames that the demand is estimated from. */
    public static final int FRAMES_KEPT = 60;

    public static final int MAX_WINDOW_FRAMES = 15;
    private static final int MIN_WINDOW_FRAMES = 6;
    private static final Duration WINDOW = Duration.ofSeconds(30);

    /** Of all superseded tables together: 100 MB, or one version of a fabric with 100,000 ports. */
    private static final long OLD_TABLE_ENTRIES_KEPT = 50_000_000;

    private final Provenance provenance;
    private final Framer framer;
    private final HourOfFrames hour;
    private final Diagnostician everySweep;
    private final Diagnostician estimator;
    private final Executor estimates;
    private final Deque<Frame> frames = new ArrayDeque<>();
    private boolean hasOnlyASweep;
    private volatile DemandEstimate demand = DemandEstimate.none(Topology.EMPTY);

    /** @param estimates runs one estimate at a time, and may skip some */
    public LiveAnalysis(FabricSettings settings, Provenance provenance, Executor estimates) {
        this.provenance = provenance;
        this.estimates = estimates;
        framer = settings.framer();
        hour = new HourOfFrames(settings);
        everySweep = new Diagnostician(settings.hostRule());
        estimator = new Diagnostician(settings.hostRule());
    }

    /** Gives the frame that the sweep ends. The first has none. */
    public Optional<Frame> accept(Sweep sweep) {
        hour.accept(sweep);
        Optional<Frame> frame = framer.next(sweep);
        boolean rerouted = !frames.isEmpty()
                && !frames.getLast().state().tables().equals(sweep.state().tables());
        if (frames.size() == FRAMES_KEPT || hasOnlyASweep) {
            frames.remove();
        }
        hasOnlyASweep = frame.isEmpty();
        frames.add(frame.orElseGet(() -> Frame.unknown(sweep)));
        if (rerouted) {
            shedOldTables(frames, OLD_TABLE_ENTRIES_KEPT);
        }
        return frame;
    }

    /** @param settings those that it began with, but for the routing mode and TPR's bounds, which may change */
    public Report report(FabricSettings settings, List<Fault> faults) {
        List<Frame> recent = List.copyOf(frames);
        estimates.execute(() -> demand = estimator.estimate(recent, settings.mode()));
        Window window = new Window(window(recent));
        Diagnosis diagnosis = everySweep.diagnose(
                window, settings.mode(), demand, hour.before(window.mean().startNanos()), faults);
        return new Report(settings, provenance, recent, frames.getLast(), diagnosis, faults);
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
}
