package weir.monitor.serve;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.fabric.Nanos;
import weir.ingest.KafkaSettings;
import weir.ingest.TopicLimits;
import weir.monitor.Rounds;
import weir.monitor.advice.Advisories;
import weir.store.DiskUse;
import weir.store.Retention;
import weir.store.RetentionPolicy;
import weir.store.Store;
import weir.store.UploadRoom;
import weir.store.embedded.EmbeddedPostgres;

/** Holds Kafka and the database to their limits of age and size, for as long as Weir runs. */
public final class Housekeeping implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofSeconds(30);
    private static final Duration LONGEST_IN_KAFKA = Duration.ofDays(3);
    private static final int KAFKA_PARTS = 8;

    /** @param kafkaBytes the topic's size, or null for a share of the budget in the embedded Kafka and no limit elsewhere */
    public record Settings(RetentionPolicy policy, @Nullable Long kafkaBytes) {
        Optional<TopicLimits> topicLimits(boolean embedded) {
            if (kafkaBytes == null && !embedded) {
                return Optional.empty();
            }
            return Optional.of(new TopicLimits(
                    kafkaBytes != null ? kafkaBytes : policy.budgetBytes() / KAFKA_PARTS,
                    Collections.min(List.of(policy.raw(), LONGEST_IN_KAFKA))));
        }
    }

    private final KafkaSettings kafka;
    private final Advisories advisories;
    private final Retention retention;
    private final List<Path> folders = new ArrayList<>();
    private final Rounds databaseRounds;
    private final Rounds kafkaRounds;
    private Optional<TopicLimits> topicToLimit;
    private boolean logToLimit;
    private volatile Optional<DiskUse> use = Optional.empty();

    Housekeeping(
            MonitorSettings settings,
            KafkaSettings kafka,
            Store store,
            FabricDeletion deletion,
            Advisories advisories) {
        this.kafka = kafka;
        this.advisories = advisories;
        retention = new Retention(store, settings.retention().policy(), deletion::evict);
        topicToLimit = settings.retention().topicLimits(settings.kafka() == null);
        logToLimit = settings.database() == null;
        if (settings.kafka() == null) {
            folders.add(settings.dataFolder().resolve("kafka"));
        }
        if (settings.database() == null) {
            folders.add(EmbeddedPostgres.writeAheadLog(settings.dataFolder().resolve("postgres")));
        }
        databaseRounds = new Rounds("weir-retention", PAUSE, this::trimDatabase);
        kafkaRounds = new Rounds("weir-topic-limits", PAUSE, this::limitTopic);
    }

    /** As of the last round. Empty until the first has ended. */
    public Optional<DiskUse> diskUse() {
        return use;
    }

    @Override
    public void close() {
        kafkaRounds.close();
        databaseRounds.close();
    }

    UploadRoom roomForUploads() {
        return retention.roomForUploads(Nanos.now(), besideBytes());
    }

    private long besideBytes() {
        return folders.stream().mapToLong(Housekeeping::bytesIn).sum();
    }

    private void trimDatabase() {
        long besideBytes = besideBytes();
        try {
            retention.enforce(Nanos.now(), besideBytes);
            advisories.keepFrom(retention.oldestKeptNanos());
        } finally {
            use = Optional.of(retention.measure(besideBytes));
        }
        if (logToLimit) {
            retention.limitWriteAheadLog();
            logToLimit = false;
        }
    }

    private void limitTopic() {
        try {
            if (topicToLimit.isPresent()) {
                topicToLimit.get().applyTo(kafka);
                topicToLimit = Optional.empty();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Files come and go while it counts. */
    private static long bytesIn(Path folder) {
        var sum = new SimpleFileVisitor<Path>() {
            long bytes;

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                bytes += attributes.size();
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException gone) {
                return FileVisitResult.CONTINUE;
            }
        };
        try {
            Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, sum);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return sum.bytes;
    }
}
