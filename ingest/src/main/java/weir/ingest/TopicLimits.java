package weir.ingest;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;

/**
 * How much Kafka keeps of the topic.
 *
 * @param bytes of all partitions together, in one replica
 */
public record TopicLimits(long bytes, Duration age) {
    /** Kafka deletes whole segments, so a partition may hold one more than its limits say. */
    private static final int SEGMENTS = 8;

    private static final long SMALLEST_SEGMENT_BYTES = 1L << 20;
    private static final long LARGEST_SEGMENT_BYTES = 1L << 30;

    /** Creates the topic if need be. Its other settings stay. */
    public void applyTo(KafkaSettings settings) throws IOException, InterruptedException {
        SweepTopic.createIfMissing(settings);
        try {
            Admin admin = SweepTopic.admin(settings);
            try {
                int partitions = Objects.requireNonNull(admin.describeTopics(List.of(settings.topic()))
                                .allTopicNames()
                                .get()
                                .get(settings.topic()))
                        .partitions()
                        .size();
                ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, settings.topic());
                admin.incrementalAlterConfigs(Map.of(topic, changes(bytes / partitions)))
                        .all()
                        .get();
            } finally {
                admin.close(Duration.ZERO);
            }
        } catch (ExecutionException | KafkaException e) {
            throw SweepTopic.failure(settings, e);
        }
    }

    private List<AlterConfigOp> changes(long partitionBytes) {
        long segmentBytes =
                Math.max(SMALLEST_SEGMENT_BYTES, Math.min(LARGEST_SEGMENT_BYTES, partitionBytes / SEGMENTS));
        return List.of(
                set(TopicConfig.SEGMENT_BYTES_CONFIG, segmentBytes),
                set(TopicConfig.RETENTION_BYTES_CONFIG, Math.max(segmentBytes, partitionBytes - segmentBytes)),
                set(TopicConfig.SEGMENT_MS_CONFIG, age.toMillis() / SEGMENTS),
                set(TopicConfig.RETENTION_MS_CONFIG, age.toMillis()));
    }

    private static AlterConfigOp set(String name, long value) {
        return new AlterConfigOp(new ConfigEntry(name, Long.toString(value)), AlterConfigOp.OpType.SET);
    }
}
