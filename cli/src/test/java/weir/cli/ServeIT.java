package weir.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import weir.store.DatabaseSettings;
import weir.store.TestDatabase;

/** A Weir that starts empty, on its own Kafka and database. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ServeIT {
    @TempDir
    static Path folder;

    private static Server weir;
    private static JsonNode fabricsAtStart;

    @BeforeAll
    static void start() throws Exception {
        weir = Server.start(folder, Map.of());
        fabricsAtStart = weir.json("/api/v1/fabrics");
    }

    @AfterAll
    static void ctrlCStopsEverything() throws Exception {
        ProcessHandle database = weir.databaseProcess();
        weir.process().signal("INT");
        await().until(() -> !database.isAlive());
        assertThat(weir.process().err()).doesNotContain("Exception");
    }

    @Test
    void saysHowToConnectASourceAndThenShowsEachFabricThatACollectorSends() throws Exception {
        assertThat(fabricsAtStart).isEmpty();
        try (Chromium chromium = new Chromium()) {
            Page page = chromium.open(weir, "/");
            assertThat(page.getByTestId("no-source")).containsText("--source perfquery");

            for (String id : List.of("east", "west")) {
                JsonNode sent = WeirProcess.run(
                                folder,
                                "collect",
                                "--source",
                                "demo",
                                "--fabric",
                                id,
                                "--sweeps",
                                3,
                                "--interval",
                                "300ms",
                                "--kafka",
                                weir.kafka(),
                                "--json")
                        .json();
                assertThat(sent.get("sweeps").findValues("ports")).hasSize(3).allMatch(ports -> ports.asInt() > 1000);
            }
            assertThat(page.getByTestId("fabric-state")).isVisible();
            page.navigate(weir.url("/#/fabrics/east/map"));
            assertThat(page.getByTestId("hot-link").first()).isVisible();
            assertThat(page.getByTestId("simulated").first()).isVisible();
        }
        JsonNode fabrics = weir.awaitJson("/api/v1/fabrics", json -> json.size() == 2);
        assertThat(fabrics.findValuesAsText("id")).containsExactly("east", "west");

        String lastSweep = fabrics.at("/0/lastSweep").asText();
        JsonNode live = weir.json("/api/v1/fabrics/east/hot-links");
        weir.awaitJson("/api/v1/fabrics/east/hot-links?to=" + lastSweep, live::equals);
        assertThat(weir.json("/api/v1/fabrics/east/impacts").get("provenance").asText())
                .isEqualTo("estimated");
        JsonNode structure = weir.json("/api/v1/fabrics/east/structure");
        assertThat(structure.get("switches").asInt()).isPositive();
        assertThat(weir.json("/api/v1/fabrics/east/structure?to=" + lastSweep)).isEqualTo(structure);
        assertCapacityAndMetrics();
        new LimitsJourney(weir).aCrowdOfQueriesWaitsOrIsRefusedWhileTheLiveViewGoesOn("east");
        assertStatusAndReportOwnUpToSilentFabrics();
    }

    private static void assertStatusAndReportOwnUpToSilentFabrics() throws Exception {
        weir.awaitJson(
                "/api/v1/status?fabric=west",
                json -> json.at("/fabrics/0/state/level").asText().equals("stale"));
        assertThat(Invocation.of("status", "--url", weir.url("")).out())
                .contains(
                        "east (simulated): STALE.",
                        "west (simulated): STALE.",
                        "Jobs       unknown",
                        "Hosts      unknown")
                .doesNotContain("no fault", "none to drain");

        Path page = folder.resolve("week.html");
        JsonNode report = Invocation.of("report", "--url", weir.url(""), "--out", page, "--json")
                .json();
        assertThat(report.get("fabrics").findValuesAsText("fabric")).containsExactly("east", "west");
        assertThat(report.at("/total/watchedShare").asDouble()).isLessThan(0.01);
        assertThat(Files.readString(page))
                .contains("by fabric", "knows nothing of the rest")
                .doesNotContain("<script", "src=", "href=", "url(");
        assertThat(Invocation.of("report", "--url", weir.url(""), "--fabric", "west")
                        .out())
                .startsWith("<!doctype html>")
                .contains("<h1>west</h1>");
        assertThat(weir.get("/api/v1/report.html").headers().allValues("Content-Security-Policy"))
                .singleElement()
                .asString()
                .startsWith("default-src 'none'; style-src 'unsafe-inline';");
    }

    private static void assertCapacityAndMetrics() throws Exception {
        String path = "/api/v1/fabrics/east/capacity";
        JsonNode capacity = weir.json(path);
        assertThat(capacity.at("/tiers/0/p95Utilization").asDouble()).isPositive();
        assertThat(capacity.get("provenance").asText()).isEqualTo("simulated");
        HttpResponse<String> csv = weir.get(path + "?format=csv&from=2001-01-01T00:00:00Z");
        assertThat(csv.headers().firstValue("content-type").orElseThrow()).startsWith("text/csv");
        assertThat(csv.body().lines())
                .hasSize(
                        1 + capacity.get("tiers").size() + capacity.get("rails").size());

        HttpResponse<String> metrics = weir.get("/metrics");
        assertThat(metrics.headers().firstValue("content-type").orElseThrow()).contains("text/plain", "version=0.0.4");
        assertThat(metrics.body())
                .contains(
                        "weir_sweep_interval_seconds{fabric=\"west\",simulated=\"true\"} 0.3",
                        "weir_link_utilization_ratio{fabric=\"west\"",
                        "weir_writer_failing 0.0");
    }

    @Test
    void withoutALoginOnlyLoopbackNamesAndItsOwnPageAreAnswered() throws Exception {
        String own = "Host: localhost:" + weir.port();
        for (String path :
                List.of("/", "/weir.svg", "/metrics", "/q/health/live", "/api/v1/fabrics", "/api/v1/openapi")) {
            assertThat(statusLine(path, own)).as(path).contains(" 200 ");
            assertThat(statusLine(path, "Host: [::1]:9")).as(path).contains(" 200 ");
            assertThat(statusLine(path, "Host: localhost.elsewhere.invalid"))
                    .as(path)
                    .contains(" 403 ");
            assertThat(statusLine(path, own + "\r\nOrigin: http://localhost:9"))
                    .as(path)
                    .contains(" 403 ");
        }
    }

    @Test
    void ownAccountIsAnAdminByNameButNotThroughAProxyOrWithALesserToken() throws Exception {
        JsonNode session = weir.json("/api/v1/session");
        assertThat(session.get("loginRequired").asBoolean()).isFalse();
        assertThat(session.at("/login/name").asText()).isEqualTo(System.getProperty("user.name"));
        String own = "Host: localhost\r\n";
        assertThat(statusLine("/api/v1/audit", own + "Cookie: weir_session=another-weirs"))
                .contains(" 200 ");
        assertThat(statusLine("/api/v1/fabrics", own + "X-Forwarded-For: 192.0.2.1"))
                .contains(" 401 ");
        assertThat(statusLine("/api/v1/fabrics", own + "Authorization: Bearer weir_unknown"))
                .contains(" 401 ");
        String viewer = own + "Authorization: Bearer " + viewersToken("vera");
        assertThat(statusLine("/api/v1/fabrics", viewer)).contains(" 200 ");
        for (String path :
                List.of("/api/v1/sessions", "/api/v1/simulations/1/trace?load=0.1", "/api/v1/simulations/1/%74race/")) {
            assertThat(statusLine(path, viewer)).as(path).contains(" 403 ");
        }
    }

    @Test
    void anotherAccountNeedsATokenAndCannotReadKafkasLoginOrTheData() throws Exception {
        assumeTrue(Files.getAttribute(folder, "unix:uid").equals(0), "Only root can act as another account");
        for (String path : List.of("/", "/metrics", "/q/health/ready")) {
            assertThat(asNobody("curl", "-si", weir.url(path))).as(path).startsWith("HTTP/1.1 200");
        }
        for (String path : List.of("/api/v1/fabrics", "/api/v1/live")) {
            assertThat(asNobody("curl", "-si", weir.url(path)))
                    .startsWith("HTTP/1.1 401")
                    .contains("weir token create");
        }
        assertThat(asNobody("curl", "-si", "-d{}", weir.url("/api/v1/tokens"))).startsWith("HTTP/1.1 401");
        assertThat(asNobody("curl", "-s", weir.url("/api/v1/session")))
                .contains("\"loginRequired\":true", "\"login\":null");
        String bearer = "Authorization: Bearer " + viewersToken("guest");
        assertThat(asNobody("curl", "-si", "-H", bearer, weir.url("/api/v1/fabrics")))
                .startsWith("HTTP/1.1 200");

        String port = weir.kafka().substring(weir.kafka().indexOf(':') + 1);
        assertThat(asNobody("sh", "-c", "cat /dev/shm/weir-kafka-" + port + "-*"))
                .contains("Permission denied");
        assertThat(Files.getPosixFilePermissions(weir.data())).isEqualTo(PosixFilePermissions.fromString("rwx------"));
        DatabaseSettings guessed = new DatabaseSettings(weir.database().jdbcUrl(), "weir", "guessed");
        assertThatThrownBy(() -> TestDatabase.execute(guessed, "SELECT 1"))
                .hasStackTraceContaining("password authentication failed");
    }

    private static String viewersToken(String name) throws IOException, InterruptedException {
        String body = WeirProcess.JSON.writeValueAsString(Map.of("name", name, "role", "viewer"));
        return WeirProcess.JSON
                .readTree(weir.post("/api/v1/tokens", body, "Content-Type", "application/json")
                        .body())
                .get("secret")
                .asText();
    }

    private static String asNobody(Object... command) throws IOException, InterruptedException {
        List<String> nobody = List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups");
        WeirProcess tool = new WeirProcess(nobody, folder, Map.of("no_proxy", "*", "LC_ALL", "C"), command);
        tool.exitStatus();
        return tool.out() + tool.err();
    }

    /** Java's own client will not send another Host. */
    private String statusLine(String path, String headers) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), weir.port())) {
            socket.getOutputStream()
                    .write(("GET " + path + " HTTP/1.1\r\n" + headers + "\r\n\r\n").getBytes(StandardCharsets.UTF_8));
            return new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.UTF_8))
                    .readLine();
        }
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void anUploadBecomesAFabricButNotForAnotherSitesPage() throws Exception {
        String path = "/api/v1/uploads?fabric=dump";
        assertThat(weir.post(path, FileCommandsTest.CABLES, "Origin", "http://elsewhere.invalid")
                        .statusCode())
                .isEqualTo(403);
        assertThat(weir.post(path, "a shopping list").body()).contains("known kinds");

        HttpResponse<String> read = weir.post(path, FileCommandsTest.CABLES, "Origin", weir.url(""));
        assertThat(WeirProcess.JSON.readTree(read.body()).at("/counts/cables").asInt())
                .as(read.body())
                .isOne();
        weir.awaitJson(
                "/api/v1/fabrics/dump/topology",
                topology -> topology.get("cables").size() == 1);
        assertThat(weir.post(path, FileCommandsTest.CABLES).statusCode()).isEqualTo(409);
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void slurmKeepsJobsOffABadHostAndNeverOffOneForLackOfAnAnswer(@TempDir Path own) throws Exception {
        Files.setPosixFilePermissions(own, PosixFilePermissions.fromString("rwxr-xr-x"));
        new SlurmJourney(weir, own).run();
    }

    @Test
    void theDiskBudgetCoversTheWriteAheadLog() throws Exception {
        await().atMost(Duration.ofMinutes(2)).untilAsserted(() -> {
            assertThat(weir.get("/metrics").body())
                    .contains("weir_storage_budget_bytes 2.147483648E10")
                    .as("16 MB of log at least")
                    .containsPattern("weir_storage_used_bytes [\\d.]+E[78]");
            assertThat(TestDatabase.execute(weir.database(), "SHOW min_wal_size"))
                    .containsExactly("32MB");
        });
    }

    @Test
    void pastItsLimitsItRefusesAndRecovers() throws Exception {
        LimitsJourney journey = new LimitsJourney(weir);
        journey.everyErrorIsAProblemDocument();
        journey.largeBodiesAreRefused();
        journey.uploadsThatBreakOffLeaveNothingBehind();
        journey.theLiveFeedTakesSoManyClients();
    }

    @Test
    void isReady() throws Exception {
        assertThat(weir.json("/q/health/ready").get("status").asText()).isEqualTo("UP");
    }

    @Test
    void aSecondWeirIsToldWhatIsTaken() throws Exception {
        WeirProcess sameFolder = WeirProcess.run(folder, "serve", "--data", weir.data(), "--port", Server.freePort());
        assertThat(sameFolder.exitStatus()).isEqualTo(1);
        assertThat(sameFolder.err()).contains("Another Weir", weir.data().toString());

        WeirProcess samePort =
                WeirProcess.run(folder, "serve", "--data", folder.resolve("other"), "--port", weir.port());
        assertThat(samePort.exitStatus()).isEqualTo(1);
        assertThat(samePort.err()).contains("port " + weir.port(), "--port");
    }
}
