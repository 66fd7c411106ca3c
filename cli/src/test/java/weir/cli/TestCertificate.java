package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A self-signed certificate for 127.0.0.1, as PEM files, and a store that trusts it. */
record TestCertificate(Path certificate, Path key, Path store) {
    static final String PASSWORD = "for-tests";

    static TestCertificate make(Path folder) throws IOException, InterruptedException, GeneralSecurityException {
        // Quarkus splits a setting at commas.
        TestCertificate made = new TestCertificate(
                folder.resolve("chain, new.pem"), folder.resolve("key.pem"), folder.resolve("store.p12"));
        ProcessBuilder keytool = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-keystore",
                made.store.toString());
        keytool.command()
                .addAll(List.of(("-genkeypair -alias weir -keyalg EC -dname CN=weir -ext SAN=ip:127.0.0.1 -storepass "
                                + PASSWORD)
                        .split(" ", -1)));
        assertThat(keytool.start().waitFor()).isZero();
        KeyStore keys = made.keys();
        // As an editor on Windows would save it.
        Files.writeString(
                made.certificate,
                "\uFEFF" + pem("CERTIFICATE", keys.getCertificate("weir").getEncoded()));
        Files.writeString(
                made.key,
                pem("PRIVATE KEY", keys.getKey("weir", PASSWORD.toCharArray()).getEncoded()));
        return made;
    }

    static String pem(String kind, byte[] content) {
        return "-----BEGIN " + kind + "-----\r\n" + Base64.getMimeEncoder().encodeToString(content) + "\r\n-----END "
                + kind + "-----\r\n";
    }

    SSLContext trusting() throws IOException, GeneralSecurityException {
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(keys());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }

    private KeyStore keys() throws IOException, GeneralSecurityException {
        return KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray());
    }
}
