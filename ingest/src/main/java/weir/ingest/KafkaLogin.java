package weir.ingest;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.common.KafkaException;
import weir.ingest.host.LocalHost;
import weir.ingest.host.TcpSockets;

/**
 * The generated login of an embedded Kafka. It lasts in Kafka's folder, which is private. Clients on this host know
 * only the port, so a copy under that number lies in shared memory, where the accounts that Weir trusts can read it.
 */
final class KafkaLogin {
    private static final String MECHANISM = "SCRAM-SHA-256";
    private static final Path SHARED = Path.of("/dev/shm");
    private static final Pattern PASSWORD = Pattern.compile("password=\"([\\w-]+)\"");
    private static final Pattern LOCAL = Pattern.compile("(?i)(?:localhost|127\\.0\\.0\\.1):(\\d+)");

    private final String jaas;

    private KafkaLogin(String password) {
        jaas = "org.apache.kafka.common.security.scram.ScramLoginModule required username=\"weir\" password=\""
                + password + "\";";
    }

    /** It stays the same, so that a collector carries on after a restart. */
    static KafkaLogin keptIn(Path folder) throws IOException {
        Path file = folder.resolve("client.properties");
        if (!Files.exists(file)) {
            DurableFile.rename(new KafkaLogin(UUID.randomUUID().toString()).write(folder, "login"), file);
        }
        return read(file).orElseThrow(() -> new IOException(file + " holds no login. Delete it to get a new one."));
    }

    /** The login of the embedded Kafka at this address, if there is one. Only the port's owner can have offered it. */
    @SuppressWarnings("AddressSelection") // It is no name.
    static Optional<KafkaLogin> offeredAt(String servers) {
        Matcher local = LOCAL.matcher(servers.strip());
        if (!local.matches() || !Files.isDirectory(SHARED)) {
            return Optional.empty();
        }
        int port = Integer.parseInt(local.group(1));
        try (DirectoryStream<Path> copies = Files.newDirectoryStream(SHARED, prefix(port) + "*")) {
            for (Path copy : copies) {
                if (Files.isRegularFile(copy, LinkOption.NOFOLLOW_LINKS)
                        && TcpSockets.OF_THIS_HOST
                                .owner(new InetSocketAddress(Broker.HOST, port), new InetSocketAddress(0))
                                .equals(Optional.of(Files.getAttribute(copy, "unix:uid", LinkOption.NOFOLLOW_LINKS)))) {
                    return read(copy);
                }
            }
            return Optional.empty();
        } catch (AccessDeniedException e) {
            throw new KafkaException("it is inside a Weir, and lets in only that Weir's account, its group and root");
        } catch (IOException e) {
            throw new KafkaException("its login cannot be read: " + e);
        }
    }

    /** Returns the copy. Those that a killed Weir left for this port are removed. */
    Path offer(int port) throws IOException {
        try (DirectoryStream<Path> stale = Files.newDirectoryStream(SHARED, prefix(port) + "*")) {
            stale.forEach(copy -> copy.toFile().delete());
        }
        Path copy = write(SHARED, prefix(port));
        return LocalHost.weirsGroup().isEmpty()
                ? copy
                : Files.setPosixFilePermissions(copy, PosixFilePermissions.fromString("rw-r-----"));
    }

    Map<String, String> clientProperties() {
        return Map.of("security.protocol", "SASL_PLAINTEXT", "sasl.mechanism", MECHANISM, "sasl.jaas.config", jaas);
    }

    Map<String, String> brokerProperties() {
        return Map.of(
                "listener.security.protocol.map", "CLIENTS:SASL_PLAINTEXT,CONTROLLER:SASL_PLAINTEXT",
                "sasl.enabled.mechanisms", MECHANISM,
                "sasl.mechanism.inter.broker.protocol", MECHANISM,
                "sasl.mechanism.controller.protocol", MECHANISM,
                "listener.name.clients.scram-sha-256.sasl.jaas.config", jaas,
                "listener.name.controller.scram-sha-256.sasl.jaas.config", jaas,
                "listener.name.clients.scram-sha-256.sasl.server.callback.handler.class", ScramCheck.class.getName(),
                "listener.name.controller.scram-sha-256.sasl.server.callback.handler.class",
                        ScramCheck.class.getName());
    }

    /** Only its owner can read a temporary file. */
    private Path write(Path folder, String prefix) throws IOException {
        String text =
                clientProperties().entrySet().stream().map(line -> line + "\n").collect(Collectors.joining());
        return Files.writeString(Files.createTempFile(folder, prefix, ".properties"), text, StandardOpenOption.SYNC);
    }

    /** Takes only the password, since other properties could make a client load another account's code. */
    private static Optional<KafkaLogin> read(Path file) throws IOException {
        return PASSWORD.matcher(Files.readString(file)).results().findFirst().map(it -> new KafkaLogin(it.group(1)));
    }

    private static String prefix(int port) {
        return "weir-kafka-" + port + "-";
    }
}
