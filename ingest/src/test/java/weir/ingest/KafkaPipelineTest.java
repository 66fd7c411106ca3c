package weir.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordingFile;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Readings;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.DocumentKind;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.formats.envelope.Envelopes;
import weir.store.Backup;
import weir.store.BackupFile;
import weir.store.BackupRefusedException;
import weir.store.DatabaseSettings;
import weir.store.Restore;
import weir.store.Store;
import weir.store.StoreException;
import weir.store.embedded.EmbeddedPostgres;

/** On the real embedded Kafka and PostgreSQL, which begin as a process left them that died between rows and offsets. */
@Timeout(120)
class KafkaPipelineTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final FabricId CRASHED = new FabricId("crashed");
    private static final int CRASHED_SWEEPS = 20;
    private static final int HALTED = 42;

    @TempDir
    static Path folder;

    private static EmbeddedPostgres postgres;
    private static Store store;
    private static EmbeddedKafka kafka;

    /** Starts Kafka, fills it, and halts the JVM as soon as a writer has stored its first batch. */
    static final class Crash {
        public static void main(String[] args) throws Exception {
            KafkaSettings settings = EmbeddedKafka.start(Path.of(args[0]), 0).settings();
            new KafkaSink(settings).send(CountingSource.messages(CRASHED, 0, CRASHED_SWEEPS));
            Store rows = Store.open(new DatabaseSettings(args[1], args[2], System.getenv("PASSWORD")));
            new StoreWriter(
                            new KafkaSettings(
                                    settings.bootstrapServers(), settings.topic(), Map.of("max.poll.records", "30")),
                            batch -> {
                                rows.write(batch);
                                Runtime.getRuntime().halt(HALTED);
                            })
                    .start();
        }

        private Crash() {}
    }

    @BeforeAll
    static void crashAndRestart() throws Exception {
        postgres = EmbeddedPostgres.start(folder.resolve("postgres"));
        DatabaseSettings database = postgres.settings();
        store = Store.open(database);
        Path data = folder.resolve("kafka");
        Files.writeString(Files.createDirectories(data.resolve("log.new")).resolve("meta.properties"), "half made");
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Crash.class.getName(),
                        data.toString(),
                        database.jdbcUrl(),
                        database.user())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("crash.log").toFile());
        command.environment().put("PASSWORD", database.password());
        Process crash = command.start();
        crash.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        assertThat(crash.destroyForcibly().waitFor())
                .as(Files.readString(folder.resolve("crash.log")))
                .isEqualTo(HALTED);
        kafka = EmbeddedKafka.start(data, 0);
    }

    @AfterAll
    static void stop() {
        try (EmbeddedPostgres unusedPostgres = postgres;
                Store unusedStore = store;
                EmbeddedKafka unusedKafka = kafka) {
            // Closes whichever were started.
        }
    }

    @Test
    void aTopicsLimitsAreSharedOutAmongItsPartitions() throws Exception {
        KafkaSettings settings = topic("limited");
        new TopicLimits(512L << 20, Duration.ofHours(8)).applyTo(settings);

        ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, settings.topic());
        try (Admin admin = SweepTopic.admin(settings)) {
            Supplier<List<String>> limits = () -> {
                Config config = admin.describeConfigs(List.of(topic))
                        .all()
                        .toCompletionStage()
                        .toCompletableFuture()
                        .join()
                        .get(topic);
                return Stream.of("retention.bytes", "segment.bytes", "retention.ms", "message.timestamp.type")
                        .map(name -> config.get(name).value())
                        .toList();
            };
            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThat(limits.get())
                            .containsExactly(
                                    Long.toString(56L << 20), Long.toString(8L << 20), "28800000", "LogAppendTime"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "request.timeout.ms=30000",
                "request.timeout.ms=9000 delivery.timeout.ms=9000 default.api.timeout.ms=9000 linger.ms=0",
                "delivery.timeout.ms=7000 default.api.timeout.ms=7000 heartbeat.interval.ms=10000",
                "retries=0 acks=1 enable.idempotence=false max.in.flight.requests.per.connection=20 buffer.memory=200000",
                "group.protocol=consumer transactional.id=site"
            })
    void aSitesValidSettingsWorkWithWeirsOwn(String lines) throws Exception {
        Properties site = new Properties();
        site.load(new StringReader(lines.replace(' ', '\n')));
        String name = "site" + Integer.toHexString(lines.hashCode());
        KafkaSettings settings = new KafkaSettings(
                kafka.settings().bootstrapServers(),
                name,
                site.stringPropertyNames().stream().collect(Collectors.toMap(key -> key, site::getProperty)));
        List<Message> messages = CountingSource.messages(new FabricId(name), 0, 1);
        send(settings, messages);
        try (StoreWriter writer = new StoreWriter(settings, store)) {
            writer.start();
            await().atMost(PATIENCE).until(() -> writer.status().written() == messages.size());
        }
    }

    @Test
    void aLongLingerStretchesTheTimeForDelivery() {
        KafkaSettings settings =
                new KafkaSettings(kafka.settings().bootstrapServers(), "linger", Map.of("linger.ms", "20000"));
        assertThat(ClientSettings.producer(settings))
                .containsEntry("delivery.timeout.ms", 35_000)
                .containsEntry("request.timeout.ms", 7500);
    }

    private static KafkaSettings topic(String name) {
        return new KafkaSettings(kafka.settings().bootstrapServers(), name, Map.of());
    }

    private static void send(KafkaSettings settings, List<Message> messages) throws Exception {
        try (Sink sink = new KafkaSink(settings)) {
            sink.send(messages);
        }
    }

    private static void sendBytes(KafkaSettings settings, byte[] value) throws Exception {
        try (KafkaProducer<byte[], byte[]> producer = new KafkaProducer<>(
                settings.configuration(Map.of()), new ByteArraySerializer(), new ByteArraySerializer())) {
            producer.send(new ProducerRecord<>(settings.topic(), value)).get();
        }
    }

    private static List<Message> stored(FabricId fabric) {
        List<Message> messages = new ArrayList<>(store.sweepEnds(fabric, 0, Nanos.now()));
        blocks(postgres.settings(), store, fabric, messages::add);
        return messages;
    }

    private static void assertStoredOnce(FabricId fabric, int sweeps) {
        assertThat(stored(fabric)).hasSize(sweeps * (CountingSource.BLOCKS + 1)).doesNotHaveDuplicates();
    }

    @Test
    void afterACrashBetweenRowsAndOffsetsEverySweepIsStoredOnce() throws Exception {
        int sent = CountingSource.messages(CRASHED, 0, CRASHED_SWEEPS).size();
        assertThat(stored(CRASHED)).hasSizeBetween(1, 30);
        try (StoreWriter writer = new StoreWriter(kafka.settings(), store)) {
            writer.start();
            await().atMost(PATIENCE).until(() -> writer.status().lag().equals(OptionalLong.of(0)));
            assertThat(writer.status().written()).isEqualTo(sent);
        }
        assertStoredOnce(CRASHED, CRASHED_SWEEPS);
        try (StoreWriter next = new StoreWriter(kafka.settings(), store)) {
            next.start();
            await().atMost(PATIENCE).until(() -> next.status().lag().isPresent());
            assertThat(next.status().written()).as("the offsets were committed").isZero();
        }
    }

    @Test
    void waitsForTheDatabaseAndSetsAsideOnlyWhatCannotBeStored() throws Exception {
        KafkaSettings settings = topic("faults");
        FabricId fabric = new FabricId("faults");
        send(settings, CountingSource.messages(fabric, 0, 3));
        sendBytes(settings, new byte[] {1, 2, 3});
        sendBytes(settings, null);
        send(
                settings,
                List.of(new Message.Block(
                        fabric,
                        new Origin("c", "counting", Provenance.SIMULATED),
                        new Slot(Long.MAX_VALUE - 9, 1),
                        new Guid(1),
                        Readings.EMPTY)));
        send(settings, CountingSource.messages(fabric, 3, 6));
        AtomicBoolean away = new AtomicBoolean(true);
        try (StoreWriter writer = new StoreWriter(settings, batch -> {
            if (away.get()) {
                throw new StoreException("the database is away", true);
            }
            store.write(batch);
        })) {
            writer.start();
            await().atMost(PATIENCE)
                    .until(() ->
                            writer.status().failing() && writer.status().lag().orElse(0) > 0);
            assertThat(writer.status().lastProblem()).contains("the database is away");
            away.set(false);
            await().atMost(PATIENCE)
                    .until(() -> writer.status().lag().equals(OptionalLong.of(0))
                            && !writer.status().failing());
            assertThat(writer.status().setAside()).isEqualTo(3);
        }
        assertStoredOnce(fabric, 6);
        try (TopicGauge gauge = new TopicGauge(settings)) {
            assertThat(gauge.read().setAside()).as("after the writer has gone").isEqualTo(3);
        }
    }

    @Test
    void afterARestoreWhatKafkaStillHasIsStoredOnceMoreExceptRecordings() throws Exception {
        KafkaSettings settings = topic("restored");
        FabricId fabric = new FabricId("restored");
        DatabaseSettings database = newDatabase("restored");
        Path file = folder.resolve("restored.backup");
        Origin replay = new Origin("c", Recordings.REPLAY_SOURCE, Provenance.SIMULATED);
        Slot slot = new Slot(0, 1);
        FabricId deleted = new FabricId("deleted");
        try (Store first = Store.open(database)) {
            first.write(CountingSource.messages(fabric, 0, 2));
            Backup.write(database, Files.newOutputStream(file));
            send(settings, CountingSource.messages(fabric, 0, 5));
            send(settings, List.of(new Message.Block(deleted, replay, slot, new Guid(1), Readings.EMPTY)));
            drain(settings, first);
            assertThat(first.fabrics()).contains(deleted);
        }
        await().atMost(PATIENCE)
                .ignoreException(BackupRefusedException.class)
                .untilAsserted(() -> Restore.into(database, BackupFile.check(file), true));

        try (Store restored = Store.open(database)) {
            assertThat(restored.sweepEnds(fabric, 0, Nanos.now())).hasSize(2);
            drain(settings, restored);
            List<Message> stored = new ArrayList<>(restored.sweepEnds(fabric, 0, Nanos.now()));
            blocks(database, restored, fabric, stored::add);
            assertThat(stored).hasSize(5 * (CountingSource.BLOCKS + 1)).doesNotHaveDuplicates();
            assertThat(restored.fabrics()).containsExactly(fabric);
            assertThat(drain(settings, restored)).as("it rewinds once").isZero();
        }
    }

    private static DatabaseSettings newDatabase(String name) throws SQLException {
        DatabaseSettings server = postgres.settings();
        try (Connection connection = DriverManager.getConnection(server.jdbcUrl(), server.user(), server.password());
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name);
        }
        return new DatabaseSettings(server.jdbcUrl().replaceFirst("[^/]+$", name), server.user(), server.password());
    }

    /** Runs a writer until nothing waits, and gives how many messages it wrote. */
    private static long drain(KafkaSettings settings, Store into) throws Exception {
        try (StoreWriter writer = new StoreWriter(settings, into)) {
            writer.start();
            await().atMost(PATIENCE).until(() -> writer.status().lag().equals(OptionalLong.of(0)));
            return writer.status().written();
        }
    }

    @Test
    void aWriterWaitsAtAMessageFromANewerWeirAndTheGaugeSaysSo() throws Exception {
        KafkaSettings settings = topic("newer");
        FabricId fabric = new FabricId("newer");
        List<Message> before = CountingSource.messages(fabric, 0, 2);
        send(settings, before);
        RecordMetadata newer;
        try (KafkaProducer<byte[], byte[]> producer = new KafkaProducer<>(
                settings.configuration(Map.of()), new ByteArraySerializer(), new ByteArraySerializer())) {
            byte[] key = Envelopes.key(before.get(before.size() - 1)).getBytes(StandardCharsets.UTF_8);
            newer = producer.send(new ProducerRecord<>(settings.topic(), key, new byte[] {8, 2}))
                    .get();
        }
        send(settings, CountingSource.messages(fabric, 2, 4));

        try (TopicGauge gauge = new TopicGauge(settings)) {
            assertThat(gauge.read().writers()).isZero();
            for (int run = 0; run < 2; run++) {
                try (StoreWriter writer = new StoreWriter(settings, store)) {
                    writer.start();
                    await().atMost(PATIENCE).untilAsserted(() -> {
                        TopicGauge.Reading reading = gauge.read();
                        Map<Integer, Long> expected = new HashMap<>(reading.ends());
                        expected.put(newer.partition(), newer.offset());
                        assertThat(writer.status().lag().orElse(0)).isPositive();
                        assertThat(reading).isEqualTo(new TopicGauge.Reading(reading.ends(), expected, 1, 0, 0, 1));
                    });
                }
            }
        }
        assertThat(store.sweepEnds(fabric, 0, Nanos.now())).hasSize(2);
    }

    @Test
    void countsWhatRetentionTookBeforeItWasStoredAndGoesOn() throws Exception {
        KafkaSettings settings = topic("overtaken");
        FabricId fabric = new FabricId("overtaken");
        send(settings, CountingSource.messages(fabric, 0, 2));
        assertThat(writeAll(settings).expired()).isZero();

        List<Message> taken = CountingSource.messages(fabric, 2, 5);
        send(settings, taken);
        try (Admin admin = SweepTopic.admin(settings)) {
            // This moves the start of each partition up to its end, as retention does.
            admin.deleteRecords(IntStream.range(0, 8)
                            .mapToObj(partition -> new TopicPartition(settings.topic(), partition))
                            .collect(Collectors.toMap(
                                    partition -> partition, unused -> RecordsToDelete.beforeOffset(-1))))
                    .all()
                    .get();
        }
        send(settings, CountingSource.messages(fabric, 5, 6));

        StoreWriter.Status overtaken = writeAll(settings);
        assertThat(overtaken.expired()).isEqualTo(taken.size());
        assertThat(overtaken.lastProblem().orElseThrow()).contains("retention removed");
        try (TopicGauge gauge = new TopicGauge(settings)) {
            assertThat(gauge.read().expired()).isEqualTo(taken.size());
        }
        assertStoredOnce(fabric, 3);
    }

    private static StoreWriter.Status writeAll(KafkaSettings settings) throws Exception {
        try (StoreWriter writer = new StoreWriter(settings, store)) {
            writer.start();
            return await().atMost(PATIENCE)
                    .until(writer::status, status -> status.lag().equals(OptionalLong.of(0)));
        }
    }

    /** Killing a process leaves its unwritten pages to the kernel, so only the calls show what a power cut would keep. */
    @Test
    void aSweepIsForcedToTheDiskBeforeItIsAccepted() throws Exception {
        KafkaSettings settings = topic("durable");
        Path calls = folder.resolve("calls.jfr");
        try (Sink sink = new KafkaSink(settings);
                jdk.jfr.Recording recording = new jdk.jfr.Recording()) {
            recording.enable("jdk.FileForce").withoutThreshold();
            recording.start();
            sink.send(CountingSource.messages(new FabricId("durable"), 0, 1));
            recording.stop();
            recording.dump(calls);
        }

        try (Stream<Path> files = Files.walk(folder.resolve("kafka/log"))) {
            assertThat(files.filter(file -> file.toString().matches(".*/durable-\\d/\\d+\\.log")
                            && file.toFile().length() > 0))
                    .isNotEmpty()
                    .isSubsetOf(RecordingFile.readAllEvents(calls).stream()
                            .map(call -> Path.of(String.valueOf(call.getString("path"))))
                            .toList());
        }
    }

    @Test
    void theFeedStartsAtTheEndAndOutlivesBadMessagesAndAFailingListener() throws Exception {
        KafkaSettings settings = topic("live");
        FabricId fabric = new FabricId("live");
        send(settings, CountingSource.messages(fabric, 0, 2));
        List<Message> heard = new CopyOnWriteArrayList<>();
        AtomicInteger idles = new AtomicInteger();
        try (LiveFeed feed = new LiveFeed(settings, new LiveFeed.Listener() {
            @Override
            public void onMessage(Message message) {
                heard.add(message);
                throw new IllegalStateException("a listener's bug");
            }

            @Override
            public void onIdle() {
                idles.incrementAndGet();
                throw new IllegalStateException("a listener's bug");
            }
        })) {
            feed.start();
            sendBytes(settings, new byte[] {9});
            List<Message> later = CountingSource.messages(fabric, 2, 4);
            send(settings, later);
            await().atMost(PATIENCE).until(() -> heard.size() >= later.size() && idles.get() > 3);
            assertThat(heard).containsExactlyInAnyOrderElementsOf(later);
        }
    }

    @Test
    void collectedSweepsFromTheFutureReachNeitherTheStoreNorTheListener() throws Exception {
        KafkaSettings settings = topic("future");
        FabricId fabric = new FabricId("future");
        long ahead = Nanos.now() + Duration.ofDays(365).toNanos();
        List<Message> wrong = new ArrayList<>();
        for (int sweep = 0; sweep < 6; sweep++) {
            wrong.addAll(sweepAt(fabric, "mad", ahead + sweep * Nanos.PER_SECOND));
        }
        List<Message> right = new ArrayList<>(sweepAt(fabric, "mad", Nanos.now() + 60 * Nanos.PER_SECOND));
        right.addAll(sweepAt(new FabricId("recorded"), Recordings.REPLAY_SOURCE, ahead));
        List<Message> heard = new CopyOnWriteArrayList<>();
        List<FutureSweep> setAside = new CopyOnWriteArrayList<>();
        LiveFeed.Listener listener = new LiveFeed.Listener() {
            @Override
            public void onMessage(Message message) {
                heard.add(message);
            }

            @Override
            public void onIdle() {}
        };
        try (LiveFeed feed = new LiveFeed(settings, listener);
                StoreWriter writer = new StoreWriter(settings, store)) {
            feed.onFutureSweep(setAside::add);
            feed.start();
            writer.start();
            send(settings, wrong);
            send(settings, right);
            await().atMost(PATIENCE)
                    .until(() -> writer.status().written() == right.size()
                            && writer.status().setAside() == wrong.size());
            await().atMost(PATIENCE).until(() -> heard.size() >= right.size() && setAside.size() == 6);
        }
        assertThat(heard).containsExactlyInAnyOrderElementsOf(right);
        assertThat(store.sweepEnds(fabric, 0, Long.MAX_VALUE)).hasSize(1);
    }

    private static List<Message> sweepAt(FabricId fabric, String source, long nanos) {
        Origin origin = new Origin("east", source, Provenance.MEASURED);
        Slot slot = new Slot(nanos, Nanos.PER_SECOND);
        return List.of(
                new Message.Block(fabric, origin, slot, new Guid(1), Readings.EMPTY),
                new Message.SweepEnd(fabric, origin, slot, 1, 0, 1, RoutingMode.STATIC, Map.of(), List.of(), false));
    }

    @Test
    void aFeedThatIsFarBehindJumpsToTheEnd() throws Exception {
        KafkaSettings settings = topic("behind");
        FabricId fabric = new FabricId("behind");
        List<Message> backlog = Collections.nCopies(10_000, new Message.Piece(fabric, DocumentKind.JOBS, new byte[1]));
        List<Message> heard = Collections.synchronizedList(new ArrayList<>());
        Semaphore sent = new Semaphore(0);
        LiveFeed.Listener held = new LiveFeed.Listener() {
            @Override
            public void onMessage(Message message) {
                sent.acquireUninterruptibly();
                sent.release();
                heard.add(message);
            }

            @Override
            public void onIdle() {}
        };
        send(settings, CountingSource.messages(fabric, 0, 1));
        try (LiveFeed feed = new LiveFeed(settings, held, 1000)) {
            feed.start();
            long before = offsetSum(feed);
            send(settings, backlog);
            sent.release();
            await().atMost(PATIENCE).until(() -> offsetSum(feed) == before + backlog.size());
            assertThat(heard.size()).isLessThan(backlog.size());

            List<Message> later = CountingSource.messages(fabric, 1, 2);
            send(settings, later);
            await().atMost(PATIENCE).until(() -> List.copyOf(heard).containsAll(later));
        }
    }

    private static long offsetSum(LiveFeed feed) {
        return feed.positions().values().stream().mapToLong(Long::longValue).sum();
    }

    @Test
    void namesAFolderOrPortInUseAndAKafkaThatDoesNotAnswer() throws Exception {
        assertThatThrownBy(() -> EmbeddedKafka.start(folder.resolve("kafka"), 0))
                .hasMessageContaining("Another Weir");
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(() -> EmbeddedKafka.start(folder.resolve("other"), silent.getLocalPort()))
                    .hasMessageContaining("cannot listen on port " + silent.getLocalPort());
            KafkaSettings settings = new KafkaSettings(
                    "127.0.0.1:" + silent.getLocalPort(),
                    "t",
                    Map.of("default.api.timeout.ms", "500", "request.timeout.ms", "300"));
            assertThatThrownBy(() -> send(settings, CountingSource.messages(CRASHED, 0, 1)))
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("does not answer");
        }
    }

    @Test
    void theEmbeddedKafkaTakesOnlyItsLoginWhichTrustedAccountsFindByItsPort() throws Exception {
        String address = kafka.settings().bootstrapServers();
        assertThat(KafkaProbe.brokers(KafkaSettings.of(address))).isOne();
        assertThat(KafkaProbe.brokers(KafkaSettings.of(address.replace("127.0.0.1", "localhost"))))
                .isOne();

        Map<String, String> wrong = new HashMap<>(kafka.settings().clientProperties());
        wrong.compute("sasl.jaas.config", (name, jaas) -> jaas.replace("password=\"", "password=\"x"));
        assertThatThrownBy(() -> KafkaProbe.brokers(new KafkaSettings(address, "t", wrong)))
                .hasMessageContaining("Authentication failed");
        Map<String, String> none = Map.of("security.protocol", "PLAINTEXT", "default.api.timeout.ms", "500");
        assertThatThrownBy(() -> KafkaProbe.brokers(new KafkaSettings(address, "t", none)))
                .hasMessageContaining("does not answer");

        String controller;
        try (Admin admin = SweepTopic.admin(kafka.settings())) {
            ConfigResource node = new ConfigResource(ConfigResource.Type.BROKER, "1");
            Config config = admin.describeConfigs(List.of(node)).all().get().get(node);
            controller = config.get("controller.quorum.voters").value().substring("1@".length());
        }
        assertThatThrownBy(() -> KafkaProbe.brokers(new KafkaSettings(controller, "t", wrong)))
                .hasMessageContaining("Authentication failed");
        assertThat(Files.getPosixFilePermissions(folder.resolve("kafka/client.properties")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void settingsHideSecretsAndRefuseABadAddress() {
        assertThat(new KafkaSettings("127.0.0.1:9092", "t", Map.of("sasl.jaas.config", "hunter2")).toString())
                .contains("sasl.jaas.config")
                .doesNotContain("hunter2");
        KafkaSettings unquoted = new KafkaSettings(
                kafka.settings().bootstrapServers(),
                "t",
                Map.of(
                        "security.protocol",
                        "SASL_PLAINTEXT",
                        "sasl.mechanism",
                        "PLAIN",
                        "sasl.jaas.config",
                        "Module required password=my hunter2;"));
        assertThatThrownBy(() -> KafkaProbe.brokers(unquoted))
                .hasMessageContaining("sasl.jaas.config is missing or malformed")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
        assertThatThrownBy(() -> KafkaSettings.of("broker")).hasMessageContaining("expected host:port");
    }

    /** Whether or not their sweeps have ended. */
    private static void blocks(DatabaseSettings database, Store from, FabricId fabric, Consumer<Message.Block> out) {
        LongStream.Builder slots = LongStream.builder();
        try (Connection connection =
                        DriverManager.getConnection(database.jdbcUrl(), database.user(), database.password());
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT DISTINCT slot_nanos FROM weir.block")) {
            while (rows.next()) {
                slots.add(rows.getLong(1));
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        from.blocks(fabric, slots.build().toArray(), EnumSet.allOf(Counter.class), out);
    }
}
