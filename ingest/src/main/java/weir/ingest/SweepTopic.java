package weir.ingest;

import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** What the clients of the topic share: creating it, consuming it, and saying why Kafka failed. */
final class SweepTopic {
    /** The longest that any one call waits for Kafka. */
    static final Duration WAIT = Duration.ofSeconds(15);

    private static final int PARTITIONS = 8;

    private SweepTopic() {}

    /** Asks first, so that a site that made the topic itself need not grant the right to create one. */
    static void createIfMissing(KafkaSettings settings) throws IOException, InterruptedException {
        try {
            Admin admin = admin(settings);
            try {
                if (!exists(admin, settings.topic())) {
                    // By the broker's clock, a collector's wrong one can neither expire nor pin its sweeps.
                    NewTopic topic = new NewTopic(settings.topic(), Optional.of(PARTITIONS), Optional.empty())
                            .configs(Map.of("message.timestamp.type", "LogAppendTime"));
                    admin.createTopics(List.of(topic)).all().get();
                }
            } finally {
                admin.close(Duration.ZERO);
            }
        } catch (ExecutionException | KafkaException e) {
            if (!(e.getCause() instanceof TopicExistsException)) {
                throw failure(settings, e);
            }
        }
    }

    static Admin admin(KafkaSettings settings) {
        return Admin.create(ClientSettings.admin(settings));
    }

    private static boolean exists(Admin admin, String topic) throws ExecutionException, InterruptedException {
        try {
            return admin.describeTopics(List.of(topic)).allTopicNames().get().containsKey(topic);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof UnknownTopicOrPartitionException) {
                return false;
            }
            throw e;
        }
    }

    /** A consumer of the topic, which is created if need be. It commits nothing by itself. */
    static KafkaConsumer<byte[], byte[]> consumer(KafkaSettings settings, Map<String, ?> tuning, String offsetReset)
            throws IOException, InterruptedException {
        createIfMissing(settings);
        Map<String, Object> configuration = ClientSettings.consumer(settings, tuning, offsetReset);
        try {
            return new KafkaConsumer<>(configuration, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        } catch (KafkaException e) {
            throw failure(settings, e);
        }
    }

    static IOException failure(KafkaSettings settings, Exception failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String kafka = "Kafka at " + settings.bootstrapServers();
        if (isFromLoginParser(cause)) {
            // Its message quotes the word at which it stopped, which may be the password.
            return new IOException("Cannot use " + kafka + ": sasl.jaas.config is missing or malformed. Write it as: "
                    + "MODULE required username=\"NAME\" password=\"SECRET\";");
        }
        return new IOException(
                cause instanceof TimeoutException
                        ? kafka + " does not answer: check the address, that it runs, and the TLS and SASL settings"
                        : "Cannot use " + kafka + ": " + cause.getMessage(),
                failure);
    }

    private static boolean isFromLoginParser(Throwable failure) {
        return Arrays.stream(failure.getStackTrace())
                .anyMatch(frame -> frame.getClassName().startsWith("org.apache.kafka.common.security.Jaas"));
    }
}
