package weir.monitor.pipeline;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.ingest.KafkaSettings;
import weir.ingest.LiveFeed;
import weir.ingest.StoreWriter;
import weir.ingest.TopicGauge;
import weir.monitor.FabricStatus;
import weir.monitor.live.LiveFabrics;
import weir.store.DatabasePulse;
import weir.store.Store;

/** Watches Weir itself. Its reports come from memory, so they are quick whatever hangs. */
public final class Pipeline implements AutoCloseable {
    private static final Duration EVERY = Duration.ofSeconds(2);
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    /** PostgreSQL stops when it has no room for one more. */
    private static final long WAL_SEGMENT_BYTES = 16 << 20;

    private final LiveFabrics live;
    private final LiveFeed feed;
    private final @Nullable StoreWriter writer;
    private final Supplier<Optional<String>> kafkaOutage;
    private final CollectorHeartbeats heartbeats = new CollectorHeartbeats();
    private final LagClock unstored = new LagClock();
    private final LagClock unanalysed = new LagClock();
    private final TopicGauge gauge;
    private final Probe<StageChecks.Flow> kafka;
    private final Probe<Boolean> database;
    private final Probe<StageChecks.Space> disk;

    /**
     * @param databaseFolder that of the embedded database, if Weir runs one
     * @param writer this process's own, if it has one
     * @param kafkaOutage why the embedded Kafka is stopped, which a probe cannot tell
     */
    public Pipeline(
            KafkaSettings settings,
            Store store,
            Path dataFolder,
            @Nullable Path databaseFolder,
            LiveFabrics live,
            LiveFeed feed,
            @Nullable StoreWriter writer,
            Supplier<Optional<String>> kafkaOutage) {
        this.kafkaOutage = kafkaOutage;
        this.live = live;
        this.feed = feed;
        this.writer = writer;
        live.subscribe(this::hear);
        feed.onFutureSweep(sweep -> heartbeats.setAside(sweep, Nanos.now()));
        // Nobody waits for the demo of an earlier run.
        live.all().stream()
                .filter(status -> status.provenance() != Provenance.SIMULATED)
                .forEach(this::hear);
        gauge = new TopicGauge(settings);
        kafka = new Probe<>("Kafka", EVERY, PATIENCE, this::flow);
        database = new Probe<>("The database", EVERY, PATIENCE, () -> {
            DatabasePulse.check(
                    store, databaseFolder != null && space(databaseFolder).freeBytes() < WAL_SEGMENT_BYTES);
            return true;
        });
        disk = new Probe<>("The data folder's disk", EVERY, PATIENCE, () -> space(dataFolder));
    }

    public PipelineReport report() {
        Probe.Answer<StageChecks.Flow> flow = kafka.latest();
        Probe.Answer<StageChecks.Space> space = disk.latest();
        StageReport stored = StageChecks.database(database.latest());
        StageReport analysis = StageChecks.analysis(flow, !feed.isRunning());
        List<StageReport> stages = new ArrayList<>();
        heartbeats
                .fabrics(live.all().stream().map(FabricStatus::id))
                .forEach(fabric -> heartbeats
                        .report(fabric, analysis.state() == StageState.OK, Nanos.now())
                        .ifPresent(stages::add));
        stages.add(kafkaOutage.get().map(StageChecks::embeddedKafkaStopped).orElseGet(() -> StageChecks.kafka(flow)));
        stages.add(StageChecks.writers(flow, stored.state(), writerFailure()));
        stages.add(stored);
        stages.add(analysis);
        stages.add(StageChecks.disk(space));
        return new PipelineReport(
                List.copyOf(stages),
                flow.value() == null ? null : flow.value().topic().setAside(),
                flow.value() == null ? null : flow.value().topic().expired(),
                space.value() == null ? null : space.value().freeBytes());
    }

    /** False once a thread that reads Kafka has died, as of a lack of memory. Only a restart mends that. */
    public boolean isAlive() {
        return feed.isRunning() && (writer == null || writer.isRunning());
    }

    @Override
    public void close() {
        kafka.close();
        database.close();
        disk.close();
        gauge.close();
    }

    private void hear(FabricStatus status) {
        if (!status.isRecording()) {
            heartbeats.heard(status.ends(), Nanos.now());
        }
    }

    private StageChecks.Flow flow() throws IOException, InterruptedException {
        TopicGauge.Reading topic = gauge.read();
        long now = System.nanoTime();
        StageReport.Lag unread = unanalysed.next(now, topic.ends(), feed.positions());
        return new StageChecks.Flow(
                topic,
                unstored.next(now, topic.ends(), topic.stored()),
                new StageReport.Lag(unread.time().plus(live.analysisLag()), unread.messages()));
    }

    /** For a fabric that is deleted, since another may take its id. */
    public void forget(FabricId fabric) {
        heartbeats.forget(fabric);
    }

    /** Empty if the writers are other processes. */
    public Optional<StoreWriter.Status> writerStatus() {
        return Optional.ofNullable(writer).map(StoreWriter::status);
    }

    private Optional<String> writerFailure() {
        return writerStatus().filter(StoreWriter.Status::failing).flatMap(StoreWriter.Status::lastProblem);
    }

    /** Not through a FileStore, which needs a mount point that a chroot or container may not list. */
    private static StageChecks.Space space(Path folder) throws IOException {
        File disk = folder.toFile();
        long total = disk.getTotalSpace();
        if (total == 0) {
            throw new IOException("The disk of " + folder + " does not tell its size.");
        }
        return new StageChecks.Space(disk.getUsableSpace(), total);
    }
}
