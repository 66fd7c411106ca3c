package weir.ingest;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.NoOffsetForPartitionException;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import weir.fabric.sweep.Message;
import weir.formats.envelope.EnvelopeException;
import weir.formats.envelope.Envelopes;
import weir.store.Store;
import weir.store.StoreException;

/**
 * Copies the topic into the store, in batches. Offsets are committed after the rows, and the store ignores repeats, so
 * after a crash each message is there exactly once. Writers of one topic form a consumer group and share its
 * partitions.
 *
 * <p>While the database is away, the batch is tried again. A message that cannot be decoded, is dated in
 * the future or is refused by the store is set aside: counted, logged, and left in Kafka until retention takes it.
 * Messages that retention took before any writer had them are counted as expired. One from a newer Weir is
 * waited at.
 */
public final class StoreWriter implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StoreWriter.class);
    private static final Duration POLL = Duration.ofMillis(500);
    private static final Duration RETRY = Duration.ofSeconds(1);
    private static final Duration LAG_EVERY = Duration.ofSeconds(1);
    private static final Duration LAG_WAIT = Duration.ofSeconds(5);

    /**
     * How the writer is doing. Counts are of messages, since it started.
     *
     * @param expired how many Kafka's retention removed before they were stored
     * @param partitions this writer's share of the topic, in order
     * @param lag how many wait in this writer's partitions; empty until it has any, and while Kafka is away
     * @param failing whether the last attempt to reach Kafka or the database failed
     * @param lastProblem stays after the problem has passed
     */
    public record Status(
            long written,
            long setAside,
            long expired,
            List<Integer> partitions,
            OptionalLong lag,
            boolean failing,
            Optional<String> lastProblem) {}

    private record Entry(ConsumerRecord<byte[], byte[]> record, Message message) {}

    private record Refusal(TopicPartition partition, long offset, String cause) {
        Refusal(ConsumerRecord<byte[], byte[]> record, String cause) {
            this(new TopicPartition(record.topic(), record.partition()), record.offset(), cause);
        }

        String text() {
            return "Set aside the message at offset " + offset + " of " + partition + ": " + cause;
        }
    }

    private final KafkaSettings settings;
    private final Consumer<List<Message>> store;
    private final String restoreMark;
    private final Poller poller = new Poller("weir-store-writer");
    private final AtomicLong written = new AtomicLong();
    private final AtomicLong setAside = new AtomicLong();
    private final AtomicLong expired = new AtomicLong();
    private volatile List<Integer> partitions = List.of();
    private volatile OptionalLong lag = OptionalLong.empty();
    private volatile boolean failing;
    private volatile Optional<String> lastProblem = Optional.empty();
    private long lagMeasuredNanos = System.nanoTime();

    public StoreWriter(KafkaSettings settings, Store store) {
        this(settings, store::write, store.restoreMark());
    }

    StoreWriter(KafkaSettings settings, Consumer<List<Message>> store) {
        this(settings, store, "");
    }

    private StoreWriter(KafkaSettings settings, Consumer<List<Message>> store, String restoreMark) {
        this.restoreMark = restoreMark;
        this.settings = settings;
        this.store = store;
    }

    /** Starts the writer's thread, or throws if Kafka cannot be reached now. */
    public void start() throws IOException, InterruptedException {
        KafkaConsumer<byte[], byte[]> consumer = SweepTopic.consumer(
                settings,
                Map.of(
                        "group.id",
                        settings.topic() + ".store",
                        "max.poll.records",
                        2000,
                        "fetch.min.bytes",
                        256 << 10,
                        "fetch.max.wait.ms",
                        200),
                // Left to reset itself, the consumer would skip what retention took without a word.
                "none");
        consumer.subscribe(List.of(settings.topic()));
        GroupProgress progress = new GroupProgress(consumer, restoreMark);
        poller.start(consumer, () -> step(consumer, progress));
    }

    public Status status() {
        return new Status(written.get(), setAside.get(), expired.get(), partitions, lag, failing, lastProblem);
    }

    /** False once it is closed, or an {@link Error} has ended its thread. */
    public boolean isRunning() {
        return poller.isRunning();
    }

    @Override
    public void close() {
        poller.stop();
    }

    private void step(KafkaConsumer<byte[], byte[]> consumer, GroupProgress progress) {
        try {
            ConsumerRecords<byte[], byte[]> batch = poll(consumer, progress);
            List<Refusal> refusals = new ArrayList<>();
            partitions = consumer.assignment().stream()
                    .map(TopicPartition::partition)
                    .sorted()
                    .toList();
            if (!batch.nextOffsets().isEmpty() && storeOrRewind(batch, consumer, refusals)) {
                progress.commit(
                        batch.nextOffsets(),
                        refusals.stream().map(Refusal::partition).toList());
                failing = false;
            }
            if (System.nanoTime() - lagMeasuredNanos >= LAG_EVERY.toNanos()) {
                lag = measureLag(consumer);
                lagMeasuredNanos = System.nanoTime();
                if (lag.equals(OptionalLong.of(0))) {
                    failing = false;
                }
            }
        } catch (RebalanceInProgressException | CommitFailedException e) {
            LOG.debug("The partitions are moving, and their next owner repeats the batch", e);
        } catch (NoOffsetForPartitionException e) {
            consumer.seekToBeginning(e.partitions());
        } catch (KafkaException e) {
            lag = OptionalLong.empty();
            fail(String.valueOf(SweepTopic.failure(settings, e).getMessage()));
        }
    }

    private ConsumerRecords<byte[], byte[]> poll(KafkaConsumer<byte[], byte[]> consumer, GroupProgress progress) {
        try {
            return progress.poll(POLL);
        } catch (OffsetOutOfRangeException e) {
            resumeAtOldest(e.offsetOutOfRangePartitions(), consumer, progress);
            return ConsumerRecords.empty();
        }
    }

    /** A position beyond the end means that the topic was made anew. Reading all of it again is harmless. */
    private void resumeAtOldest(
            Map<TopicPartition, Long> positions, KafkaConsumer<byte[], byte[]> consumer, GroupProgress progress) {
        consumer.beginningOffsets(positions.keySet(), SweepTopic.WAIT).forEach((partition, oldest) -> {
            consumer.seek(partition, oldest);
            long missed = oldest - positions.getOrDefault(partition, oldest);
            if (missed > 0) {
                String problem = "Kafka's retention removed " + missed + " of the messages in " + partition
                        + " before they were stored. Lengthen the topic's retention, or add writers.";
                LOG.error("{}", problem);
                lastProblem = Optional.of(problem);
                expired.addAndGet(missed);
            }
            progress.skipTo(partition, oldest, Math.max(0, missed));
        });
    }

    /** Rewinding, not waiting here, keeps the writer polling and so in its group however long the database is away. */
    private boolean storeOrRewind(
            ConsumerRecords<byte[], byte[]> batch, KafkaConsumer<byte[], byte[]> consumer, List<Refusal> refusals) {
        List<Entry> entries = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> record : batch) {
            try {
                Message message = Envelopes.decode(Objects.requireNonNullElse(record.value(), new byte[0]));
                FutureSweep.of(message, record)
                        .ifPresentOrElse(
                                future -> refusals.add(new Refusal(record, future.cause())),
                                () -> entries.add(new Entry(record, message)));
            } catch (EnvelopeException e) {
                refusals.add(new Refusal(record, String.valueOf(e.getMessage())));
            }
        }
        try {
            write(entries, refusals);
        } catch (StoreException e) {
            batch.partitions()
                    .forEach(partition -> consumer.seek(
                            partition, batch.records(partition).get(0).offset()));
            fail(String.valueOf(e.getMessage()));
            return false;
        }
        Set<String> causes = new HashSet<>();
        for (Refusal refusal : refusals) {
            // A sweep has a message for each switch.
            LOG.atLevel(causes.add(refusal.cause()) ? Level.WARN : Level.DEBUG).log("{}", refusal.text());
            lastProblem = Optional.of(refusal.text());
        }
        setAside.addAndGet(refusals.size());
        written.addAndGet(batch.count() - refusals.size());
        return true;
    }

    /** Halves a refused batch until the messages at fault stand alone. Throws only what is worth trying again. */
    private void write(List<Entry> entries, List<Refusal> refusals) {
        if (entries.isEmpty()) {
            return;
        }
        try {
            store.accept(entries.stream().map(Entry::message).toList());
        } catch (RuntimeException e) {
            if (e instanceof StoreException failure && failure.isTransient()) {
                throw e;
            }
            if (entries.size() == 1) {
                refusals.add(new Refusal(
                        entries.get(0).record(), String.valueOf(e instanceof StoreException ? e.getMessage() : e)));
            } else {
                write(entries.subList(0, entries.size() / 2), refusals);
                write(entries.subList(entries.size() / 2, entries.size()), refusals);
            }
        }
    }

    private static OptionalLong measureLag(KafkaConsumer<byte[], byte[]> consumer) {
        Set<TopicPartition> partitions = consumer.assignment();
        if (partitions.isEmpty()) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(consumer.endOffsets(partitions, LAG_WAIT).entrySet().stream()
                .mapToLong(end -> Math.max(0, end.getValue() - consumer.position(end.getKey(), LAG_WAIT)))
                .sum());
    }

    private void fail(String problem) {
        if (poller.isStopped()) {
            return;
        }
        if (!failing || !lastProblem.equals(Optional.of(problem))) {
            LOG.warn("{} (trying again)", problem);
        }
        lastProblem = Optional.of(problem);
        failing = true;
        poller.rest(RETRY);
    }
}
