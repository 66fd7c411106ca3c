package weir.ingest;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.fabric.sweep.Message;
import weir.formats.envelope.EnvelopeException;
import weir.formats.envelope.Envelopes;

/** Follows the whole topic from its end. It joins no group and commits nothing, so any number of feeds see all. */
public final class LiveFeed implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LiveFeed.class);
    private static final Duration POLL = Duration.ofMillis(100);
    /** Several sweeps of the largest fabric, which has a message for each switch. */
    private static final long MAX_LAG_MESSAGES = 100_000;

    /** Called on the feed's one thread. An exception is logged, and the feed goes on. */
    public interface Listener {
        void onMessage(Message message);

        /** Comes after every poll, with or without messages: at least every 200 ms unless the listener is slow. */
        void onIdle();
    }

    private final KafkaSettings settings;
    private final Listener listener;
    private final long maxLagMessages;
    private final Poller poller = new Poller("weir-live-feed");
    private final Map<Integer, Long> positions = new ConcurrentHashMap<>();
    private final List<Consumer<FutureSweep>> onFutureSweep = new CopyOnWriteArrayList<>();
    private @Nullable String lastProblem;

    public LiveFeed(KafkaSettings settings, Listener listener) {
        this(settings, listener, MAX_LAG_MESSAGES);
    }

    LiveFeed(KafkaSettings settings, Listener listener, long maxLagMessages) {
        this.maxLagMessages = maxLagMessages;
        this.settings = settings;
        this.listener = listener;
    }

    /**
     * Whatever Kafka accepts after this returns reaches the listener, unless that falls so far behind that the feed
     * jumps to the end. Throws if Kafka cannot be reached now.
     */
    public void start() throws IOException, InterruptedException {
        // The reset applies to partitions that are added later, and after retention has overtaken the feed.
        KafkaConsumer<byte[], byte[]> consumer = SweepTopic.consumer(
                settings, Map.of("max.poll.records", 2000, "metadata.max.age.ms", 10_000), "earliest");
        try {
            List<TopicPartition> partitions = awaitPartitions(consumer);
            consumer.assign(partitions);
            seekToEnd(consumer);
        } catch (KafkaException e) {
            consumer.close();
            throw SweepTopic.failure(settings, e);
        }
        poller.start(consumer, () -> step(consumer));
    }

    /** Tells the subscriber, on the feed's thread, of each sweep that the listener is spared. */
    public void onFutureSweep(Consumer<FutureSweep> subscriber) {
        onFutureSweep.add(subscriber);
    }

    /** For each partition, the first offset that the listener has not had. */
    public Map<Integer, Long> positions() {
        return Map.copyOf(positions);
    }

    public boolean isRunning() {
        return poller.isRunning();
    }

    @Override
    public void close() {
        poller.stop();
    }

    /** A topic that was just created takes a moment to reach every broker. */
    private List<TopicPartition> awaitPartitions(KafkaConsumer<byte[], byte[]> consumer) {
        long deadline = System.nanoTime() + SweepTopic.WAIT.toNanos();
        while (System.nanoTime() - deadline < 0 && !poller.isStopped()) {
            List<TopicPartition> partitions = partitions(consumer, SweepTopic.WAIT);
            if (!partitions.isEmpty()) {
                return partitions;
            }
            poller.rest(POLL);
        }
        throw new KafkaException("it has no topic " + settings.topic());
    }

    private List<TopicPartition> partitions(KafkaConsumer<byte[], byte[]> consumer, Duration wait) {
        return consumer.partitionsFor(settings.topic(), wait).stream()
                .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                .toList();
    }

    private void step(KafkaConsumer<byte[], byte[]> consumer) {
        try {
            ConsumerRecords<byte[], byte[]> batch = consumer.poll(POLL);
            batch.forEach(this::deliver);
            batch.nextOffsets().forEach((partition, next) -> positions.put(partition.partition(), next.offset()));
            List<TopicPartition> partitions = partitions(consumer, Duration.ZERO);
            if (!consumer.assignment().containsAll(partitions)) {
                consumer.assign(partitions);
            }
            jumpIfFarBehind(consumer);
        } catch (KafkaException e) {
            if (poller.isStopped()) {
                return;
            }
            report("The live feed cannot read from Kafka", e);
            poller.rest(POLL.dividedBy(2));
        }
        try {
            listener.onIdle();
        } catch (RuntimeException e) {
            report("The live feed's listener failed", e);
        }
    }

    private void jumpIfFarBehind(KafkaConsumer<byte[], byte[]> consumer) {
        long lag = consumer.assignment().stream()
                .mapToLong(partition -> consumer.currentLag(partition).orElse(0))
                .sum();
        if (lag > maxLagMessages) {
            LOG.warn("The live view is {} messages behind, and jumps to the newest. Storage is not affected.", lag);
            seekToEnd(consumer);
        }
    }

    private void seekToEnd(KafkaConsumer<byte[], byte[]> consumer) {
        consumer.endOffsets(consumer.assignment(), SweepTopic.WAIT).forEach((partition, end) -> {
            consumer.seek(partition, end);
            positions.put(partition.partition(), end);
        });
    }

    private void deliver(ConsumerRecord<byte[], byte[]> record) {
        try {
            Message message = Envelopes.decode(Objects.requireNonNullElse(record.value(), new byte[0]));
            FutureSweep future = FutureSweep.of(message, record).orElse(null);
            if (future == null) {
                listener.onMessage(message);
            } else if (message instanceof Message.SweepEnd) {
                onFutureSweep.forEach(subscriber -> subscriber.accept(future));
            }
        } catch (EnvelopeException e) {
            LOG.debug("The live feed skips a message, which the store writer reports", e);
        } catch (RuntimeException e) {
            report("The live feed's listener failed", e);
        }
    }

    /** Logs a problem once, not for each of a thousand messages a second. */
    private void report(String what, RuntimeException problem) {
        if (!problem.toString().equals(lastProblem)) {
            LOG.error("{}", what, problem);
            lastProblem = problem.toString();
        }
    }
}
