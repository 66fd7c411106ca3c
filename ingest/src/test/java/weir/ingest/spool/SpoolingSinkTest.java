package weir.ingest.spool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.fabric.TestFabric;
import weir.fabric.counters.Readings;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.formats.envelope.Framing;
import weir.formats.envelope.SweepAssembler;
import weir.formats.envelope.SweepEncoder;
import weir.formats.envelope.SweepFile;
import weir.ingest.EmbeddedKafka;
import weir.ingest.KafkaSettings;
import weir.ingest.KafkaSink;
import weir.ingest.LiveFeed;
import weir.ingest.Sink;

class SpoolingSinkTest {
    private static final FabricId FABRIC = new FabricId("hall");
    private static final FabricState STATE =
            FabricState.of(TestFabric.tree(2, 4, 4).topology());

    @TempDir
    Path folder;

    private final SweepEncoder encoder =
            new SweepEncoder(FABRIC, new Origin("one", "test", Provenance.MEASURED), RoutingMode.UNKNOWN);

    private List<Message> sweep(long second) {
        return encoder.encode(
                new Sweep(new Slot(second * Nanos.PER_SECOND, Nanos.PER_SECOND), STATE, Readings.EMPTY, List.of()));
    }

    @Test
    void aSpoolOfANewerWeirIsRefusedUntouched() throws IOException {
        ByteArrayOutputStream newer = new ByteArrayOutputStream();
        new SweepFile.Writer(newer).close();
        Framing.write(new byte[] {8, 2}, newer);
        Path file = Files.write(folder.resolve("0".repeat(18) + SweepFile.EXTENSION), newer.toByteArray());

        assertThatThrownBy(() -> new Spool(folder, 1)).hasMessageContaining("newer Weir");
        assertThat(file).hasBinaryContent(newer.toByteArray());
        Files.delete(file);
        new Spool(folder, 1).close();
    }

    @Test
    void sweepsMadeWhileKafkaIsAwayArriveWhenItIsBack() throws Exception {
        KafkaSettings settings;
        try (EmbeddedKafka kafka = EmbeddedKafka.start(folder.resolve("kafka"), 0)) {
            settings = kafka.settings();
        }
        try (SpoolingSink sink = new SpoolingSink(folder.resolve("spool"), 1 << 20, new KafkaSink(settings))) {
            for (int second = 0; second < 5; second++) {
                sink.send(sweep(second));
            }
        }
        int port = Integer.parseInt(settings.bootstrapServers().replaceAll(".*:", ""));
        List<Long> arrived = new CopyOnWriteArrayList<>();
        LiveFeed.Listener listener = new LiveFeed.Listener() {
            @Override
            public void onMessage(Message message) {
                if (message instanceof Message.SweepEnd end) {
                    arrived.add(end.slot().startNanos() / Nanos.PER_SECOND);
                }
            }

            @Override
            public void onIdle() {}
        };
        try (EmbeddedKafka kafka = EmbeddedKafka.start(folder.resolve("kafka"), port);
                LiveFeed feed = new LiveFeed(kafka.settings(), listener)) {
            feed.start();
            try (SpoolingSink sink = new SpoolingSink(folder.resolve("spool"), 1 << 20, new KafkaSink(settings))) {
                sink.send(sweep(5));
                assertThat(sink.flush()).isZero();
            }
            await().untilAsserted(() -> assertThat(arrived).containsExactly(0L, 1L, 2L, 3L, 4L, 5L));
        }
    }

    @Test
    void pastTheLimitTheOldestSweepsGiveWayButTheirCablesStay() throws Exception {
        AtomicBoolean away = new AtomicBoolean(true);
        List<Sweep> arrived = new CopyOnWriteArrayList<>();
        SweepAssembler assembler =
                new SweepAssembler(version -> Optional.empty(), assembled -> arrived.add(assembled.sweep()));
        Sink target = messages -> {
            if (away.get()) {
                throw new IOException("Nobody answers");
            }
            messages.forEach(message -> assembler.accept(message, 0));
        };
        try (SpoolingSink sink = new SpoolingSink(folder, 2000, target)) {
            for (int second = 0; second < 50; second++) {
                sink.send(sweep(second));
            }
            assertThat(sink.flush()).isPositive();
            assertThat(String.join(" ", sink.problems())).contains("Nobody answers", "spool is full");
            try (Stream<Path> files = Files.list(folder)) {
                assertThat(files.mapToLong(file -> file.toFile().length()).sum())
                        .isLessThanOrEqualTo(2000);
            }
            assertThatThrownBy(() -> new SpoolingSink(folder, 2000, target)).hasMessageContaining("Another collector");

            away.set(false);
            await().until(() -> sink.flush() == 0);
            assertThat(sink.problems()).isEmpty();
        }
        assertThat(arrived)
                .hasSizeBetween(2, 30)
                .allMatch(sweep -> sweep.state().equals(STATE));
        assertThat(arrived.get(arrived.size() - 1).slot().startNanos()).isEqualTo(49 * Nanos.PER_SECOND);
    }
}
