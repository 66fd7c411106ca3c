package weir.monitor.replay;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.analytics.Wording;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.ingest.KafkaSettings;
import weir.ingest.KafkaSink;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.advice.Advisories;
import weir.monitor.history.PastReports;
import weir.monitor.incidents.Incidents;
import weir.monitor.live.LiveFabrics;
import weir.monitor.settings.FileSettings;
import weir.store.ReplayTable;
import weir.store.Store;
import weir.store.StoreException;
import weir.store.StoredReplay;
import weir.store.StoredReplay.ReplayState;

/** Plays recordings, each as a new fabric, and keeps their fates across restarts. Any thread may call it. */
public final class Replays implements AutoCloseable {
    public static final int AT_ONCE = 4;

    private static final Logger LOG = LoggerFactory.getLogger(Replays.class);
    private static final int ID_STEM_CHARS = 56;
    private static final Duration STOP_WAIT = Duration.ofSeconds(30);
    private static final String WEIR_STOPPED = "Weir stopped while it played.";

    private final KafkaSettings kafka;
    private final Store store;
    private final ReplayTable table;
    private final LiveFabrics live;
    private final PastReports past;
    private final Incidents incidents;
    private final Advisories advisories;
    private final Map<FabricId, Replay> replays = new ConcurrentSkipListMap<>();
    private final Map<FabricId, Run> runs = new ConcurrentHashMap<>();
    private final Cache<FabricId, TraceNotes> notes = Caffeine.newBuilder()
            .maximumWeight(Runtime.getRuntime().maxMemory() / 32)
            .weigher((FabricId id, TraceNotes kept) -> kept.bytes())
            .build();
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> new Thread(task, "weir-replay"));

    private record Run(Player player, CountDownLatch ended) {}

    /**
     * What to play a reel as.
     *
     * @param name the recording's, such as its file's
     * @param fabric the id of the new fabric, or null for a free one made from the name
     */
    public record Order(String name, @Nullable FabricId fabric, Speed speed) {}

    /** Goes on with the stored replays. Call it once the live fabrics are restored. */
    public Replays(
            KafkaSettings kafka,
            Store store,
            LiveFabrics live,
            PastReports past,
            Incidents incidents,
            Advisories advisories) {
        this.kafka = kafka;
        this.store = store;
        this.live = live;
        this.past = past;
        this.incidents = incidents;
        this.advisories = advisories;
        table = new ReplayTable(store);
        for (StoredReplay stored : table.all()) {
            if (stored.state() == ReplayState.PLAYING) {
                save(stored.ended(ReplayState.INTERRUPTED, WEIR_STOPPED), Double.NaN);
            } else {
                replays.put(stored.fabric(), new Replay(stored, stored.state() == ReplayState.DONE ? 1 : Double.NaN));
            }
        }
        all().forEach(replay -> markEnded(replay.stored(), FileSettings.NONE));
    }

    /** Begins to play, and returns at once. The reel is closed in the end, also if the order is refused. */
    public Replay start(Order order, SweepStream reel) {
        return start(order, FabricStatus.REPLAY_SOURCE, reel);
    }

    /** Begins to play a trace file. The file may be deleted as soon as this returns. */
    public Replay start(Order order, Path trace) throws IOException {
        return start(order, TraceSweeps.open(order.name(), trace));
    }

    /** A reel, under one of the two sources that {@link FabricStatus#isRecording} knows. */
    public synchronized Replay start(Order order, String source, SweepStream reel) {
        try {
            check(order);
            Replay replay = new Replay(claim(order, source), 0);
            Run run = new Run(new Player(replay.fabric(), store, live), new CountDownLatch(1));
            replays.put(replay.fabric(), replay);
            runs.put(replay.fabric(), run);
            threads.execute(() -> play(replay.stored(), order.speed(), reel, run));
            return replay;
        } catch (RuntimeException e) {
            release(reel);
            throw e;
        }
    }

    /** @throws RefusedException if the order would be refused now, so that no one reads a large file in vain */
    public void check(Order order) {
        FabricId chosen = order.fabric();
        if (chosen != null && (live.find(chosen).isPresent() || replays.containsKey(chosen))) {
            throw taken(chosen);
        }
        if (runs.size() >= AT_ONCE) {
            throw RefusedException.busy(AT_ONCE + " replays are playing. Wait for one to end, or cancel it.");
        }
    }

    /** By fabric. */
    public List<Replay> all() {
        return List.copyOf(replays.values());
    }

    public Optional<Replay> find(FabricId fabric) {
        return Optional.ofNullable(replays.get(fabric));
    }

    /** Those of a trace that has played to its end. They are kept in memory, while there is room. */
    public Optional<TraceNotes> notes(FabricId fabric) {
        return Optional.ofNullable(notes.getIfPresent(fabric));
    }

    public Replay require(FabricId fabric) {
        return find(fabric).orElseThrow(() -> RefusedException.notFound("There is no replay '" + fabric + "'."));
    }

    /** Stops it, and keeps what has played. */
    public Replay cancel(FabricId fabric) throws InterruptedException {
        if (!require(fabric).isPlaying()) {
            throw RefusedException.conflict("Replay " + fabric + " is not playing, so there is nothing to cancel.");
        }
        stop(fabric);
        return require(fabric);
    }

    /** Stops it if it plays, and removes its fabric with all that Weir has of it. */
    public void delete(FabricId fabric) throws InterruptedException {
        if (live.find(fabric).filter(status -> !status.isRecording()).isPresent()) {
            throw RefusedException.conflict(
                    "Fabric " + fabric + " is monitored. Only a replay or an upload can be deleted.");
        }
        stop(fabric);
        synchronized (this) {
            if (require(fabric).isPlaying()) {
                throw RefusedException.conflict("Another replay has just taken the id " + fabric + ".");
            }
            incidents.forget(fabric);
            advisories.forget(fabric);
            live.forget(fabric, () -> table.delete(fabric));
            past.forget(fabric);
            notes.invalidate(fabric);
            replays.remove(fabric);
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        try {
            threads.awaitTermination(STOP_WAIT.toSeconds(), TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void stop(FabricId fabric) throws InterruptedException {
        Run run = runs.get(fabric);
        if (run != null) {
            run.player().stop();
            if (!run.ended().await(STOP_WAIT.toSeconds(), TimeUnit.SECONDS)) {
                throw RefusedException.busy(
                        "Replay " + fabric + " is still storing its last sweeps. Try again shortly.");
            }
        }
    }

    private StoredReplay claim(Order order, String source) {
        String stem = stem(order.name());
        for (int attempt = 1; ; attempt++) {
            FabricId id = Objects.requireNonNullElse(
                    order.fabric(), new FabricId(attempt == 1 ? stem : stem + "-" + attempt));
            StoredReplay replay = new StoredReplay(
                    id,
                    order.name(),
                    source,
                    Nanos.now(),
                    order.speed().orNull(),
                    ReplayState.PLAYING,
                    StoredReplay.Played.NOTHING,
                    null);
            if (live.find(id).isEmpty() && !replays.containsKey(id) && table.add(replay)) {
                return replay;
            }
            if (order.fabric() != null) {
                throw taken(id);
            }
        }
    }

    /** The prefix keeps a made-up id apart from those that collectors may use later. */
    private static String stem(String name) {
        String words = name.replaceFirst("(?s).*[/\\\\]", "")
                .replaceFirst("(\\.[A-Za-z]+)+$", "")
                .replaceAll("[^A-Za-z0-9._]+", "-");
        String stem = ("replay-" + words).replaceAll("-+", "-");
        return stem.substring(0, Math.min(stem.length(), ID_STEM_CHARS)).replaceFirst("-$", "");
    }

    private static RefusedException taken(FabricId id) {
        return RefusedException.conflict("There is a fabric '" + id + "' already. Choose another id.");
    }

    private void play(StoredReplay begun, Speed speed, SweepStream reel, Run run) {
        FabricId fabric = begun.fabric();
        ReplayState state = ReplayState.FAILED;
        String ending = "The replay failed. Weir's log has the cause.";
        try (KafkaSink sink = new KafkaSink(kafka)) {
            live.change(fabric, none -> reel.told().settings());
            boolean toTheEnd = run.player().play(reel, begun.source(), speed, sink, played -> {
                incidents.catchUp();
                save(begun.with(played), reel.progress());
            });
            markEnded(require(fabric).stored(), toTheEnd ? reel.told() : FileSettings.NONE);
            if (toTheEnd) {
                reel.notes().ifPresent(read -> notes.put(fabric, read));
            }
            state = toTheEnd ? ReplayState.DONE : ReplayState.CANCELLED;
            ending = toTheEnd ? flaws(reel, run.player()) : "It was cancelled.";
        } catch (InterruptedException e) {
            state = ReplayState.INTERRUPTED;
            ending = WEIR_STOPPED;
        } catch (IOException | StoreException e) {
            ending = e.getMessage();
        } catch (RuntimeException e) {
            LOG.error("Replay {} failed", fabric, e);
        } finally {
            release(reel);
            end(fabric, state, ending);
            run.ended().countDown();
        }
    }

    private synchronized void end(FabricId fabric, ReplayState state, @Nullable String ending) {
        Replay last = require(fabric);
        runs.remove(fabric);
        try {
            save(last.stored().ended(state, ending), state == ReplayState.DONE ? 1 : last.progress());
        } catch (StoreException e) {
            LOG.warn("Replay {} will count as interrupted after a restart: {}", fabric, e.getMessage());
        }
    }

    private static @Nullable String flaws(SweepStream reel, Player player) {
        List<String> flaws = new ArrayList<>(reel.damage().stream().toList());
        if (player.outOfOrder() > 0) {
            flaws.add("Left out " + Wording.count(player.outOfOrder(), "sweep") + " in which time did not advance.");
        }
        return flaws.isEmpty() ? null : String.join(" ", flaws);
    }

    private void markEnded(StoredReplay replay, FileSettings told) {
        Long first = replay.played().firstNanos();
        if (first != null) {
            live.end(replay.fabric(), first, told);
        }
    }

    private void save(StoredReplay replay, double progress) {
        replays.put(replay.fabric(), new Replay(replay, progress));
        table.update(replay);
    }

    private static void release(SweepStream reel) {
        try {
            reel.close();
        } catch (IOException e) {
            LOG.warn("Could not close a recording", e);
        }
    }
}
