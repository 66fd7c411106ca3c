package weir.monitor.replay;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CountDownLatch;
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
import weir.monitor.incidents.Incidents;
import weir.monitor.limits.Task;
import weir.monitor.limits.TaskRunner;
import weir.monitor.live.LiveFabrics;
import weir.monitor.settings.FileSettings;
import weir.store.ReplayTable;
import weir.store.Store;
import weir.store.StoreException;
import weir.store.StoredReplay;
import weir.store.StoredReplay.ReplayState;

/** Plays recordings, each as a new fabric, and keeps their fates across restarts. Any thread may call it. */
public final class Replays implements AutoCloseable {
    private static final int AT_ONCE = 4;
    private static final Logger LOG = LoggerFactory.getLogger(Replays.class);
    private static final int ID_STEM_CHARS = 56;
    private static final Duration STOP_WAIT = Duration.ofSeconds(30);
    private static final String NOT_OPENED =
            "Weir could not open it, and its log has the cause. Delete it, or give Weir more memory.";
    private static final String WEIR_STOPPED = "Weir stopped while it played.";

    private final KafkaSettings kafka;
    private final Store store;
    private final ReplayTable table;
    private final LiveFabrics live;
    private final Incidents incidents;
    private final Map<FabricId, Replay> replays = new ConcurrentSkipListMap<>();
    private final Map<FabricId, Run> runs = new ConcurrentHashMap<>();
    private final TaskRunner runner = new TaskRunner("replays", AT_ONCE, 0, null);

    private record Run(Player player, RecordingSize size, CountDownLatch ended) {}

    /**
     * What to play a recording as.
     *
     * @param name the recording's, such as its file's
     * @param fabric the id of the new fabric, or null for a free one made from the name
     */
    public record Order(String name, @Nullable FabricId fabric, Speed speed) {}

    /** Goes on with the stored replays. Call it once the live fabrics are restored. */
    public Replays(KafkaSettings kafka, Store store, LiveFabrics live, Incidents incidents) {
        this.kafka = kafka;
        this.store = store;
        this.live = live;
        this.incidents = incidents;
        table = new ReplayTable(store);
        for (StoredReplay stored : table.all()) {
            if (live.find(stored.fabric()).isEmpty()
                    && store.firstSlotNanos(stored.fabric()).isPresent()) {
                replays.put(stored.fabric(), new Replay(stored.ended(ReplayState.FAILED, NOT_OPENED), Double.NaN));
            } else if (stored.state() == ReplayState.PLAYING) {
                save(stored.ended(ReplayState.INTERRUPTED, WEIR_STOPPED), Double.NaN);
            } else {
                replays.put(stored.fabric(), new Replay(stored, stored.state() == ReplayState.DONE ? 1 : Double.NaN));
            }
        }
        all().forEach(replay -> markEnded(replay.stored(), FileSettings.NONE));
    }

    /**
     * Begins to play, and returns at once. The sweeps are closed when they have played.
     *
     * @param source one of the two that {@link FabricStatus#isRecording} knows
     */
    synchronized Replay start(Order order, String source, SweepStream sweeps, RecordingSize size) {
        check(order);
        size.requireRoomBeside(runs.values().stream().map(Run::size).toList());
        Replay replay = new Replay(claim(order, source), 0);
        Run run = new Run(new Player(replay.fabric(), store, live), size, new CountDownLatch(1));
        replays.put(replay.fabric(), replay);
        runs.put(replay.fabric(), run);
        runner.<Task.Body>submit(progress -> play(replay.stored(), order.speed(), sweeps, run.player()), task -> {
            sweeps.close();
            end(replay.fabric(), task.status(), run.player(), sweeps);
            run.ended().countDown();
        });
        return replay;
    }

    /** @throws RefusedException if the order would be refused now, so that no one reads a large file in vain */
    public void check(Order order) {
        FabricId chosen = order.fabric();
        if (chosen != null && (live.find(chosen).isPresent() || replays.containsKey(chosen))) {
            throw taken(chosen);
        }
        runner.requireRoom();
    }

    /** By fabric. */
    public List<Replay> all() {
        return List.copyOf(replays.values());
    }

    public Optional<Replay> find(FabricId fabric) {
        return Optional.ofNullable(replays.get(fabric));
    }

    /** Those of a trace that has played to its end. */
    public Optional<TraceNotes> notes(FabricId fabric) {
        return table.notes(fabric).map(TraceNotes::read);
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

    /** Stops the fabric's replay if it plays, and keeps its id from being taken while it is erased. */
    public void forget(FabricId fabric, Runnable erase) throws InterruptedException {
        stop(fabric);
        synchronized (this) {
            if (runs.containsKey(fabric)) {
                throw RefusedException.conflict("Another replay has just taken the id " + fabric + ".");
            }
            erase.run();
            replays.remove(fabric);
        }
    }

    /** Lists a recording whose data went for the disk budget, until someone deletes the entry. */
    public synchronized void noteRemoved(StoredReplay replay) {
        String why = "Its data was removed at " + Instant.now().truncatedTo(ChronoUnit.SECONDS)
                + ", when the disk budget was full. Raise --disk-budget, and upload it again.";
        if (table.add(replay)) {
            save(replay.ended(ReplayState.REMOVED, why), Double.NaN);
        }
    }

    @Override
    public void close() {
        runner.close();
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

    private void play(StoredReplay begun, Speed speed, SweepStream sweeps, Player player)
            throws IOException, InterruptedException {
        try (KafkaSink sink = new KafkaSink(kafka)) {
            live.change(begun.fabric(), none -> sweeps.told().settings());
            player.play(sweeps, begun.source(), speed, sink, played -> {
                incidents.catchUp();
                save(begun.with(played), sweeps.progress());
            });
        }
        live.find(begun.fabric()).ifPresent(incidents::finish);
        Optional<TraceNotes> notes = player.reachedTheEnd() ? sweeps.notes() : Optional.empty();
        if (notes.isPresent()) {
            table.putNotes(begun.fabric(), notes.get().toStored(begun.fabric()));
        }
        markEnded(require(begun.fabric()).stored(), player.reachedTheEnd() ? sweeps.told() : FileSettings.NONE);
    }

    private synchronized void end(FabricId fabric, Task.Status status, Player player, SweepStream sweeps) {
        Replay last = require(fabric);
        StoredReplay ended = switch (status.state()) {
            case DONE ->
                player.reachedTheEnd()
                        ? last.stored().ended(ReplayState.DONE, flaws(sweeps, player))
                        : last.stored().ended(ReplayState.CANCELLED, "It was cancelled.");
            case INTERRUPTED -> last.stored().ended(ReplayState.INTERRUPTED, WEIR_STOPPED);
            default -> last.stored().ended(ReplayState.FAILED, status.problem());
        };
        runs.remove(fabric);
        try {
            save(ended, ended.state() == ReplayState.DONE ? 1 : last.progress());
        } catch (StoreException e) {
            LOG.warn("Replay {} will count as interrupted after a restart: {}", fabric, e.getMessage());
        }
    }

    private static @Nullable String flaws(SweepStream sweeps, Player player) {
        List<String> flaws = new ArrayList<>(sweeps.damage().stream().toList());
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
}
