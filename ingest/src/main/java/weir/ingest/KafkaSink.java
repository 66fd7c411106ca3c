package weir.ingest;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;
import weir.fabric.sweep.Message;
import weir.formats.envelope.Envelopes;

/**
 * Sends to Kafka, and waits for all in-sync replicas. A sweep's end goes only after what precedes it was accepted, so
 * an end in Kafka vouches for its blocks. It connects at the first send, and again after a failure.
 */
public final class KafkaSink implements Sink {
    private final KafkaSettings settings;
    private @Nullable KafkaProducer<String, byte[]> producer;

    public KafkaSink(KafkaSettings settings) {
        this.settings = settings;
    }

    @Override
    public void send(List<Message> messages) throws IOException, InterruptedException {
        try {
            KafkaProducer<String, byte[]> kafka = connected();
            List<Future<RecordMetadata>> pending = new ArrayList<>();
            boolean afterEnd = false;
            for (Message message : messages) {
                if (message instanceof Message.SweepEnd && !afterEnd) {
                    awaitAll(pending);
                }
                afterEnd = message instanceof Message.SweepEnd;
                Future<RecordMetadata> sent = kafka.send(
                        new ProducerRecord<>(settings.topic(), Envelopes.key(message), Envelopes.encode(message)));
                pending.add(sent);
                if (sent.isDone()) {
                    // It may have waited its full time and failed, as each later message then would.
                    sent.get();
                }
            }
            awaitAll(pending);
        } catch (InterruptException e) {
            Thread.interrupted();
            throw (InterruptedException) new InterruptedException().initCause(e);
        } catch (ExecutionException | KafkaException e) {
            close();
            throw SweepTopic.failure(settings, e);
        }
    }

    private static void awaitAll(List<Future<RecordMetadata>> pending) throws ExecutionException, InterruptedException {
        for (Future<RecordMetadata> sent : pending) {
            sent.get();
        }
        pending.clear();
    }

    private KafkaProducer<String, byte[]> connected() throws IOException, InterruptedException {
        if (producer == null) {
            SweepTopic.createIfMissing(settings);
            producer = new KafkaProducer<>(
                    ClientSettings.producer(settings), new StringSerializer(), new ByteArraySerializer());
        }
        return producer;
    }

    @Override
    public void close() {
        if (producer != null) {
            // Kafka's close throws on an interrupted thread, which is how a collector is stopped.
            boolean interrupted = Thread.interrupted();
            try {
                producer.close(Duration.ZERO);
            } catch (InterruptException duringTheClose) {
                interrupted = true;
            }
            producer = null;
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
