package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import weir.cli.output.ExitStatus;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.ingest.CountingSource;
import weir.ingest.KafkaSettings;
import weir.ingest.KafkaSink;
import weir.ingest.SiteKafka;
import weir.store.Store;

/** A collector, two writers and a server as processes of their own on a {@link Site}, through one fault after another. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RolesIT {
    private static final FabricId DEMO = new FabricId("demo");
    private static final Pattern PARTITIONS = Pattern.compile("partitions \\[([\\d, ]*)]");
    private static final List<String> ALL_PARTITIONS = List.of("0", "1", "2", "3", "4", "5", "6", "7");
    private static final List<WeirProcess> EVERY_PROCESS = new ArrayList<>();
    private static final List<WeirProcess> COLLECTORS = new ArrayList<>();

    @TempDir
    static Path folder;

    private static Site site;
    private static Map<String, String> settings;
    private static KafkaSettings kafka;
    private static Store store;
    private static WeirProcess doomedWriter;
    private static WeirProcess writer;
    private static Server server;

    @BeforeAll
    static void startEveryRole() throws Exception {
        site = new Site(folder);
        settings = site.environment(SiteKafka.PASSWORD, site.database().password());
        kafka = site.kafka().settings(SiteKafka.PASSWORD);
        // All at once, on an empty database and a Kafka without the topic.
        doomedWriter = start(settings, "write");
        writer = start(settings, "write", "--json");
        startCollector();
        server = Server.start(folder, settings, "--no-writer");
        EVERY_PROCESS.add(server.process());
        store = Store.open(site.database());
    }

    @AfterAll
    static void stop() throws InterruptedException {
        try (Site unusedSite = site;
                Store unusedStore = store) {
            for (WeirProcess process : EVERY_PROCESS) {
                process.close();
            }
        }
    }

    @Test
    @Order(1)
    void twoWritersShareThePartitions() {
        await().atMost(WeirProcess.PATIENCE).untilAsserted(() -> {
            assertThat(partitionsOf(writer)).as(writer.err()).hasSize(4);
            assertThat(Stream.concat(partitionsOf(writer).stream(), partitionsOf(doomedWriter).stream()))
                    .as(doomedWriter.err())
                    .containsExactlyInAnyOrderElementsOf(ALL_PARTITIONS);
        });

        Ledger.assertStoredOnce(COLLECTORS, DEMO, store);
        server.awaitJson("/api/v1/fabrics/demo/hot-links", links -> !links.isEmpty());
        assertThat(store.usesTimescale()).isTrue();
        assertThat(server.data().resolve("kafka")).doesNotExist();
        assertThat(server.data().resolve("postgres")).doesNotExist();
    }

    @Test
    @Order(2)
    void oneWriterTakesOverWhenTheOtherIsKilled() throws Exception {
        doomedWriter.signal("KILL");

        await().atMost(WeirProcess.PATIENCE).until(() -> partitionsOf(writer), ALL_PARTITIONS::equals);
        Ledger.assertStoredOnce(COLLECTORS, DEMO, store);
    }

    @Test
    @Order(3)
    void sweepsWaitInKafkaWhileTheDatabaseIsAway() throws Exception {
        site.killDatabase();
        awaitLog(writer, "Cannot store sweeps");
        awaitNewLiveSweep();
        site.letDatabaseStart();

        Ledger.assertStoredOnce(COLLECTORS, DEMO, store);
    }

    @Test
    @Order(4)
    void sweepsWaitInTheSpoolWhileKafkaIsAwayEvenIfTheCollectorIsKilled() throws Exception {
        site.kafka().close();
        Ledger.awaitMoreSweeps(COLLECTORS);
        COLLECTORS.get(0).signal("KILL");
        startCollector();
        site.kafka().startAgain();

        Ledger.assertStoredOnce(COLLECTORS, DEMO, store);
        awaitNewLiveSweep();
    }

    @Test
    @Order(5)
    void aMessageThatCannotBeDecodedIsSetAsideAndCounted() throws Exception {
        Map<String, Object> configuration = new HashMap<>(kafka.clientProperties());
        configuration.put("bootstrap.servers", kafka.bootstrapServers());
        try (KafkaProducer<byte[], byte[]> producer =
                new KafkaProducer<>(configuration, new ByteArraySerializer(), new ByteArraySerializer())) {
            long offset = producer.send(new ProducerRecord<>(kafka.topic(), 3, null, new byte[] {1, 2, 3}))
                    .get()
                    .offset();
            awaitLog(writer, "Set aside the message at offset " + offset + " of weir.sweeps-3");
        }

        awaitLog(writer, " 1 set aside");
        Ledger.assertStoredOnce(COLLECTORS, DEMO, store);
    }

    @Test
    @Order(6)
    void lateRepeatedAndReorderedSweepsAreStoredOnce() throws Exception {
        FabricId fabric = new FabricId("disorder");
        long now = Instant.now().getEpochSecond();
        List<Message> timely = CountingSource.messages(fabric, now - 5, now);
        List<Message> late = CountingSource.messages(fabric, now - 60, now - 58);
        List<Message> muddled = new ArrayList<>(timely);
        muddled.addAll(timely);
        Collections.shuffle(muddled, new Random(1));

        send(muddled);
        awaitLastSweep(fabric, now - 1);
        send(late);

        Ledger.assertStoredOnce(Stream.concat(timely.stream(), late.stream()).toList(), fabric, store);
    }

    @Test
    @Order(7)
    void theLiveViewFollowsAClockThatStepsAndReturnsButNotOneAYearAhead() throws Exception {
        FabricId fabric = new FabricId("stepping");
        long now = Instant.now().getEpochSecond();
        List<Message> all = new ArrayList<>();

        for (long first : List.of(now - 20, now + 300, now - 10)) {
            List<Message> stretch = CountingSource.messages(fabric, first, first + 6);
            send(stretch);
            awaitLastSweep(fabric, first + 5);
            all.addAll(stretch);
        }
        long nextYear = now + Duration.ofDays(365).toSeconds();
        send(CountingSource.messages(fabric, nextYear, nextYear + 6));
        server.awaitJson(
                "/api/v1/fabrics/stepping/incidents",
                incidents -> incidents.findValuesAsText("kind").contains("clockAhead"));
        List<Message> right = CountingSource.messages(fabric, now - 4, now);
        send(right);
        awaitLastSweep(fabric, now - 1);
        all.addAll(right);

        Ledger.assertStoredOnce(all, fabric, store);
    }

    @Test
    @Order(8)
    void aBrowserThatStopsReadingHoldsUpNobodyAndCatchesUp() throws Exception {
        FabricId fabric = new FabricId("a-long-name-fills-the-buffers-of-a-socket-with-fewer-notices");
        long now = Instant.now().getEpochSecond();
        List<Message> flood = LongStream.rangeClosed(now - 2000, now)
                .mapToObj(second -> emptySweep(fabric, second))
                .toList();
        String last = fabric + "\",\"end\":\"" + Instant.ofEpochSecond(now);

        try (Socket stalled = openFeed(1024);
                Socket reading = openFeed(1 << 20)) {
            send(flood);
            readUntil(last, reading);
            awaitNewLiveSweep();
            readUntil(last, stalled);
        }
        Ledger.assertStoredOnce(flood, fabric, store);
    }

    @Test
    @Order(9)
    void aWrongPasswordIsNamedAndNoSecretIsPrinted() throws Exception {
        String wrong = "wrong-" + UUID.randomUUID();
        WeirProcess refusedByKafka =
                start(site.environment(wrong, site.database().password()), "write");
        WeirProcess refusedByDatabase = start(site.environment(SiteKafka.PASSWORD, wrong), "write");

        assertThat(refusedByKafka.exitStatus()).isEqualTo(ExitStatus.FAILED);
        assertThat(refusedByKafka.err())
                .contains("weir: Cannot use Kafka at " + kafka.bootstrapServers(), "Invalid username or password")
                .doesNotContain("\tat ");
        assertThat(refusedByDatabase.exitStatus()).isEqualTo(ExitStatus.FAILED);
        assertThat(refusedByDatabase.err())
                .contains("weir: Cannot connect to the database", "password authentication failed")
                .doesNotContain("\tat ");
        assertThat(EVERY_PROCESS)
                .allSatisfy(process -> assertThat(process.out() + process.err())
                        .doesNotContain(
                                wrong, SiteKafka.PASSWORD, site.database().password()));
    }

    @Test
    @Order(10)
    void inTheEndTheDatabaseHoldsJustWhatKafkaHas() throws Exception {
        COLLECTORS.get(1).close();
        Ledger.assertStoredOnce(Ledger.everythingIn(kafka), DEMO, store);

        writer.close();
        JsonNode counts = WeirProcess.JSON.readTree(writer.out());
        assertThat(counts.get("written").asLong()).isPositive();
        assertThat(counts.get("setAside").asLong()).isPositive();
        assertThat(counts.get("expired").asLong()).isZero();
    }

    private static WeirProcess start(Map<String, String> environment, Object... arguments) throws IOException {
        WeirProcess process = new WeirProcess(folder, environment, arguments);
        EVERY_PROCESS.add(process);
        return process;
    }

    private static void startCollector() throws IOException {
        COLLECTORS.add(start(settings, "collect", "--source", "demo", "--interval", "500ms"));
    }

    private static List<String> partitionsOf(WeirProcess process) {
        return PARTITIONS
                .matcher(process.err())
                .results()
                .reduce((earlier, later) -> later)
                .map(line -> List.of(line.group(1).split(", ")))
                .orElse(List.of());
    }

    private static void awaitLog(WeirProcess process, String text) {
        await().atMost(WeirProcess.PATIENCE)
                .untilAsserted(() -> assertThat(process.err()).contains(text));
    }

    private static void send(List<Message> messages) throws IOException, InterruptedException {
        try (KafkaSink sink = new KafkaSink(kafka)) {
            sink.send(messages);
        }
    }

    private static Message emptySweep(FabricId fabric, long second) {
        return new Message.SweepEnd(
                fabric,
                new Origin("c", "nothing", Provenance.SIMULATED),
                new Slot(second * Nanos.PER_SECOND, Nanos.PER_SECOND),
                0,
                0,
                0,
                RoutingMode.STATIC,
                Map.of(),
                List.of(),
                false);
    }

    private static void awaitLastSweep(FabricId id, long second) {
        server.awaitJson(
                "/api/v1/fabrics",
                fabrics -> fabrics.valueStream()
                        .anyMatch(fabric -> fabric.get("id").asText().equals(id.value())
                                && Instant.parse(fabric.get("lastSweep").asText())
                                                .getEpochSecond()
                                        == second));
    }

    private static void awaitNewLiveSweep() throws IOException {
        try (Socket feed = openFeed(1 << 20)) {
            readUntil("\"demo\"", feed);
        }
    }

    /** Returns once the server has begun to answer. */
    private static Socket openFeed(int bufferBytes) throws IOException {
        Socket socket = new Socket();
        socket.setReceiveBufferSize(bufferBytes);
        socket.setSoTimeout((int) WeirProcess.PATIENCE.toMillis());
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), server.port()));
        socket.getOutputStream()
                .write(("GET /api/v1/live HTTP/1.1\r\nHost: 127.0.0.1:" + server.port() + "\r\n\r\n")
                        .getBytes(StandardCharsets.UTF_8));
        assertThat(socket.getInputStream().readNBytes(12)).asString().isEqualTo("HTTP/1.1 200");
        return socket;
    }

    private static void readUntil(String text, Socket feed) {
        assertTimeoutPreemptively(WeirProcess.PATIENCE, () -> {
            BufferedReader in =
                    new BufferedReader(new InputStreamReader(feed.getInputStream(), StandardCharsets.UTF_8));
            assertThat(in.lines().anyMatch(line -> line.contains(text)))
                    .as(text)
                    .isTrue();
        });
    }
}
