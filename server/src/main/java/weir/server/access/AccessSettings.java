package weir.server.access;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How Weir is reached.
 *
 * @param publicUrl the page's address as browsers see it: in lower case up to its path, with no default port, and
 *     ending in a slash
 */
public record AccessSettings(
        InetAddress address,
        int port,
        @Nullable URI publicUrl,
        @Nullable TlsFiles tls,
        @Nullable OidcSettings oidc) {
    /** Whether even the trusted accounts of this host need one. */
    public boolean requiresLogin() {
        return !address.isLoopbackAddress() || publicUrl != null || oidc != null;
    }

    /** Whether browsers speak TLS, to Weir or to a proxy in front of it. */
    public boolean isEncrypted() {
        return publicUrl == null ? tls != null : publicUrl.getScheme().equals("https");
    }

    /** The address at which Weir itself listens. */
    public String url() {
        String host = address instanceof Inet6Address ? "[" + address.getHostAddress() + "]" : address.getHostAddress();
        return (tls == null ? "http://" : "https://") + host + ":" + port + "/";
    }

    /** The page's address for links that are read elsewhere. Where Weir listens on every address, it has this host's name. */
    public URI pageUrl() {
        if (publicUrl != null) {
            return publicUrl;
        }
        URI own = URI.create(url());
        try {
            return address.isAnyLocalAddress()
                    ? new URI(own.getScheme(), null, InetAddress.getLocalHost().getHostName(), port, "/", null, null)
                    : own;
        } catch (UnknownHostException | URISyntaxException e) {
            return own; // This host has no name that a URL can hold.
        }
    }

    /** The path of the page, as browsers see it. */
    String pagePath() {
        return publicUrl == null ? "/" : publicUrl.getRawPath();
    }

    public Map<String, String> quarkusProperties() {
        Map<String, String> properties = new HashMap<>();
        properties.put("quarkus.http.host", address.getHostAddress());
        properties.put("quarkus.http.port", Integer.toString(port));
        if (tls != null) {
            properties.put("quarkus.http.ssl-port", Integer.toString(port));
            properties.put("quarkus.http.insecure-requests", "disabled");
            properties.put(
                    "quarkus.http.ssl.certificate.files",
                    listItem(tls.certificate().toString()));
            properties.put(
                    "quarkus.http.ssl.certificate.key-files", listItem(tls.key().toString()));
        }
        if (oidc != null) {
            properties.putAll(oidc.quarkusProperties(isEncrypted()));
        }
        return properties;
    }

    /** Keeps Quarkus from expanding what follows a dollar sign. */
    static String literal(String value) {
        return value.replace("$", "\\$");
    }

    static String listItem(String value) {
        return literal(value).replace(",", "\\,");
    }
}
