package weir.monitor.live;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Framer;
import weir.analytics.health.FaultSpan;
import weir.analytics.report.FabricSettings;
import weir.analytics.report.Report;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.ingest.Daemons;
import weir.ingest.LiveFeed;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.TimeRange;
import weir.monitor.history.FaultHistory;
import weir.monitor.history.History;
import weir.monitor.history.Totals;
import weir.monitor.limits.HeapWatch;
import weir.monitor.settings.FileSettings;
import weir.monitor.settings.SettingsRegistry;

/** The latest status of every fabric, kept current from Kafka. Any thread may read it. */
public final class LiveFabrics {
    private static final Logger LOG = LoggerFactory.getLogger(LiveFabrics.class);

    private final FabricWatch.Sources sources;
    private final UnaryOperator<FabricStatus> review;
    private final UnaryOperator<Executor> pace;
    private final Map<FabricId, FabricWatch> watches = new ConcurrentHashMap<>();
    private final Map<FabricId, FabricStatus> statuses = new ConcurrentSkipListMap<>();
    private final List<Consumer<FabricStatus>> subscribers = new CopyOnWriteArrayList<>();

    private final ExecutorService analyser = daemon("weir-analysis");
    /** A thread for each recording that plays, so that none holds up a monitored fabric or another recording. */
    private final ExecutorService recordings = Executors.newCachedThreadPool(Daemons.named("weir-replay-analysis"));

    private final ExecutorService estimates = daemon("weir-demand");

    /** @param review sees each status first, and may add findings */
    public LiveFabrics(
            SettingsRegistry settings,
            History history,
            FaultHistory faults,
            Totals totals,
            UnaryOperator<FabricStatus> review) {
        this(new FabricWatch.Sources(settings, history, faults, totals), review, RestingExecutor::new);
    }

    /** @param pace gives each fabric its share of the thread that estimates demand */
    LiveFabrics(FabricWatch.Sources sources, UnaryOperator<FabricStatus> review, UnaryOperator<Executor> pace) {
        this.sources = sources;
        this.review = review;
        this.pace = pace;
    }

    /** By id. */
    public List<FabricStatus> all() {
        return List.copyOf(statuses.values());
    }

    /** The longest that a sweep of any monitored fabric has been waiting for its analysis. */
    public Duration analysisLag() {
        return watches.values().stream()
                .map(FabricWatch::lag)
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO);
    }

    public Optional<FabricStatus> find(FabricId id) {
        return Optional.ofNullable(statuses.get(id));
    }

    /** Notes that a recording has ended, and takes over the faults that it brought with it. */
    public void end(FabricId id, long firstNanos, FileSettings told) {
        find(id).filter(FabricStatus::isRecording).ifPresent(last -> {
            TimeRange whole = new TimeRange(firstNanos, last.slot().startNanos());
            List<FaultSpan> faults = told.over(last.report().settings()).faults();
            if (faults != null) {
                sources.faults().replace(id, last.report().settings(), whole, faults);
            }
            watches.remove(id);
            FabricStatus ended = last.ended(whole);
            statuses.put(id, ended);
            subscribers.forEach(subscriber -> subscriber.accept(ended));
        });
    }

    /** Changes a fabric's own settings, and returns once its status follows them. */
    public void change(FabricId id, UnaryOperator<FabricSettings> change) {
        sources.settings().change(id, change);
        FabricWatch watch = watches.get(id);
        if (watch != null) {
            watch.refresh();
        } else {
            restore(id);
        }
    }

    /**
     * For a fabric of which no message is under way.
     *
     * @param deletion removes what is stored of it. Nothing is stored after that
     */
    public void forget(FabricId id, Runnable deletion) {
        sources.faults().forget(id);
        sources.faults().cables().forget(id);
        sources.faults().signals().forget(id);
        sources.totals().forget(id);
        deletion.run();
        watches.remove(id);
        statuses.remove(id);
        sources.settings().forget(id);
    }

    public FabricStatus require(FabricId id) {
        FabricStatus status = statuses.get(id);
        if (status == null) {
            throw RefusedException.notFound("There is no fabric '" + id + "'. Known: " + statuses.keySet() + ".");
        }
        return status;
    }

    /**
     * Tells the subscriber of each new status, on a thread that analyses sweeps, so it must not block.
     *
     * @return ends the subscription
     */
    public Runnable subscribe(Consumer<FabricStatus> subscriber) {
        subscribers.add(subscriber);
        return () -> subscribers.remove(subscriber);
    }

    /** Takes up a stored fabric where it stopped. A recording is only listed: it is diagnosed when somebody asks. */
    public void restore(FabricId id) {
        History history = sources.history();
        // Sweeps that a wrong clock dated in the future are passed over, not deleted: the clock may be wrong now.
        long credible = Nanos.now() + Slot.MAX_AHEAD_NANOS;
        List<Message.SweepEnd> present = history.lastEnds(id, credible);
        long newest = present.isEmpty() || FabricStatus.isRecording(present) ? Long.MAX_VALUE : credible;
        List<Message.SweepEnd> ends = history.lastEnds(id, newest);
        Provenance provenance = FabricStatus.provenanceOf(ends);
        List<Sweep> sweeps = new ArrayList<>();
        history.replay(id, history.latest(id, newest, 2), provenance, sweeps::add);
        if (ends.isEmpty() || sweeps.isEmpty()) {
            return;
        }
        Sweep last = sweeps.get(sweeps.size() - 1);
        if (!FabricStatus.isRecording(ends)) {
            watch(id).accept(last, ends);
            return;
        }
        FabricSettings settings = sources.settings().hear(id, ends, last.state());
        Framer framer = settings.framer();
        Frame frame = null;
        for (Sweep sweep : sweeps) {
            frame = framer.next(sweep).orElse(null);
        }
        Report none = Report.withoutDiagnosis(settings, provenance, frame == null ? Frame.unknown(last) : frame);
        TimeRange whole = find(id).map(FabricStatus::whole).orElse(null);
        statuses.put(id, FabricStatus.of(last, ends, frame, none).ended(whole));
    }

    /** At the start. A fabric that is too large for the heap, or damaged, must not keep the others from being watched. */
    public void restoreIfAble(FabricId id) {
        try {
            if (HeapWatch.spareBytes() < Runtime.getRuntime().maxMemory() / 10
                    && FabricStatus.isRecording(sources.history().lastEnds(id, Long.MAX_VALUE))) {
                throw new IllegalStateException("The fabrics before it fill the heap.");
            }
            restore(id);
        } catch (IllegalStateException e) {
            LOG.error("Fabric {} is not opened: {}", id, e.getMessage());
        }
    }

    public LiveFeed.Listener listener() {
        return new LiveFeed.Listener() {
            @Override
            public void onMessage(Message message) {
                watch(message.fabric()).accept(message);
            }

            @Override
            public void onIdle() {
                watches.values().forEach(FabricWatch::closeOverdueSlots);
            }
        };
    }

    /** Finishes the sweeps that wait. Call it once the listener is out of use. */
    public void stop() {
        analyser.shutdown();
        recordings.shutdown();
        watches.values().forEach(FabricWatch::catchUp);
        estimates.shutdownNow();
    }

    private static ExecutorService daemon(String name) {
        return Executors.newSingleThreadExecutor(Daemons.named(name));
    }

    private FabricWatch watch(FabricId id) {
        return watches.computeIfAbsent(
                id,
                fabric -> new FabricWatch(
                        fabric, sources, analyser, recordings, () -> pace.apply(estimates), this::publish));
    }

    private void publish(FabricStatus diagnosed) {
        if (!watches.containsKey(diagnosed.id())) {
            return; // It was deleted during the analysis.
        }
        FabricStatus status = review.apply(diagnosed);
        statuses.put(status.id(), status);
        subscribers.forEach(subscriber -> subscriber.accept(status));
    }
}
