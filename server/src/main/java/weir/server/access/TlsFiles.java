package weir.server.access;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import javax.net.ssl.X509KeyManager;
import weir.formats.UnusableInputException;

/** A certificate with its chain, and its key, as PEM files. */
public record TlsFiles(Path certificate, Path key) {
    /**
     * Finds what would otherwise fail deep in the server's start, or only in a client's handshake.
     *
     * @return the server's own certificate
     * @throws UnusableInputException with the cause, and nothing of the key
     */
    public X509Certificate check() {
        String chain = read(certificate, "certificate");
        String secret = read(key, "key");
        X509Certificate own = firstCertificate(chain);
        String algorithm = own.getPublicKey().getAlgorithm();
        if (!algorithm.equals("RSA") && !algorithm.equals("EC")) {
            throw new UnusableInputException(
                    "The TLS certificate " + certificate + " is for a key of type " + algorithm + ". Use RSA or EC.");
        }
        if (!secret.contains("PRIVATE KEY-----")) {
            throw new UnusableInputException("The TLS key " + key + " holds no private key in PEM form.");
        }
        if (secret.contains("BEGIN ENCRYPTED") || secret.contains("4,ENCRYPTED")) {
            throw new UnusableInputException(
                    "The TLS key " + key + " has a passphrase. Remove it with 'openssl pkey'.");
        }
        if (!signsFor(own, chain, secret)) {
            throw new UnusableInputException("The TLS key " + key + " does not belong to the first certificate in "
                    + certificate + ", or one of the files is damaged.");
        }
        return own;
    }

    private X509Certificate firstCertificate(String chain) {
        String pem = chain.substring(Math.max(0, chain.indexOf("-----BEGIN CERTIFICATE-----")));
        try {
            if (pem.startsWith("-----BEGIN CERTIFICATE-----")) {
                return (X509Certificate) CertificateFactory.getInstance("X.509")
                        .generateCertificate(new ByteArrayInputStream(pem.getBytes(StandardCharsets.ISO_8859_1)));
            }
        } catch (CertificateException e) {
            throw new UnusableInputException("The TLS certificate " + certificate + " is damaged: " + e.getMessage());
        }
        throw new UnusableInputException("The TLS certificate " + certificate + " holds no certificate in PEM form.");
    }

    /** Reads the key as the server will. */
    private static boolean signsFor(X509Certificate own, String chain, String secret) {
        String algorithm = own.getPublicKey().getAlgorithm();
        PrivateKey privateKey;
        try {
            X509KeyManager keys = (X509KeyManager) new PemKeyCertOptions()
                    .setCertValue(Buffer.buffer(chain))
                    .setKeyValue(Buffer.buffer(secret))
                    .getKeyManagerFactory(null)
                    .getKeyManagers()[0];
            privateKey = keys.getPrivateKey(keys.chooseServerAlias(algorithm, null, null));
        } catch (Exception unreadable) {
            return false;
        }
        try {
            Signature signature = Signature.getInstance(algorithm.equals("EC") ? "SHA256withECDSA" : "SHA256withRSA");
            signature.initSign(privateKey);
            byte[] signed = signature.sign();
            signature.initVerify(own.getPublicKey());
            return signature.verify(signed);
        } catch (GeneralSecurityException mismatched) {
            return false;
        }
    }

    private static String read(Path file, String what) {
        try {
            return Files.readString(file, StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            String cause = e instanceof NoSuchFileException
                    ? "there is no such file"
                    : e instanceof AccessDeniedException ? "permission is denied" : e.getMessage();
            throw new UnusableInputException("The TLS " + what + " " + file + " cannot be read: " + cause + ".");
        }
    }
}
