package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.sweep.Message;
import weir.ingest.KafkaSettings;
import weir.store.Store;
import weir.store.TestDatabase;

/** What Kafka accepted is in the database exactly once, whatever happened to Weir. */
class PipelineIT {
    private static final FabricId DEMO = new FabricId("demo");

    @TempDir
    Path folder;

    @Test
    void afterKillAndRestartEverySweepThatKafkaAcceptedIsStoredOnce() throws Exception {
        Server killed = Server.start(folder, Map.of(), "--demo", "--interval", "200ms");
        ProcessHandle leftover = killed.databaseProcess();
        killed.awaitJson("/api/v1/fabrics/demo/hot-links", links -> !links.isEmpty());
        killed.awaitJson(
                "/q/health/ready", health -> health.findValue("written").asLong() > 300);
        killed.process().signal("KILL");

        try (Server restarted = Server.start(folder, Map.of());
                Store store = Store.open(restarted.database())) {
            assertThat(leftover.isAlive()).isFalse();
            Properties login = new Properties();
            login.load(new StringReader(Files.readString(restarted.data().resolve("kafka/client.properties"))));
            Map<String, String> properties =
                    login.stringPropertyNames().stream().collect(Collectors.toMap(name -> name, login::getProperty));
            List<Message> accepted =
                    Ledger.everythingIn(new KafkaSettings(restarted.kafka(), KafkaSettings.DEFAULT_TOPIC, properties));
            List<Message> blocks =
                    accepted.stream().filter(Message.Block.class::isInstance).toList();
            assertThat(blocks).hasSizeGreaterThan(250);
            await().atMost(WeirProcess.PATIENCE).untilAsserted(() -> {
                List<Message> stored = new ArrayList<>();
                TestDatabase.blocks(store, DEMO, stored::add);
                assertThat(stored).hasSameSizeAs(blocks);
                assertThat(Set.copyOf(stored).equals(Set.copyOf(blocks))).isTrue();
                assertThat(store.sweepEnds(DEMO, 0, Nanos.now())).hasSize((int) accepted.stream()
                        .filter(Message.SweepEnd.class::isInstance)
                        .count());
            });
            assertThat(restarted.json("/api/v1/fabrics/demo/hot-links"))
                    .as("the fabric as it last was")
                    .isNotEmpty();
        }
    }
}
