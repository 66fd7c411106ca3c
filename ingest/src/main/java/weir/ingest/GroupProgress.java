package weir.ingest;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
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
import weir.formats.envelope.EnvelopeException;
import weir.formats.envelope.Envelopes;

/**
 * Keeps a writer's offsets true of the database, each with its {@link OffsetNote}.
 *
 * <p>They never pass a message from a newer Weir. That one is not damaged, so its partition waits for a writer that
 * can read it while the other partitions go on.
 *
 * <p>After a restore they are ahead of the database, so each partition is read once more from its beginning. The store
 * ignores what it has. Recordings are left out of that, or those that were deleted would come back.
 */
final class GroupProgress {
    private static final Logger LOG = LoggerFactory.getLogger(GroupProgress.class);

    /** Retention may have taken a newer message by then. */
    private static final Duration LOOK_AGAIN = Duration.ofSeconds(10);

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final String restore;
    private final Map<TopicPartition, Long> repeatsUntil = new HashMap<>();
    private final Map<TopicPartition, Long> reported = new HashMap<>();
    private long resumedNanos = System.nanoTime();

    /** @param restore the database's {@link Store#restoreMark} */
    GroupProgress(KafkaConsumer<byte[], byte[]> consumer, String restore) {
        this.consumer = consumer;
        this.restore = restore;
    }

    /** The next records that are to be stored. Store them or rewind before the next call. */
    ConsumerRecords<byte[], byte[]> poll(Duration wait) {
        if (System.nanoTime() - resumedNanos > LOOK_AGAIN.toNanos()) {
            consumer.resume(consumer.paused());
            resumedNanos = System.nanoTime();
        }
        ConsumerRecords<byte[], byte[]> batch = consumer.poll(wait);
        repeatsUntil.keySet().retainAll(consumer.assignment());
        if (!restore.isEmpty() && !repeatsUntil.keySet().containsAll(consumer.assignment())) {
            batch.partitions()
                    .forEach(partition -> consumer.seek(
                            partition, batch.records(partition).get(0).offset()));
            rewindForRestore();
            return ConsumerRecords.empty();
        }
        Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> wanted = new HashMap<>();
        Map<TopicPartition, OffsetAndMetadata> next = new HashMap<>(batch.nextOffsets());
        for (TopicPartition partition : batch.partitions()) {
            List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
            for (ConsumerRecord<byte[], byte[]> record : batch.records(partition)) {
                if (isNewer(record)) {
                    next.put(partition, holdAt(partition, record.offset()));
                    break;
                }
                if (record.offset() >= repeatsUntil.getOrDefault(partition, 0L) || !isRecording(record)) {
                    records.add(record);
                }
            }
            if (!records.isEmpty()) {
                wanted.put(partition, records);
            }
        }
        return new ConsumerRecords<>(wanted, next);
    }

    /** @param setAside the partition of each message that was set aside since the last commit */
    void commit(Map<TopicPartition, OffsetAndMetadata> nextOffsets, List<TopicPartition> setAside) {
        commit(nextOffsets, setAside, 0);
    }

    /** Moves a partition to its oldest offset, past so many messages that expired. */
    void skipTo(TopicPartition partition, long oldest, long expired) {
        commit(Map.of(partition, new OffsetAndMetadata(oldest)), List.of(), expired);
    }

    private void commit(
            Map<TopicPartition, OffsetAndMetadata> nextOffsets, List<TopicPartition> setAside, long expired) {
        // Read anew each time, since another writer may have had the partition in between.
        Map<TopicPartition, OffsetAndMetadata> earlier = consumer.committed(nextOffsets.keySet(), SweepTopic.WAIT);
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>(nextOffsets);
        offsets.replaceAll((partition, next) -> {
            OffsetNote note = OffsetNote.of(earlier.get(partition));
            long count = note.setAside() + Collections.frequency(setAside, partition);
            return new OffsetNote(
                            count,
                            note.expired() + expired,
                            OffsetNote.of(next).heldByNewer(),
                            restore,
                            note.repeatsUntil())
                    .on(next);
        });
        consumer.commitSync(offsets, SweepTopic.WAIT);
    }

    /** The rewind is committed with the restore's mark, so it happens once whichever writer has the partition next. */
    private void rewindForRestore() {
        Set<TopicPartition> partitions = new HashSet<>(consumer.assignment());
        partitions.removeAll(repeatsUntil.keySet());
        Map<TopicPartition, OffsetAndMetadata> committed = consumer.committed(partitions, SweepTopic.WAIT);
        consumer.beginningOffsets(partitions, SweepTopic.WAIT).forEach((partition, oldest) -> {
            OffsetAndMetadata offset = committed.get(partition);
            OffsetNote note = OffsetNote.of(offset);
            if (offset != null && !note.restore().equals(restore)) {
                LOG.info("The database was restored, so {} is read again from offset {}", partition, oldest);
                note = new OffsetNote(
                        0, note.expired(), false, restore, Math.max(offset.offset(), note.repeatsUntil()));
                consumer.seek(partition, oldest);
                consumer.commitSync(Map.of(partition, note.on(new OffsetAndMetadata(oldest))), SweepTopic.WAIT);
            }
            repeatsUntil.put(partition, note.repeatsUntil());
        });
    }

    private OffsetAndMetadata holdAt(TopicPartition partition, long offset) {
        consumer.seek(partition, offset);
        consumer.pause(Set.of(partition));
        if (!Objects.equals(reported.put(partition, offset), offset)) {
            LOG.error(
                    "The message at offset {} of {} was written by a newer Weir. Upgrade this writer: it stores"
                            + " nothing more of that partition, and skips nothing.",
                    offset,
                    partition);
        }
        return new OffsetNote(0, 0, true, restore, 0).on(new OffsetAndMetadata(offset));
    }

    /** Another program's Protobuf can begin like a newer envelope, but it lacks Weir's {@code FABRIC/...} key. */
    private static boolean isNewer(ConsumerRecord<byte[], byte[]> record) {
        return record.value() != null
                && Envelopes.isNewer(record.value())
                && record.key() != null
                && new String(record.key(), StandardCharsets.UTF_8).indexOf('/') > 0;
    }

    private static boolean isRecording(ConsumerRecord<byte[], byte[]> record) {
        try {
            return record.value() != null && Recordings.holds(Envelopes.decode(record.value()));
        } catch (EnvelopeException forTheWriterToSetAside) {
            return false;
        }
    }
}
