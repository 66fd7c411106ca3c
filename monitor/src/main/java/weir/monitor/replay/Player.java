package weir.monitor.replay;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import weir.fabric.FabricId;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Sweep;
import weir.formats.envelope.SweepEncoder;
import weir.ingest.Sink;
import weir.monitor.live.LiveFabrics;
import weir.store.ReplayTable;
import weir.store.Store;
import weir.store.StoredReplay;

/**
 * Sends one recording through Kafka, as a collector would, with its original times.
 *
 * <p>Sweeps that are due go in batches. The next batch waits until the live analysis has seen this one, and the store
 * has the one before. So no speed makes the analysis drop a slot, Kafka's retention overtake the writer, or monitored
 * fabrics queue behind a whole trace.
 */
final class Player {
    /** Half of the slots that the live analysis holds open. */
    private static final int BATCH_SWEEPS = 32;
    /** Under one poll of the live feed, so that a batch's ends are not parted from its blocks. */
    private static final int BATCH_MESSAGES = 1000;

    private static final int BATCH_PORTS = 100_000;
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Duration LOOK_AGAIN = Duration.ofMillis(10);

    private final FabricId fabric;
    private final Store store;
    private final LiveFabrics live;
    private final CountDownLatch stop = new CountDownLatch(1);
    private final List<Message> batch = new ArrayList<>();
    private final List<Message> unconfirmed = new ArrayList<>();
    private StoredReplay.Played played = StoredReplay.Played.NOTHING;
    private int batchSweeps;
    private int batchPorts;
    private long outOfOrder;
    private boolean reachedTheEnd;

    Player(FabricId fabric, Store store, LiveFabrics live) {
        this.fabric = fabric;
        this.store = store;
        this.live = live;
    }

    /** Any thread may call it. What was sent by then is still stored. */
    void stop() {
        stop.countDown();
    }

    /** How many sweeps were left out because they were not later than the one before. */
    long outOfOrder() {
        return outOfOrder;
    }

    /** False if it was stopped first. */
    boolean reachedTheEnd() {
        return reachedTheEnd;
    }

    /** Returns when all that it sent is analysed and stored. */
    void play(SweepStream sweeps, String source, Speed speed, Sink sink, Consumer<StoredReplay.Played> onProgress)
            throws IOException, InterruptedException {
        // An export's wait unit is settled, whatever this server's flag says.
        SweepEncoder encoder = new SweepEncoder(
                fabric,
                new Origin(source, source, sweeps.provenance()),
                sweeps.told().settings().mode(),
                sweeps.told().faults() != null);
        long began = System.nanoTime();
        Optional<Sweep> next = sweeps.next();
        for (; next.isPresent(); next = sweeps.next()) {
            Sweep sweep = next.get();
            long slot = sweep.slot().startNanos();
            if (played.lastNanos() != null && slot <= played.lastNanos()) {
                outOfOrder++;
                continue;
            }
            long due = speed.wallNanos((double) slot - Objects.requireNonNullElse(played.firstNanos(), slot));
            if (due > System.nanoTime() - began || isBatchFull()) {
                send(sink, onProgress);
            }
            if (stop.await(due - (System.nanoTime() - began), TimeUnit.NANOSECONDS)) {
                break;
            }
            batch.addAll(encoder.encode(sweep));
            batchSweeps++;
            // The analysis goes over every link, however few were read.
            batchPorts +=
                    Math.max(sweep.readings().size(), sweep.state().topology().linkCount());
            played = played.and(slot);
        }
        send(sink, onProgress);
        awaitStored();
        reachedTheEnd = next.isEmpty();
    }

    private boolean isBatchFull() {
        return batchSweeps >= BATCH_SWEEPS || batch.size() >= BATCH_MESSAGES || batchPorts >= BATCH_PORTS;
    }

    private void send(Sink sink, Consumer<StoredReplay.Played> onProgress) throws IOException, InterruptedException {
        if (batch.isEmpty()) {
            return;
        }
        if (unconfirmed.size() >= 4 * BATCH_MESSAGES) {
            awaitStored();
        }
        // The sink waits for Kafka before each end that follows other messages, so the ends go together.
        batch.sort(Comparator.comparing(message -> message instanceof Message.SweepEnd));
        sink.send(batch);
        unconfirmed.addAll(batch);
        batch.clear();
        batchSweeps = 0;
        batchPorts = 0;
        long last = Objects.requireNonNull(played.lastNanos());
        await(
                "The live analysis",
                () -> live.find(fabric)
                        .filter(status -> status.slot().startNanos() >= last)
                        .isPresent());
        onProgress.accept(played);
    }

    private void awaitStored() throws IOException, InterruptedException {
        LongSummaryStatistics slots = new LongSummaryStatistics();
        Set<Digest> documents = new HashSet<>();
        for (Message message : unconfirmed) {
            if (message instanceof Message.Block block) {
                slots.accept(block.slot().startNanos());
            } else if (message instanceof Message.SweepEnd end) {
                slots.accept(end.slot().startNanos());
            } else if (message instanceof Message.Manifest manifest) {
                documents.add(manifest.version());
            }
        }
        ReplayTable table = new ReplayTable(store);
        await("The database", () -> {
            documents.removeIf(version -> store.document(fabric, version).isPresent());
            return documents.isEmpty() && table.countMessages(fabric, slots.getMin()) >= slots.getCount();
        });
        unconfirmed.clear();
    }

    private static void await(String who, BooleanSupplier hasAll) throws IOException, InterruptedException {
        long began = System.nanoTime();
        while (!hasAll.getAsBoolean()) {
            long waited = System.nanoTime() - began;
            if (waited > PATIENCE.toNanos()) {
                throw new IOException(who + " has not taken the last sweeps in " + PATIENCE.toMinutes()
                        + " minutes. Weir's log has the cause.");
            }
            TimeUnit.NANOSECONDS.sleep(Math.max(LOOK_AGAIN.toNanos(), waited / 10));
        }
    }
}
