package weir.ingest;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.formats.envelope.Envelopes;

/**
 * Moves a writer's offsets, each with its {@link OffsetNote}, but never past a message from a newer Weir. That one is
 * not damaged, so its partition waits for a writer that can read it while the other partitions go on.
 */
final class GroupProgress {
    private static final Logger LOG = LoggerFactory.getLogger(GroupProgress.class);

    /** Retention may have taken the message by then. */
    private static final Duration LOOK_AGAIN = Duration.ofSeconds(10);

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Map<TopicPartition, Long> reported = new HashMap<>();
    private long resumedNanos = System.nanoTime();

    GroupProgress(KafkaConsumer<byte[], byte[]> consumer) {
        this.consumer = consumer;
    }

    /** The next records, up to the first newer one of each partition. Store them or rewind before the next call. */
    ConsumerRecords<byte[], byte[]> poll(Duration wait) {
        if (System.nanoTime() - resumedNanos > LOOK_AGAIN.toNanos()) {
            consumer.resume(consumer.paused());
            resumedNanos = System.nanoTime();
        }
        ConsumerRecords<byte[], byte[]> batch = consumer.poll(wait);
        Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> readable = new HashMap<>();
        Map<TopicPartition, OffsetAndMetadata> next = new HashMap<>(batch.nextOffsets());
        for (TopicPartition partition : batch.partitions()) {
            List<ConsumerRecord<byte[], byte[]>> records = batch.records(partition);
            List<ConsumerRecord<byte[], byte[]>> before =
                    records.stream().takeWhile(record -> !isNewer(record)).toList();
            if (before.size() < records.size()) {
                long offset = records.get(before.size()).offset();
                consumer.seek(partition, offset);
                consumer.pause(Set.of(partition));
                next.put(partition, new OffsetNote(0, true).on(new OffsetAndMetadata(offset)));
                report(partition, offset);
            }
            if (!before.isEmpty()) {
                readable.put(partition, before);
            }
        }
        return new ConsumerRecords<>(readable, next);
    }

    /** @param setAside the partition of each message of the batch that was set aside */
    void commit(Map<TopicPartition, OffsetAndMetadata> nextOffsets, List<TopicPartition> setAside) {
        // Read anew each time, since another writer may have had the partition in between.
        Map<TopicPartition, OffsetAndMetadata> earlier = consumer.committed(nextOffsets.keySet(), SweepTopic.WAIT);
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>(nextOffsets);
        offsets.replaceAll((partition, next) -> new OffsetNote(
                        OffsetNote.of(earlier.get(partition)).setAside() + Collections.frequency(setAside, partition),
                        OffsetNote.of(next).heldByNewer())
                .on(next));
        consumer.commitSync(offsets, SweepTopic.WAIT);
    }

    /** Another program's Protobuf can begin like a newer envelope, but it lacks Weir's {@code FABRIC/...} key. */
    private static boolean isNewer(ConsumerRecord<byte[], byte[]> record) {
        return record.value() != null
                && Envelopes.isNewer(record.value())
                && record.key() != null
                && new String(record.key(), StandardCharsets.UTF_8).indexOf('/') > 0;
    }

    private void report(TopicPartition partition, long offset) {
        if (!Objects.equals(reported.put(partition, offset), offset)) {
            LOG.error(
                    "The message at offset {} of {} was written by a newer Weir. Upgrade this writer: it stores"
                            + " nothing more of that partition, and skips nothing.",
                    offset,
                    partition);
        }
    }
}
