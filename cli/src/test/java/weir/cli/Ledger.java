package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.awaitility.core.ConditionFactory;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Slot;
import weir.formats.envelope.EnvelopeException;
import weir.formats.envelope.Envelopes;
import weir.ingest.KafkaSettings;
import weir.store.Store;
import weir.store.StoreException;
import weir.store.TestDatabase;

/** Holds what collectors said they had accepted, and what Kafka has, against the database. */
final class Ledger {
    private static final Pattern ACCEPTED = Pattern.compile("(?m)^(\\S+)  \\d+ ports in [\\d.]+ s\\n");

    private Ledger() {}

    /** The slots that runs of {@code weir collect} have reported as accepted. */
    static List<Instant> accepted(List<WeirProcess> collectors) {
        return collectors.stream()
                .flatMap(collector -> ACCEPTED.matcher(collector.err()).results())
                .map(line -> Instant.parse(line.group(1)))
                .toList();
    }

    static void awaitMoreSweeps(List<WeirProcess> collectors) {
        int before = accepted(collectors).size();
        await().atMost(WeirProcess.PATIENCE).until(() -> accepted(collectors).size() >= before + 2);
    }

    /** Waits until each sweep accepted so far has one end in the store, and just as many blocks as that end counts. */
    static void assertStoredOnce(List<WeirProcess> collectors, FabricId fabric, Store store) {
        awaitMoreSweeps(collectors);
        List<Instant> accepted = accepted(collectors);
        patiently().untilAsserted(() -> {
            List<Message.SweepEnd> ends = store.sweepEnds(fabric, 0, Long.MAX_VALUE).stream()
                    .filter(end -> accepted.contains(Nanos.toInstant(end.slot().startNanos())))
                    .toList();
            assertThat(ends)
                    .extracting(end -> Nanos.toInstant(end.slot().startNanos()))
                    .containsExactlyElementsOf(accepted);
            Map<Slot, Integer> blocks = new HashMap<>();
            TestDatabase.blocks(store, fabric, block -> blocks.merge(block.slot(), 1, Integer::sum));
            assertThat(ends).allSatisfy(end -> assertThat(blocks).containsEntry(end.slot(), end.blocks()));
        });
    }

    /** Waits until the fabric's blocks and ends in the store are just those among these messages, each once. */
    static void assertStoredOnce(Collection<Message> messages, FabricId fabric, Store store) {
        Set<Message> expected = messages.stream()
                .filter(message -> message.fabric().equals(fabric))
                .filter(message -> message instanceof Message.Block || message instanceof Message.SweepEnd)
                .collect(Collectors.toSet());
        assertThat(expected).isNotEmpty();
        patiently().untilAsserted(() -> {
            List<Message> stored = new ArrayList<>(store.sweepEnds(fabric, 0, Long.MAX_VALUE));
            TestDatabase.blocks(store, fabric, stored::add);
            assertThat(stored.size()).isEqualTo(expected.size());
            assertThat(Set.copyOf(stored).equals(expected))
                    .as("the same content")
                    .isTrue();
        });
    }

    /** Leaves out what cannot be decoded. */
    static List<Message> everythingIn(KafkaSettings kafka) {
        Map<String, Object> configuration = new HashMap<>(kafka.clientProperties());
        configuration.put("bootstrap.servers", kafka.bootstrapServers());
        List<Message> messages = new ArrayList<>();
        try (KafkaConsumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(configuration, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            List<TopicPartition> partitions = consumer.partitionsFor(kafka.topic()).stream()
                    .map(info -> new TopicPartition(info.topic(), info.partition()))
                    .toList();
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            while (partitions.stream().anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
                consumer.poll(Duration.ofSeconds(1))
                        .forEach(record -> decoded(record.value()).ifPresent(messages::add));
            }
        }
        return messages;
    }

    private static Optional<Message> decoded(byte[] value) {
        try {
            return Optional.of(Envelopes.decode(value));
        } catch (EnvelopeException e) {
            return Optional.empty();
        }
    }

    private static ConditionFactory patiently() {
        return await().atMost(WeirProcess.PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(300))
                .ignoreException(StoreException.class);
    }
}
