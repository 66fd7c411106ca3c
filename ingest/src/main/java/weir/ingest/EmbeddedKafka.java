package weir.ingest;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a {@link Broker} running on one port. While its disk is nearly full the broker is stopped, so that nothing is
 * accepted that could not be kept, and the database beside it has room to finish. A broker that failed is started anew.
 */
public final class EmbeddedKafka implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedKafka.class);
    private static final long STOP_BELOW_MIB = 128;
    private static final long START_FROM_MIB = 192;
    private static final Duration LOOK_EVERY = Duration.ofMillis(500);
    private static final Duration RETRY = Duration.ofSeconds(5);
    private static final Duration STOP_WAIT = Duration.ofMinutes(1);

    private final Path folder;
    private final FileChannel lock;
    private final int port;
    private final KafkaLogin login;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread keeper = new Thread(this::keep, "weir-kafka-keeper");
    private @Nullable Broker broker;
    private @Nullable Path offered;
    private volatile Optional<String> outage = Optional.empty();

    private EmbeddedKafka(Path folder, FileChannel lock, int wanted) throws IOException {
        this.folder = folder;
        this.lock = lock;
        login = KafkaLogin.keptIn(folder);
        broker = Broker.start(folder, wanted, login.brokerProperties());
        port = broker.port();
        offerLogin();
    }

    /**
     * Returns once clients can connect.
     *
     * @param port for clients; 0 takes a free one
     */
    public static EmbeddedKafka start(Path folder, int port) throws IOException {
        Files.createDirectories(folder);
        FileChannel lock = LockFile.acquire(folder.resolve("lock"))
                .orElseThrow(() -> new IOException("Another Weir is using " + folder));
        try {
            if (freeMib(folder) < START_FROM_MIB) {
                throw new IOException(diskFull(folder));
            }
            EmbeddedKafka kafka = new EmbeddedKafka(folder, lock, port);
            kafka.keeper.setDaemon(true);
            kafka.keeper.start();
            return kafka;
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    public KafkaSettings settings() {
        return new KafkaSettings(Broker.HOST + ":" + port, KafkaSettings.DEFAULT_TOPIC, login.clientProperties());
    }

    /** Why it accepts nothing just now, for the operator. */
    public Optional<String> outage() {
        return outage;
    }

    /** Stops the broker and waits for it, even on an interrupted thread. */
    @Override
    public void close() {
        closed.countDown();
        boolean interrupted = Thread.interrupted();
        try {
            keeper.join(STOP_WAIT.toMillis());
        } catch (InterruptedException e) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void keep() {
        try {
            Duration rest = LOOK_EVERY;
            while (!closed.await(rest.toMillis(), TimeUnit.MILLISECONDS)) {
                try {
                    look();
                    rest = LOOK_EVERY;
                } catch (IOException e) {
                    report(String.valueOf(e.getMessage()));
                    rest = RETRY;
                }
            }
        } catch (InterruptedException e) {
            LOG.debug("Kafka's keeper was interrupted", e);
        } finally {
            Optional.ofNullable(offered).ifPresent(copy -> copy.toFile().delete());
            stopBroker();
            Utils.closeQuietly(lock, "the lock on Kafka's folder");
        }
    }

    private void offerLogin() {
        try {
            offered = login.offer(port);
        } catch (IOException e) {
            offered = null;
            LOG.warn("Other processes need --kafka-config {}/client.properties, because of {}", folder, e.toString());
        }
    }

    private void look() throws IOException {
        if (offered != null && !Files.exists(offered)) {
            offerLogin(); // systemd clears an account's shared memory when it logs out.
        }
        if (freeMib(folder) < (broker == null ? START_FROM_MIB : STOP_BELOW_MIB)) {
            report(diskFull(folder));
            stopBroker();
        } else if (broker == null) {
            broker = Broker.start(folder, port, login.brokerProperties());
        } else if (broker.hasFailed()) {
            stopBroker();
            throw new IOException("Kafka failed in " + folder + ", and is being started again.");
        } else if (outage.isPresent()) {
            outage = Optional.empty();
            LOG.info("Kafka accepts sweeps again");
        }
    }

    private void stopBroker() {
        Utils.closeQuietly(broker, "the embedded Kafka");
        broker = null;
    }

    private void report(String problem) {
        if (!outage.equals(Optional.of(problem))) {
            LOG.error("{}", problem);
            outage = Optional.of(problem);
        }
    }

    private static long freeMib(Path folder) {
        return folder.toFile().getUsableSpace() >> 20;
    }

    private static String diskFull(Path folder) {
        return "The disk of " + folder + " is nearly full. Weir accepts no sweeps until " + START_FROM_MIB
                + " MiB are free.";
    }
}
