package weir.ingest;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Exit;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/**
 * One run of Apache Kafka in this process: a KRaft node that is broker and controller, on loopback. Its folder holds no
 * address, so each run may use other ports. Its settings are in {@code embedded-kafka.properties}.
 */
final class Broker implements AutoCloseable {
    static final String HOST = "127.0.0.1";
    private static final int NODE = 1;
    private static final String CONTROLLER = "CONTROLLER";
    private static final Set<Broker> RUNNING = ConcurrentHashMap.newKeySet();

    static {
        // Kafka ends the JVM when it cannot write. Here that must end only the thread that asked, and then the broker.
        Exit.Procedure giveUp = (status, message) -> {
            RUNNING.forEach(broker -> broker.failed = true);
            throw new IllegalStateException("The embedded Kafka has failed");
        };
        Exit.setExitProcedure(giveUp);
        Exit.setHaltProcedure(giveUp);
    }

    private final KafkaRaftServer server;
    private final Path log;
    private final int port;
    private volatile boolean failed;

    private Broker(KafkaRaftServer server, Path log, int port) {
        this.server = server;
        this.log = log;
        this.port = port;
    }

    /**
     * Returns once clients can connect.
     *
     * @param port for clients; 0 takes a free one
     */
    static Broker start(Path folder, int port, Map<String, String> overrides) throws IOException {
        Path log = folder.toAbsolutePath().resolve("log");
        if (!Files.exists(log.resolve("meta.properties"))) {
            format(log);
        }
        int clients;
        int controller;
        try (ServerSocket first = reserve(port);
                ServerSocket second = reserve(0)) {
            clients = first.getLocalPort();
            controller = second.getLocalPort();
        }
        Properties properties = properties(log, HOST + ":" + clients, HOST + ":" + controller);
        properties.putAll(overrides);
        try {
            Broker broker = new Broker(
                    new KafkaRaftServer(KafkaConfig.fromProps(properties, false), Time.SYSTEM), log, clients);
            broker.startUp();
            return broker;
        } catch (RuntimeException e) {
            throw new IOException("Kafka did not start in " + log + ": " + e.getMessage(), e);
        }
    }

    int port() {
        return port;
    }

    /** Whether Kafka met a fault that it cannot go on from, such as a write that failed. */
    boolean hasFailed() {
        return failed;
    }

    @Override
    public void close() {
        try {
            server.shutdown();
            server.awaitShutdown();
        } finally {
            RUNNING.remove(this);
            if (failed) {
                // Without the mark, the next run checks the ends of the logs, where a write may have been cut short.
                Utils.closeQuietly(
                        () -> Files.deleteIfExists(log.resolve(".kafka_cleanshutdown")), "the mark of a clean stop");
            }
        }
    }

    private void startUp() {
        RUNNING.add(this);
        try {
            server.startup();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private static ServerSocket reserve(int port) throws IOException {
        try {
            return new ServerSocket(port, 1, InetAddress.getAllByName(HOST)[0]);
        } catch (IOException e) {
            throw new IOException("Kafka cannot listen on port " + port + ": " + e.getMessage(), e);
        }
    }

    /** Formats beside the log and then renames, so that a crash leaves a whole log or none. */
    private static void format(Path log) throws IOException {
        Path draft = log.resolveSibling("log.new");
        Utils.delete(draft.toFile());
        try {
            new Formatter()
                    .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
                    .setNodeId(NODE)
                    .setClusterId(Uuid.randomUuid().toString())
                    .setControllerListenerName(CONTROLLER)
                    .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
                    .addDirectory(draft.toString())
                    .setMetadataLogDirectory(draft.toString())
                    .run();
            Files.move(draft, log, StandardCopyOption.ATOMIC_MOVE);
        } catch (Exception e) {
            throw new IOException("Cannot set up Kafka in " + log + ": " + e.getMessage(), e);
        }
    }

    private static Properties properties(Path log, String clients, String controller) throws IOException {
        Properties properties = new Properties();
        try (InputStream in = Broker.class.getResourceAsStream("embedded-kafka.properties")) {
            properties.load(Objects.requireNonNull(in));
        }
        properties.setProperty("node.id", Integer.toString(NODE));
        properties.setProperty("log.dirs", log.toString());
        properties.setProperty("listeners", "CLIENTS://" + clients + "," + CONTROLLER + "://" + controller);
        properties.setProperty("controller.listener.names", CONTROLLER);
        properties.setProperty("controller.quorum.voters", NODE + "@" + controller);
        return properties;
    }
}
