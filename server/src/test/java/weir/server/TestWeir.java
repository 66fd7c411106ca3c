package weir.server;

import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.assertj.core.util.Files;
import org.jspecify.annotations.Nullable;
import weir.analytics.report.FabricSettings;
import weir.fabric.demand.Roles;
import weir.monitor.serve.Housekeeping;
import weir.monitor.serve.Monitor;
import weir.monitor.serve.MonitorSettings;
import weir.server.access.AccessSettings;
import weir.store.RetentionPolicy;

/** What {@code weir serve} starts before Quarkus, with its own Kafka and database. */
public final class TestWeir implements QuarkusTestResourceLifecycleManager {
    private final Path folder = Files.newTemporaryFolder().toPath();
    private @Nullable Monitor monitor;

    @Override
    public Map<String, String> start() {
        Duration forGood = Duration.ofDays(36_500);
        try {
            monitor = Monitor.start(new MonitorSettings(
                    folder,
                    null,
                    null,
                    true,
                    List.of(),
                    new MonitorSettings.Spooling(folder.resolve("spool"), 1 << 20),
                    FabricSettings.NONE,
                    List.of(),
                    Roles.NONE,
                    new Housekeeping.Settings(new RetentionPolicy(1L << 34, forGood, forGood, forGood), null)));
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
        WebServer.prepare(monitor, new AccessSettings(InetAddress.getLoopbackAddress(), 0, null, null, null), () -> {});
        return Map.of("quarkus.http.test-host", "127.0.0.1", "quarkus.http.test-port", "0");
    }

    @Override
    public void stop() {
        if (monitor != null) {
            monitor.close();
        }
        Files.delete(folder.toFile());
    }
}
