package weir.ingest;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.jspecify.annotations.Nullable;

/** The thread that owns a Kafka consumer: it repeats a step until it is stopped, and then closes the consumer. */
final class Poller {
    private static final Duration CLOSE_WAIT = Duration.ofSeconds(2);
    private static final Duration STOP_WAIT = Duration.ofSeconds(10);

    private final String name;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private @Nullable Thread thread;
    private @Nullable KafkaConsumer<?, ?> consumer;

    Poller(String name) {
        this.name = name;
    }

    /** @param step handles its own failures, among them the {@code WakeupException} by which a stop ends a wait */
    synchronized void start(KafkaConsumer<?, ?> owned, Runnable step) {
        if (thread != null) {
            owned.close();
            throw new IllegalStateException(name + " was started before");
        }
        consumer = owned;
        thread = new Thread(
                () -> {
                    try {
                        while (!isStopped()) {
                            step.run();
                        }
                    } finally {
                        owned.close(CloseOptions.timeout(CLOSE_WAIT));
                    }
                },
                name);
        thread.setDaemon(true);
        thread.start();
    }

    synchronized boolean isRunning() {
        return thread != null && thread.isAlive();
    }

    boolean isStopped() {
        return stopped.getCount() == 0;
    }

    /** Rests the polling thread, unless a stop comes first. */
    void rest(Duration time) {
        try {
            stopped.await(time.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            stopped.countDown();
        }
    }

    synchronized void stop() {
        stopped.countDown();
        if (thread != null && consumer != null && !thread.equals(Thread.currentThread())) {
            consumer.wakeup();
            try {
                thread.join(STOP_WAIT.toMillis());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
