package weir.ingest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;

/** A real broker as a site runs one: it takes only TLS with a SASL login. A test can stop and start it. */
public final class SiteKafka implements AutoCloseable {
    public static final String PASSWORD = "kafka-" + UUID.randomUUID();

    private final Path folder;
    private final Path certificate;
    private final Map<String, String> overrides;
    private Broker broker;

    /** Both files are PEM, and the key is not encrypted. */
    public SiteKafka(Path folder, Path key, Path certificate) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.certificate = certificate;
        Path identity = Files.writeString(
                folder.resolve("identity.pem"), Files.readString(key) + Files.readString(certificate));
        overrides = Map.of(
                "listener.security.protocol.map", "CLIENTS:SASL_SSL,CONTROLLER:PLAINTEXT",
                "sasl.enabled.mechanisms", "PLAIN",
                "sasl.mechanism.inter.broker.protocol", "PLAIN",
                "listener.name.clients.plain.sasl.jaas.config", login(PASSWORD) + " user_weir=\"" + PASSWORD + "\";",
                "ssl.keystore.type", "PEM",
                "ssl.keystore.location", identity.toString(),
                "ssl.truststore.type", "PEM",
                "ssl.truststore.location", certificate.toString());
        broker = Broker.start(folder, 0, overrides);
    }

    public KafkaSettings settings(String password) {
        return new KafkaSettings(
                Broker.HOST + ":" + broker.port(),
                KafkaSettings.DEFAULT_TOPIC,
                Map.of(
                        "security.protocol", "SASL_SSL",
                        "sasl.mechanism", "PLAIN",
                        "sasl.jaas.config", login(password) + ";",
                        "ssl.truststore.type", "PEM",
                        "ssl.truststore.location", certificate.toString()));
    }

    /** After {@link #close}, on the same port. */
    public void startAgain() throws IOException {
        broker = Broker.start(folder, broker.port(), overrides);
    }

    @Override
    public void close() {
        broker.close();
    }

    private static String login(String password) {
        return "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"weir\" password=\""
                + password + "\"";
    }
}
