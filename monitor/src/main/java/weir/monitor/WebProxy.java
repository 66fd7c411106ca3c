package weir.monitor;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The proxy that {@code https_proxy}, {@code http_proxy} and {@code no_proxy} name for an address. Java's HTTP client
 * reads none of them. Loopback is always reached directly.
 *
 * @param login {@code user:password}
 */
public record WebProxy(String host, int port, @Nullable String login) {
    private static final int HTTP_PORT = 80;
    private static final int HTTPS_PORT = 443;
    private static final Pattern SEPARATOR = Pattern.compile("[,\\s]+");
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d+){3}|::1");
    private static final Pattern WITH_PORT = Pattern.compile("(\\[.*]|[^:]*):(\\d+)");
    private static final Pattern NETWORK = Pattern.compile("(.+)/(\\d{1,3})");
    private static final Pattern NUMERIC =
            Pattern.compile("((25[0-5]|2[0-4]\\d|1?\\d?\\d)(\\.(?!$)|$)){4}|\\p{XDigit}*:[\\p{XDigit}:.]+");

    /** Java keeps a password from a proxy of https unless told otherwise before its HTTP client is first used. */
    public static void allowLogins() {
        System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
    }

    /** @throws StartupException if the variable names no HTTP proxy */
    public static Optional<WebProxy> to(URI target, Map<String, String> environment) {
        String scheme = target.getScheme().toLowerCase(Locale.ROOT);
        String host = bare(target.getHost());
        int port = target.getPort() >= 0 ? target.getPort() : scheme.equals("https") ? HTTPS_PORT : HTTP_PORT;
        String proxy = variable(scheme + "_proxy", environment);
        boolean direct = proxy.isEmpty()
                || LOOPBACK.matcher(host).matches()
                || SEPARATOR
                        .splitAsStream(variable("no_proxy", environment))
                        .anyMatch(entry -> covers(entry, host, port));
        return direct ? Optional.empty() : Optional.of(parse(scheme + "_proxy", proxy));
    }

    public void route(HttpClient.Builder client) {
        client.proxy(ProxySelector.of(InetSocketAddress.createUnresolved(host, port)));
    }

    /** An {@link java.net.Authenticator} would do this too, but Java then drops the request's own Authorization. */
    public void logIn(HttpRequest.Builder request) {
        if (login != null) {
            request.setHeader(
                    "Proxy-Authorization",
                    "Basic " + Base64.getEncoder().encodeToString(login.getBytes(StandardCharsets.UTF_8)));
        }
    }

    /** Shows no password. */
    @Override
    public String toString() {
        return host + ":" + port;
    }

    private static String variable(String name, Map<String, String> environment) {
        String value = environment.getOrDefault(name, "").strip();
        return value.isEmpty()
                ? environment.getOrDefault(name.toUpperCase(Locale.ROOT), "").strip()
                : value;
    }

    /** The message does not repeat the text, which may hold a password. */
    private static WebProxy parse(String variable, String text) {
        String expected = variable + " must look like http://proxy:3128 or http://user:password@proxy:3128."
                + " Weir uses no SOCKS or TLS proxy; no_proxy names the hosts that it reaches directly.";
        try {
            URI url = new URI(text.contains("://") ? text : "http://" + text);
            if (!"http".equalsIgnoreCase(url.getScheme())
                    || url.getHost() == null
                    || url.getPort() > Character.MAX_VALUE) {
                throw new StartupException(expected);
            }
            return new WebProxy(bare(url.getHost()), url.getPort() >= 0 ? url.getPort() : HTTP_PORT, url.getUserInfo());
        } catch (URISyntaxException e) {
            throw new StartupException(expected);
        }
    }

    /** An entry is {@code *}, a network, or an address or domain with perhaps a port. */
    private static boolean covers(String entry, String host, int port) {
        Matcher network = NETWORK.matcher(entry);
        if (network.matches()) {
            return isInNetwork(host, bare(network.group(1)), Integer.parseInt(network.group(2)));
        }
        Matcher withPort = WITH_PORT.matcher(entry);
        if (withPort.matches()) {
            return withPort.group(2).equals(Integer.toString(port)) && covers(withPort.group(1), host, port);
        }
        String domain = bare(entry).replaceFirst("^\\*?\\.", "");
        return entry.equals("*") || host.equals(domain) || host.endsWith("." + domain);
    }

    /** Names are not looked up. */
    @SuppressWarnings("AddressSelection") // Each is one numeric address.
    private static boolean isInNetwork(String host, String network, int bits) {
        if (!NUMERIC.matcher(host).matches() || !NUMERIC.matcher(network).matches()) {
            return false;
        }
        try {
            byte[] address = InetAddress.getByName(host).getAddress();
            byte[] prefix = InetAddress.getByName(network).getAddress();
            return address.length == prefix.length
                    && new BigInteger(1, address).xor(new BigInteger(1, prefix)).bitLength()
                            <= Byte.SIZE * address.length - bits;
        } catch (UnknownHostException malformed) {
            return false;
        }
    }

    private static String bare(String host) {
        return host.toLowerCase(Locale.ROOT).replaceAll("[\\[\\]]|\\.$", "");
    }
}
