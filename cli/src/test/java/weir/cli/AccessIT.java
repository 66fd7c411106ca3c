package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import java.io.IOException;
import java.io.InputStream;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.store.AccessRole;
import weir.store.TestDatabase;

/** One Weir that requires a login, over TLS, with both its own tokens and an identity provider. */
class AccessIT {
    private static final Map<AccessRole, String> TOKENS = new EnumMap<>(AccessRole.class);
    private static final String NOBODY = "";
    private static final String SILENCE = "{\"end\": \"2100-01-01T00:00:00Z\", \"comment\": \"recabling\"}";

    @TempDir
    static Path folder;

    private static TestCertificate certificate;
    private static TestProvider provider;
    private static Server weir;
    private static String origin;
    private static HttpClient http;

    private record Route(String method, String path) {
        AccessRole needed() {
            if (path.startsWith("/api/v1/tokens")
                    || path.startsWith("/api/v1/sessions")
                    || path.equals("/api/v1/audit")
                    || equals(new Route("DELETE", "/api/v1/fabrics/{id}"))) {
                return AccessRole.ADMIN;
            }
            if (path.equals("/api/v1/simulations/{id}/trace")) {
                return AccessRole.OPERATOR;
            }
            return method.equals("GET") || path.equals("/api/v1/session") ? AccessRole.VIEWER : AccessRole.OPERATOR;
        }

        /** With an id and a body that are unusable, so that a request which is let in does nothing. */
        int status(String token) throws IOException, InterruptedException {
            HttpResponse<InputStream> answer = http.send(
                    request(token, method, path.replaceAll("\\{\\w+}", "none"), method.startsWith("P") ? "[" : "")
                            .build(),
                    HttpResponse.BodyHandlers.ofInputStream());
            answer.body().close();
            return answer.statusCode();
        }
    }

    @BeforeAll
    static void start() throws Exception {
        certificate = TestCertificate.make(folder);
        provider = new TestProvider();
        int port = Server.freePort();
        origin = "https://127.0.0.1:" + port;
        Path data = folder.resolve("data");
        WeirProcess process = new WeirProcess(
                folder,
                Map.of("WEIR_OIDC_CLIENT_SECRET", TestProvider.SECRET),
                "serve",
                "--port=" + port,
                "--data=" + data,
                "--public-url=" + origin,
                "--tls-cert=" + certificate.certificate(),
                "--tls-key=" + certificate.key(),
                "--oidc-issuer=" + provider.issuer(),
                "--oidc-client-id=" + TestProvider.CLIENT,
                "--oidc-roles-claim=realm/groups",
                "--oidc-operators=noc,night-shift");
        weir = new Server(process, port, data);
        await().atMost(WeirProcess.PATIENCE)
                .until(() -> !process.isAlive() || process.out().contains(origin));
        assertThat(process.isAlive()).as(process.err()).isTrue();
        http = HttpClient.newBuilder().sslContext(certificate.trusting()).build();
        TOKENS.put(
                AccessRole.ADMIN,
                Invocation.of("token", "create", "ada", "--role", "admin", "--data", data)
                        .out()
                        .strip());
        TOKENS.put(AccessRole.OPERATOR, issue("otto", "operator"));
        TOKENS.put(AccessRole.VIEWER, issue("vera", "viewer"));
        json(send(TOKENS.get(AccessRole.OPERATOR), "POST", "/api/v1/uploads?fabric=hall", FileCommandsTest.CABLES));
        await().atMost(WeirProcess.PATIENCE)
                .until(() -> asAdmin("GET", "/api/v1/fabrics/hall/topology", "").statusCode() == 200);
    }

    @AfterAll
    static void noSecretWasLoggedAndTokensCanBeListedOnceWeirHasStopped() throws Exception {
        provider.close();
        weir.close();
        assertThat(weir.process().out() + weir.process().err())
                .doesNotContain(TOKENS.values())
                .doesNotContain("hush-", "eyJ");
        assertThat(Invocation.of("token", "list", "--data", weir.data()).out())
                .contains("ada", "otto")
                .doesNotContain("weir_");
    }

    @Test
    void everyRouteNeedsItsRole() throws Exception {
        List<Route> routes = new ArrayList<>();
        json(asAdmin("GET", "/api/v1/openapi?format=json", ""))
                .get("paths")
                .forEachEntry((path, operations) -> operations
                        .fieldNames()
                        .forEachRemaining(method -> routes.add(new Route(method.toUpperCase(Locale.ROOT), path))));
        assertThat(routes).contains(new Route("GET", "/api/v1/live"), new Route("DELETE", "/api/v1/fabrics/{id}"));
        assertThat(routes.remove(new Route("GET", "/api/v1/session"))).isTrue();
        for (String path : List.of("/metrics", "/api/v1/openapi", "/api/v1/openapi.json", "/q/other", "/later")) {
            routes.add(new Route("GET", path));
        }
        routes.addAll(List.of(new Route("PATCH", "/later"), new Route("POST", "/"), new Route("POST", "/q/health")));

        for (Route route : routes) {
            assertThat(route.status(NOBODY)).as("%s with no login", route).isEqualTo(401);
            assertThat(route.status("weir_unknown"))
                    .as("%s with an unknown token", route)
                    .isEqualTo(401);
            for (AccessRole role : AccessRole.values()) {
                if (role.compareTo(route.needed()) < 0) {
                    assertThat(route.status(TOKENS.get(role)))
                            .as("%s as %s", route, role)
                            .isEqualTo(403);
                }
            }
            assertThat(route.status(TOKENS.get(route.needed())))
                    .as("%s with its role", route)
                    .isNotIn(401, 403);
        }
    }

    @Test
    void anotherSpellingOfAPathNeedsTheSameRole() throws Exception {
        String operator = TOKENS.get(AccessRole.OPERATOR);
        for (String path :
                List.of("/api/v1//tokens", "/api/v1/%74okens/", "/assets/../api/v1/tokens", "/api;a/v1/tokens")) {
            assertThat(send(operator, "GET", path, "").statusCode()).as(path).isIn(400, 403);
        }
        assertThat(send(operator, "DELETE", "/api/v1/fabrics/hall/", "").statusCode())
                .isEqualTo(403);
        assertThat(send(NOBODY, "GET", "/assets/%2e%2e/metrics", "").statusCode())
                .isEqualTo(401);
    }

    @Test
    void thePageTheLoginAndHealthAreOpenAndOnlyOverTls() throws Exception {
        for (String path : List.of("/", "/weir.svg", "/api/v1/session", "/q/health/live")) {
            HttpResponse<String> answer = send(NOBODY, "GET", path, "");
            assertThat(answer.statusCode()).as(path).isEqualTo(200);
            assertThat(answer.headers().firstValue("Content-Security-Policy").orElseThrow())
                    .contains("default-src 'none'")
                    .doesNotContain("unsafe");
            assertThat(answer.headers().map()).containsKeys("strict-transport-security", "x-content-type-options");
        }
        assertThatThrownBy(() -> weir.get("/")).isInstanceOf(IOException.class);
    }

    @Test
    void revokingATokenEndsItsSessionsAndLiveFeeds() throws Exception {
        String token = issue("wall", "viewer");
        String cookie = send(token, "POST", "/api/v1/session", "")
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow();
        assertThat(cookie.toLowerCase(Locale.ROOT)).contains("httponly", "secure", "samesite=strict");
        HttpRequest.Builder live = request(NOBODY, "GET", "/api/v1/live", "").header("Cookie", cookie.split(";", 2)[0]);
        assertThat(send(live.copy().header("Origin", "https://127.0.0.1:9")).statusCode())
                .isEqualTo(403);
        assertThat(send(live.copy().header("Sec-Fetch-Site", "same-site").header("Sec-Fetch-Dest", "image"))
                        .statusCode())
                .isEqualTo(403);
        assertThat(send(request(NOBODY, "POST", "/api/v1/session", "").header("Cookie", cookie.split(";", 2)[0]))
                        .statusCode())
                .as("a session does not renew itself")
                .isEqualTo(409);
        HttpResponse<InputStream> feed = http.send(live.build(), HttpResponse.BodyHandlers.ofInputStream());
        assertThat(feed.statusCode()).isEqualTo(200);
        CompletableFuture<Void> ended = CompletableFuture.runAsync(
                () -> assertThatThrownBy(feed.body()::readAllBytes).isInstanceOf(IOException.class));
        assertThat(TestDatabase.execute(
                                weir.database(),
                                "SELECT t::text FROM weir.token t UNION SELECT s::text FROM weir.session s")
                        .toString())
                .contains("wall")
                .doesNotContain(token, cookie.split("[=;]", 3)[1]);

        assertThat(Invocation.of("token", "revoke", "wall", "--data", weir.data())
                        .status())
                .isZero();

        assertThat(send(token, "GET", "/metrics", "").statusCode()).isEqualTo(401);
        assertThat(send(live).statusCode()).isEqualTo(401);
        ended.get(WeirProcess.PATIENCE.toSeconds(), TimeUnit.SECONDS);
    }

    @Test
    void changesAndAttemptsAreRecordedUnderTheLoginsName() throws Exception {
        String path = "/api/v1/fabrics/hall/silences";
        assertThat(json(send(TOKENS.get(AccessRole.OPERATOR), "POST", path, SILENCE))
                        .get("by")
                        .asText())
                .isEqualTo("otto");
        assertThat(send(TOKENS.get(AccessRole.VIEWER), "POST", path, SILENCE).body())
                .contains("needs the role operator");
        await().atMost(WeirProcess.PATIENCE)
                .untilAsserted(() -> assertThat(json(asAdmin("GET", "/api/v1/audit?limit=10000", "")))
                        .extracting(entry -> entry.get("name").asText() + " "
                                + entry.get("action").asText() + " " + entry.get("status"))
                        .contains(
                                "otto POST " + path + " 200",
                                "vera POST " + path + " 403",
                                "ada POST /api/v1/tokens 200",
                                System.getProperty("user.name") + " weir token create null"));
    }

    @Test
    void aProvidersBearerTokenGetsTheRoleOfItsClaim() throws Exception {
        provider.putUserIn("weir-viewer", "night-shift");
        String token = provider.token(Map.of());
        assertThat(json(send(token, "GET", "/api/v1/session", ""))
                        .at("/login/role")
                        .asText())
                .isEqualTo("operator");
        assertThat(json(send(token, "POST", "/api/v1/fabrics/hall/silences", SILENCE))
                        .get("by")
                        .asText())
                .isEqualTo("olga");
        assertThat(send(token, "GET", "/api/v1/tokens", "").statusCode()).isEqualTo(403);
        assertThat(send(token, "POST", "/api/v1/session", "").statusCode()).isEqualTo(409);

        String admin = provider.token(Map.of("realm", Map.of("groups", List.of("weir-admin"))));
        for (String unusable : List.of(
                provider.token(Map.of("aud", "another-client")),
                provider.token(Map.of("iss", provider.issuer() + "/other")),
                provider.token(Map.of("exp", 1)),
                admin.substring(0, admin.lastIndexOf('.')) + token.substring(token.lastIndexOf('.')),
                "opaque")) {
            assertThat(send(unusable, "GET", "/api/v1/fabrics", "").statusCode())
                    .isEqualTo(401);
        }
        provider.putUserIn("staff");
        assertThat(send(provider.token(Map.of()), "GET", "/api/v1/fabrics", "").body())
                .contains("gives olga no role");
    }

    @Test
    void rolesMayComeInTheAccessTokenIfThatIsSoundToo() throws Exception {
        provider.putUserIn("noc");
        Map<String, Object> withoutRoles = Map.of("realm", Map.of());
        String sound = provider.token(Map.of("aud", "account", "azp", TestProvider.CLIENT));
        String other = provider.token(Map.of("aud", "account", "azp", "another-client"));
        try {
            provider.issue(sound, withoutRoles);
            assertThat(singleSignOn()).isEqualTo("operator");
            for (String unusable : List.of(
                    other,
                    provider.token(Map.of("sub", "18")),
                    provider.token(Map.of("iss", provider.issuer() + "/other")),
                    provider.token(Map.of("exp", 1)),
                    sound.substring(0, sound.lastIndexOf('.')) + other.substring(other.lastIndexOf('.')),
                    "opaque")) {
                provider.issue(unusable, withoutRoles);
                assertThat(singleSignOn()).isIn("login=no-role", "login=rejected");
            }
            provider.issue(other, Map.of());
            assertThat(singleSignOn()).isEqualTo("operator");
            provider.issue(sound, Map.of("aud", "another-client"));
            assertThat(singleSignOn()).isEqualTo("login=rejected");
            assertThat(send(sound, "GET", "/api/v1/fabrics", "").statusCode()).isEqualTo(401);
        } finally {
            provider.issue("opaque", Map.of());
        }
    }

    /** Logs in as a browser does, and returns the role, or else what the page is told. */
    private static String singleSignOn() throws Exception {
        HttpClient browser = HttpClient.newBuilder()
                .sslContext(certificate.trusting())
                .cookieHandler(new CookieManager())
                .followRedirects(HttpClient.Redirect.ALWAYS)
                .build();
        String told = browser.send(
                        request(NOBODY, "GET", "/api/v1/session/oidc", "").build(),
                        HttpResponse.BodyHandlers.discarding())
                .uri()
                .getQuery();
        JsonNode session = json(browser.send(
                request(NOBODY, "GET", "/api/v1/session", "").build(), HttpResponse.BodyHandlers.ofString()));
        return session.at("/login/role").asText(told);
    }

    @Test
    void aCommandSendsItsToken() throws Exception {
        String trust = "-Djavax.net.ssl.trustStore=" + certificate.store() + " -Djavax.net.ssl.trustStorePassword="
                + TestCertificate.PASSWORD;
        Map<String, String> environment =
                Map.of("WEIR_JAVA_OPTIONS", trust, "WEIR_TOKEN", TOKENS.get(AccessRole.VIEWER));
        Object[] export = {"export", "--url", origin, "--fabric", "hall", "--out", folder.resolve("hall.trace")};
        try (WeirProcess command = new WeirProcess(folder, environment, export)) {
            assertThat(command.exitStatus()).as(command.err()).isZero();
        }
        assertThat(Invocation.of(export).err()).contains("Cannot trust " + origin);
    }

    @Test
    void unusableTlsFilesAreNamed() throws Exception {
        KeyPairGenerator keys = KeyPairGenerator.getInstance("EC");
        Path other = Files.writeString(
                folder.resolve("other.pem"),
                TestCertificate.pem(
                        "PRIVATE KEY", keys.generateKeyPair().getPrivate().getEncoded()));
        Path locked = Files.writeString(
                folder.resolve("locked.pem"), TestCertificate.pem("ENCRYPTED PRIVATE KEY", new byte[9]));
        assertThat(tlsRefusal(certificate.certificate(), other)).contains("does not belong");
        assertThat(tlsRefusal(certificate.certificate(), locked)).contains("has a passphrase");
        assertThat(tlsRefusal(certificate.certificate(), certificate.certificate()))
                .contains("holds no private key");
        assertThat(tlsRefusal(certificate.key(), certificate.key())).contains("holds no certificate");
        assertThat(tlsRefusal(folder.resolve("absent"), other)).contains("no such file");
    }

    private static String tlsRefusal(Path chain, Path key) {
        Invocation serve = Invocation.of("serve", "--data", weir.data(), "--tls-cert", chain, "--tls-key", key);
        assertThat(serve.status()).as(serve.err()).isEqualTo(2);
        return serve.err();
    }

    @Test
    void peopleLogInAndOutInChromium() throws Exception {
        try (Chromium chromium = new Chromium()) {
            Page page = chromium.open(origin + "/#/access", List.of(origin + "/", provider.issuer() + "/"));
            logIn(page, "weir_unknown");
            expect(page.getByRole(AriaRole.ALERT)).containsText("unknown, revoked or expired");
            Chromium.assertAccessible(page);

            logIn(page, TOKENS.get(AccessRole.ADMIN));
            expect(page.getByTestId("connection")).hasText("Connected");
            press(page, "New token");
            page.getByRole(AriaRole.DIALOG).getByLabel("Name").fill("guest");
            press(page, "Create token");
            String guest = page.locator("dialog code").textContent();
            press(page, "Close");
            expect(page.getByTestId("change").first()).containsText("Token guest, role viewer");
            Chromium.assertAccessible(page);
            press(page, "Log out");

            logIn(page, guest);
            expect(page.getByText("Only an admin")).isVisible();
            page.navigate(origin + "/#/import");
            press(page, "Delete");
            press(page, "Delete the fabric");
            expect(page.getByRole(AriaRole.DIALOG)).containsText("This needs the role admin");
            assertThat(asAdmin("DELETE", "/api/v1/tokens/guest", "").statusCode())
                    .isEqualTo(204);

            provider.putUserIn("staff");
            page.getByText("Use single sign-on").click();
            expect(page.getByRole(AriaRole.ALERT)).containsText("no role in Weir");
            provider.putUserIn("noc");
            page.getByText("Use single sign-on").click();
            expect(page.getByTestId("account")).hasText("olgaoperator");
            PlaywrightAssertions.assertThat(page).hasURL(origin + "/#/import");
            assertThat(page.context().cookies())
                    .extracting(cookie -> cookie.name)
                    .containsExactly("weir_session");

            assertThat(Invocation.of("token", "sessions", "--data", weir.data()).out())
                    .contains("olga");
            assertThat(asAdmin("DELETE", "/api/v1/sessions/olga", "").statusCode())
                    .isEqualTo(204);
            expect(page.getByText("Use single sign-on")).isVisible();

            provider.putUserIn("weir-admin");
            page.getByText("Use single sign-on").click();
            expect(page.getByTestId("account")).hasText("olgaadmin");
            page.navigate(origin + "/#/access");
            press(page, "End the sessions of olga");
            expect(page.getByText("Use single sign-on")).isVisible();
            assertThat(Invocation.of("token", "sessions", "--end", "olga", "--data", weir.data())
                            .err())
                    .contains("No single-sign-on session");

            assertThat(chromium.takeFaults()).isEmpty();
            page.waitForConsoleMessage(() -> page.evaluate(
                    "document.head.append(Object.assign(document.createElement('script'), {text: '1'}))"));
            assertThat(chromium.takeFaults()).singleElement().asString().contains("Content Security Policy");
        }
    }

    private static void logIn(Page page, String token) {
        page.getByLabel("Or a token").fill(token);
        press(page, "Log in");
    }

    private static void press(Page page, String name) {
        page.getByRole(
                        AriaRole.BUTTON,
                        new Page.GetByRoleOptions().setName(name).setExact(true))
                .click();
    }

    private static LocatorAssertions expect(Locator locator) {
        return PlaywrightAssertions.assertThat(locator);
    }

    private static String issue(String name, String role) throws IOException, InterruptedException {
        String body = WeirProcess.JSON.writeValueAsString(Map.of("name", name, "role", role));
        return json(asAdmin("POST", "/api/v1/tokens", body)).get("secret").asText();
    }

    private static HttpResponse<String> asAdmin(String method, String path, String body)
            throws IOException, InterruptedException {
        return send(TOKENS.get(AccessRole.ADMIN), method, path, body);
    }

    private static HttpResponse<String> send(String token, String method, String path, String body)
            throws IOException, InterruptedException {
        return send(request(token, method, path, body));
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    private static HttpRequest.Builder request(String token, String method, String path, String body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(origin + path))
                .timeout(WeirProcess.PATIENCE)
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        return token.equals(NOBODY) ? request : request.header("Authorization", "Bearer " + token);
    }

    private static JsonNode json(HttpResponse<String> answer) throws IOException {
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
        return WeirProcess.JSON.readTree(answer.body());
    }
}
