package weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** An OpenID Connect provider on loopback, with one user. It demands the client's secret and PKCE. */
final class TestProvider implements AutoCloseable {
    static final String CLIENT = "weir-client";
    static final String SECRET = "hush-${not.a.setting}-0123456789-0123456789";

    private final HttpServer http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final KeyPair keys;
    private final Map<String, Map<String, String>> requestsByCode = new ConcurrentHashMap<>();
    private volatile List<String> groups = List.of();
    private volatile String accessToken = "opaque";
    private volatile Map<String, Object> identityChanges = Map.of();

    TestProvider() throws IOException, GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(2048);
        keys = generator.generateKeyPair();
        RSAPublicKey key = (RSAPublicKey) keys.getPublic();
        http.createContext(
                "/.well-known/openid-configuration",
                exchange -> answer(
                        exchange,
                        200,
                        Map.of(
                                "issuer", issuer(),
                                "authorization_endpoint", issuer() + "/authorize",
                                "token_endpoint", issuer() + "/token",
                                "jwks_uri", issuer() + "/keys")));
        http.createContext(
                "/keys",
                exchange -> answer(
                        exchange,
                        200,
                        Map.of(
                                "keys",
                                List.of(Map.of(
                                        "kty",
                                        "RSA",
                                        "kid",
                                        "one",
                                        "use",
                                        "sig",
                                        "n",
                                        base64(key.getModulus().toByteArray()),
                                        "e",
                                        base64(key.getPublicExponent().toByteArray()))))));
        http.createContext("/authorize", this::authorize);
        http.createContext("/token", this::redeem);
        http.start();
    }

    String issuer() {
        return "http://127.0.0.1:" + http.getAddress().getPort();
    }

    void putUserIn(String... groups) {
        this.groups = List.of(groups);
    }

    /** What the next logins get: this access token, and an ID token with these claims added or replaced. */
    void issue(String access, Map<String, Object> changes) {
        accessToken = access;
        identityChanges = changes;
    }

    /** A signed token for the user, with these claims added or replaced. */
    String token(Map<String, Object> changes) throws IOException {
        long now = Instant.now().getEpochSecond();
        Map<String, Object> claims = new HashMap<>(Map.of(
                "iss",
                issuer(),
                "aud",
                CLIENT,
                "sub",
                "17",
                "preferred_username",
                "olga",
                "iat",
                now - 60,
                "exp",
                now + 3600,
                "realm",
                Map.of("groups", groups)));
        claims.putAll(changes);
        String signed = base64(WeirProcess.JSON.writeValueAsBytes(Map.of("alg", "RS256", "kid", "one"))) + "."
                + base64(WeirProcess.JSON.writeValueAsBytes(claims));
        try {
            Signature signature = Signature.getInstance("SHA256withRSA");
            signature.initSign(keys.getPrivate());
            signature.update(signed.getBytes(UTF_8));
            return signed + "." + base64(signature.sign());
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    private void authorize(HttpExchange exchange) throws IOException {
        Map<String, String> request = form(exchange.getRequestURI().getRawQuery());
        String code = UUID.randomUUID().toString();
        requestsByCode.put(code, request);
        exchange.getResponseHeaders()
                .set("Location", request.get("redirect_uri") + "?code=" + code + "&state=" + request.get("state"));
        answer(exchange, 302, Map.of());
    }

    private void redeem(HttpExchange exchange) throws IOException {
        Map<String, String> form = form(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        Map<String, String> request = requestsByCode.remove(form.get("code"));
        String login = "Basic " + Base64.getEncoder().encodeToString((CLIENT + ":" + SECRET).getBytes(UTF_8));
        if (request == null
                || !login.equals(exchange.getRequestHeaders().getFirst("Authorization"))
                || !form.get("redirect_uri").equals(request.get("redirect_uri"))
                || !challenge(form.get("code_verifier")).equals(request.get("code_challenge"))) {
            answer(exchange, 400, Map.of("error", "invalid_grant"));
            return;
        }
        Map<String, Object> claims = new HashMap<>(identityChanges);
        claims.put("nonce", request.get("nonce"));
        String identity = token(claims);
        answer(exchange, 200, Map.of("token_type", "Bearer", "access_token", accessToken, "id_token", identity));
    }

    private static String challenge(String verifier) throws IOException {
        try {
            return base64(MessageDigest.getInstance("SHA-256").digest(verifier.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    private static Map<String, String> form(String encoded) {
        return Pattern.compile("&")
                .splitAsStream(encoded)
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8)));
    }

    private static String base64(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    private static void answer(HttpExchange exchange, int status, Object json) throws IOException {
        byte[] body = WeirProcess.JSON.writeValueAsBytes(json);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(status, body.length);
        try (exchange) {
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        http.stop(0);
    }
}
