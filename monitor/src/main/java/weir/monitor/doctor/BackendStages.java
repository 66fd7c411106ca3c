package weir.monitor.doctor;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.ingest.KafkaProbe;
import weir.ingest.KafkaSettings;
import weir.store.DatabaseSettings;
import weir.store.embedded.DatabaseProbe;

/** Whether Kafka and the database can be reached, or started. Neither is changed. */
public final class BackendStages {
    private BackendStages() {}

    /** @param settings null for the embedded one */
    public static Stage kafka(@Nullable KafkaSettings settings, Path dataFolder) {
        return new Stage("kafka", () -> {
            if (settings != null) {
                return StageOutcome.ok(
                        settings.bootstrapServers() + " answers, with " + KafkaProbe.brokers(settings) + " brokers.");
            }
            Path existing = dataFolder.toAbsolutePath();
            while (!Files.exists(existing)) {
                existing = Objects.requireNonNull(existing.getParent());
            }
            return Files.isDirectory(existing) && Files.isWritable(existing)
                    ? StageOutcome.ok("Weir will run its own in " + dataFolder + ", where "
                            + (existing.toFile().getUsableSpace() >> 30) + " GiB are free.")
                    : StageOutcome.failed(
                            existing + " is not a folder that this user can write. Choose another with --data.");
        });
    }

    /** @param settings null for the embedded one */
    public static Stage database(@Nullable DatabaseSettings settings, Path dataFolder) {
        return new Stage(
                "database",
                () -> StageOutcome.ok(
                        settings != null
                                ? DatabaseProbe.describe(settings)
                                : DatabaseProbe.describeEmbedded(dataFolder.resolve("postgres"))));
    }
}
