package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import weir.ingest.KafkaSettings;
import weir.ingest.SiteKafka;
import weir.store.DatabaseSettings;
import weir.store.TestDatabase;
import weir.store.embedded.EmbeddedPostgres;

/** A site's services, with a certificate made for the test: Kafka on SASL_SSL, and a TimescaleDB that takes only TLS. */
final class Site implements AutoCloseable {
    private static final String KEY_STORE_PASSWORD = "only-for-keytool";

    private final Path folder;
    private final Path key;
    private final Path certificate;
    private final Path cluster;
    private final EmbeddedPostgres postgres;
    private final SiteKafka kafka;

    Site(Path folder) throws Exception {
        this.folder = folder;
        key = folder.resolve("key.pem");
        certificate = folder.resolve("certificate.pem");
        cluster = folder.resolve("site-database/data");
        makeCertificate();
        postgres = TestDatabase.TIMESCALE.start(cluster.getParent());
        requireTls();
        kafka = new SiteKafka(folder.resolve("site-kafka"), key, certificate);
    }

    SiteKafka kafka() {
        return kafka;
    }

    DatabaseSettings database() {
        DatabaseSettings plain = postgres.settings();
        return new DatabaseSettings(
                plain.jdbcUrl() + "?sslmode=verify-full&sslrootcert=" + certificate, plain.user(), plain.password());
    }

    /** The settings of every role. */
    Map<String, String> environment(String kafkaPassword, String databasePassword) throws IOException {
        KafkaSettings brokers = kafka.settings(kafkaPassword);
        Properties client = new Properties();
        client.putAll(brokers.clientProperties());
        client.setProperty("default.api.timeout.ms", Long.toString(WeirProcess.PATIENCE.toMillis()));
        Path file = Files.createTempFile(folder, "client", ".properties");
        try (Writer out = Files.newBufferedWriter(file)) {
            client.store(out, null);
        }
        return Map.of(
                "WEIR_KAFKA", brokers.bootstrapServers(),
                "WEIR_KAFKA_CONFIG", file.toString(),
                "WEIR_DATABASE", database().jdbcUrl(),
                "WEIR_DATABASE_PASSWORD", databasePassword);
    }

    /** Kills the server, and hides a file without which it cannot start again. */
    void killDatabase() throws IOException {
        Files.move(cluster.resolve("PG_VERSION"), cluster.resolve("hidden"));
        long pid = Long.parseLong(
                Files.readAllLines(cluster.resolve("postmaster.pid")).get(0));
        ProcessHandle.of(pid).orElseThrow().destroyForcibly();
    }

    void letDatabaseStart() throws IOException {
        Files.move(cluster.resolve("hidden"), cluster.resolve("PG_VERSION"));
    }

    @Override
    public void close() {
        try (postgres) {
            kafka.close();
        }
    }

    private void makeCertificate() throws Exception {
        Path file = folder.resolve("site.p12");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", file.toString()));
        command.addAll(List.of(("-genkeypair -alias site -keyalg EC -dname CN=site -ext san=ip:127.0.0.1 -storepass "
                        + KEY_STORE_PASSWORD)
                .split(" ")));
        Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(keytool.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(keytool.waitFor()).as(output).isZero();
        char[] password = KEY_STORE_PASSWORD.toCharArray();
        KeyStore made = KeyStore.getInstance(file.toFile(), password);
        writePem(key, "PRIVATE KEY", made.getKey("site", password).getEncoded());
        writePem(certificate, "CERTIFICATE", made.getCertificate("site").getEncoded());
    }

    private static void writePem(Path file, String kind, byte[] content) throws IOException {
        String text = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content);
        Files.writeString(file, "-----BEGIN " + kind + "-----\n" + text + "\n-----END " + kind + "-----\n");
    }

    private void requireTls() throws IOException {
        for (Path copy : List.of(
                Files.copy(key, cluster.resolve("server.key")),
                Files.copy(certificate, cluster.resolve("server.crt")))) {
            Files.setPosixFilePermissions(copy, PosixFilePermissions.fromString("rw-------"));
            Files.setOwner(copy, Files.getOwner(cluster));
        }
        Files.writeString(cluster.resolve("pg_hba.conf"), "hostssl all all 127.0.0.1/32 scram-sha-256\n");
        TestDatabase.execute(postgres.settings(), "ALTER SYSTEM SET ssl = on");
        TestDatabase.execute(postgres.settings(), "SELECT pg_reload_conf()");
        await().atMost(WeirProcess.PATIENCE)
                .ignoreExceptions()
                .until(() -> !TestDatabase.execute(database(), "SELECT 1").isEmpty());
    }
}
