package weir.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.fabric.PortId;
import weir.fabric.TestFabric;
import weir.fabric.counters.Counter;
import weir.ingest.Ibsim;
import weir.store.TestDatabase;

/** The whole path: ibsim and OpenSM, the real perfquery, Kafka, TimescaleDB, the API, and the page in Chromium. */
class HotLinkIT {
    private static final double WORDS_PER_NANO = TestFabric.HDR.gbps() / Byte.SIZE / Counter.BYTES_PER_DATA_WORD;

    @Test
    void theLinkWhoseCountersMoveTopsThePageAtItsRate(@TempDir Path folder) throws Exception {
        TestFabric fabric = TestFabric.tree(2, 3, 4).addHost("<b>odd name", "leaf2");
        PortId hot = fabric.port("leaf1", 6);
        PortId later = fabric.port("leaf2", 7);
        Map<PortId, Double> load = new ConcurrentHashMap<>(Map.of(hot, 0.6, fabric.port("spine0", 1), 0.2));
        ScheduledExecutorService traffic = Executors.newSingleThreadScheduledExecutor();

        try (Ibsim ibsim = Ibsim.start(fabric.topology())) {
            Map<String, String> environment = new HashMap<>(ibsim.environment());
            environment.put("WEIR_POSTGRES_BIN", TestDatabase.timescaleBin().toString());
            Future<?> moving = traffic.scheduleAtFixedRate(new CounterMover(ibsim, load), 0, 10, TimeUnit.MILLISECONDS);

            try (Server weir = Server.start(
                            folder, environment, "--source", "perfquery", "--interval", "2s", "--fabric", "bench");
                    Chromium chromium = new Chromium()) {
                Page page = chromium.open(weir, "/#/fabrics/bench/map");
                Locator top = page.getByTestId("hot-link").first();
                assertThat(top).containsText(Pattern.compile("leaf1.*spine1"));
                assertThat(top).containsText(Pattern.compile("(5[89]|6[012])(\\.\\d)?\\s?%"));
                assertThat(page.getByTestId("simulated")).hasCount(0);

                top.click();
                assertThat(page.getByLabel("Utilization and stall over time").locator("canvas"))
                        .isVisible();
                JsonNode history = weir.awaitJson(
                        "/api/v1/fabrics/bench/links/" + hot + "/history",
                        json -> json.get("points").size() >= 4);
                assertThat(history.at("/link/utilization").asDouble()).isCloseTo(0.6, within(0.02));
                assertThat(TestDatabase.execute(
                                weir.database(), "SELECT hypertable_name FROM timescaledb_information.hypertables"))
                        .contains("block");

                load.put(later, 0.9);
                assertThat(top).containsText("<b>odd name");
                assertThat(moving).isNotDone();
            } finally {
                traffic.shutdownNow();
            }
        }
    }

    /** Keeps each port's data counter where a steady load would have it. */
    private static final class CounterMover implements Runnable {
        private final Ibsim ibsim;
        private final Map<PortId, Double> load;
        private final Map<PortId, Long> since = new HashMap<>();

        CounterMover(Ibsim ibsim, Map<PortId, Double> load) {
            this.ibsim = ibsim;
            this.load = load;
        }

        @Override
        public void run() {
            try {
                for (Map.Entry<PortId, Double> port : load.entrySet()) {
                    long nanos = System.nanoTime() - since.computeIfAbsent(port.getKey(), key -> System.nanoTime());
                    ibsim.set(port.getKey(), Counter.XMIT_DATA.extended(), (long)
                            (Math.max(0, nanos) * port.getValue() * WORDS_PER_NANO));
                }
            } catch (IOException | InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
