package weir.monitor.serve;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import weir.ingest.EmbeddedKafka;
import weir.ingest.KafkaSettings;
import weir.monitor.StartupException;
import weir.store.DatabaseSettings;
import weir.store.Store;
import weir.store.embedded.EmbeddedPostgres;

/** Kafka and the database: the site's own where settings name them, else started here. */
record Backends(KafkaSettings kafka, Store store, @Nullable EmbeddedKafka embeddedKafka) {
    /** Starts the two side by side, since each takes seconds. */
    static Backends start(MonitorSettings settings, DataFolder folder, ShutdownStack started)
            throws IOException, InterruptedException {
        FutureTask<Store> store = new FutureTask<>(() -> started.add(Store.open(database(settings, folder, started))));
        Thread starter = new Thread(store, "weir-database-start");
        starter.start();
        KafkaSettings kafka = settings.kafka();
        EmbeddedKafka embedded = null;
        try {
            if (kafka == null) {
                embedded = embeddedKafka(folder, started);
                kafka = embedded.settings();
            }
        } finally {
            starter.join();
        }
        try {
            return new Backends(kafka, store.get(), embedded);
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new StartupException(Objects.requireNonNullElse(cause.getMessage(), cause.toString()), cause);
        }
    }

    Optional<String> kafkaOutage() {
        return Optional.ofNullable(embeddedKafka).flatMap(EmbeddedKafka::outage);
    }

    private static DatabaseSettings database(MonitorSettings settings, DataFolder folder, ShutdownStack started) {
        DatabaseSettings own = settings.database();
        return own != null
                ? own
                : started.add(EmbeddedPostgres.start(folder.resolve("postgres")))
                        .settings();
    }

    private static EmbeddedKafka embeddedKafka(DataFolder folder, ShutdownStack started) throws IOException {
        // Keeping the port lets a separate collector carry on after a restart.
        Path portFile = folder.resolve("kafka.port");
        EmbeddedKafka embedded = started.add(EmbeddedKafka.start(folder.resolve("kafka"), lastPortIfFree(portFile)));
        String address = embedded.settings().bootstrapServers();
        Files.writeString(portFile, address.substring(address.lastIndexOf(':') + 1) + "\n");
        return embedded;
    }

    private static int lastPortIfFree(Path portFile) {
        try (ServerSocket probe = new ServerSocket(
                Integer.parseInt(Files.readString(portFile).strip()), 1, InetAddress.getLoopbackAddress())) {
            return probe.getLocalPort();
        } catch (IOException | IllegalArgumentException noneOrTaken) {
            return 0;
        }
    }
}
