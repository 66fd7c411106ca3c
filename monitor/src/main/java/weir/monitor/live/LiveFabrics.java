package weir.monitor.live;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import weir.fabric.FabricId;
import weir.fabric.sweep.Message;
import weir.ingest.Daemons;
import weir.ingest.LiveFeed;
import weir.monitor.FabricStatus;
import weir.monitor.Interpretation;
import weir.monitor.RefusedException;
import weir.monitor.history.StoredSweeps;
import weir.monitor.history.Totals;
import weir.store.Store;

/** The latest status of every fabric, kept current from Kafka. Any thread may read it. */
public final class LiveFabrics {
    private final Store store;
    private final Interpretation interpretation;
    private final Totals totals;
    private final UnaryOperator<FabricStatus> review;
    private final Map<FabricId, FabricWatch> watches = new ConcurrentHashMap<>();
    private final Map<FabricId, FabricStatus> statuses = new ConcurrentSkipListMap<>();
    private final List<Consumer<FabricStatus>> subscribers = new CopyOnWriteArrayList<>();

    private final ExecutorService analyser = daemon("weir-analysis");
    private final ExecutorService estimates = daemon("weir-demand");

    /** @param review sees each status first, and may add findings */
    public LiveFabrics(Store store, Interpretation interpretation, Totals totals, UnaryOperator<FabricStatus> review) {
        this.review = review;
        this.totals = totals;
        this.store = store;
        this.interpretation = interpretation;
    }

    /** By id. */
    public List<FabricStatus> all() {
        return List.copyOf(statuses.values());
    }

    /** The longest that a sweep of any fabric has been waiting for its analysis. */
    public Duration analysisLag() {
        return watches.values().stream()
                .map(FabricWatch::lag)
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO);
    }

    public Optional<FabricStatus> find(FabricId id) {
        return Optional.ofNullable(statuses.get(id));
    }

    /** Publishes a better status in place of the one that it was made from, unless that is no longer the latest. */
    public void replace(FabricStatus old, FabricStatus better) {
        if (statuses.replace(old.id(), old, better)) {
            subscribers.forEach(subscriber -> subscriber.accept(better));
        }
    }

    /** For a fabric of which no message is under way. */
    public void forget(FabricId id) {
        watches.remove(id);
        statuses.remove(id);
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

    /** Takes up each stored fabric where it stopped. Call it before the listener is in use. */
    public void restore(StoredSweeps stored) {
        for (FabricId id : store.fabrics()) {
            stored.replay(id, store.latestSweepEnds(id, Long.MAX_VALUE, 2), watch(id)::accept);
            watch(id).catchUp();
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
                        fabric,
                        store,
                        interpretation,
                        analyser,
                        estimates,
                        total -> totals.accept(fabric, total),
                        this::publish));
    }

    private void publish(FabricStatus diagnosed) {
        FabricStatus status = review.apply(diagnosed);
        statuses.put(status.id(), status);
        subscribers.forEach(subscriber -> subscriber.accept(status));
    }
}
