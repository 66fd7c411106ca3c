package weir.ingest;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** Asks Kafka how far the topic reaches and how far its writers have come, in whichever processes they run. */
public final class TopicGauge implements AutoCloseable {
    /**
     * Offsets are by partition.
     *
     * @param stored the first offset that still waits for a writer
     * @param writers the members of the consumer group
     * @param setAside messages that the group has ever set aside
     * @param expired messages that retention removed before the group had stored them
     * @param heldByNewer partitions that stand at a message from a newer Weir
     */
    public record Reading(
            Map<Integer, Long> ends,
            Map<Integer, Long> stored,
            int writers,
            long setAside,
            long expired,
            int heldByNewer) {}

    private final KafkaSettings settings;
    private final Admin admin;

    public TopicGauge(KafkaSettings settings) {
        this.settings = settings;
        admin = SweepTopic.admin(settings);
    }

    public Reading read() throws IOException, InterruptedException {
        try {
            List<TopicPartition> partitions = partitions();
            Map<Integer, Long> stored = offsets(partitions, OffsetSpec.earliest());
            Map<Integer, Long> ends = offsets(partitions, OffsetSpec.latest());
            Map<TopicPartition, OffsetAndMetadata> committed = admin.listConsumerGroupOffsets(group())
                    .partitionsToOffsetAndMetadata()
                    .get();
            long setAside = 0;
            long expired = 0;
            int held = 0;
            for (TopicPartition partition : partitions) {
                OffsetAndMetadata offset = committed.get(partition);
                if (offset != null) {
                    stored.merge(partition.partition(), offset.offset(), Math::max);
                    OffsetNote note = OffsetNote.of(offset);
                    setAside += note.setAside();
                    expired += note.expired();
                    held += note.heldByNewer() ? 1 : 0;
                }
            }
            return new Reading(ends, stored, writers(), setAside, expired, held);
        } catch (ExecutionException | KafkaException e) {
            throw SweepTopic.failure(settings, e);
        }
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }

    private String group() {
        return settings.topic() + ".store";
    }

    private List<TopicPartition> partitions() throws ExecutionException, InterruptedException {
        return admin.describeTopics(List.of(settings.topic())).allTopicNames().get().values().stream()
                .flatMap(topic -> topic.partitions().stream())
                .map(partition -> new TopicPartition(settings.topic(), partition.partition()))
                .toList();
    }

    private Map<Integer, Long> offsets(List<TopicPartition> partitions, OffsetSpec which)
            throws ExecutionException, InterruptedException {
        Map<Integer, Long> offsets = new HashMap<>();
        admin.listOffsets(partitions.stream().collect(Collectors.toMap(partition -> partition, partition -> which)))
                .all()
                .get()
                .forEach((partition, found) -> offsets.put(partition.partition(), found.offset()));
        return offsets;
    }

    private int writers() throws ExecutionException, InterruptedException {
        try {
            return admin.describeConsumerGroups(List.of(group())).all().get().values().stream()
                    .mapToInt(group -> group.members().size())
                    .sum();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof GroupIdNotFoundException) {
                return 0;
            }
            throw e;
        }
    }
}
