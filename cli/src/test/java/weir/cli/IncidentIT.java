package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Download;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.analytics.Finding;
import weir.analytics.incidents.Incident;
import weir.cli.output.ExitStatus;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.store.IncidentTable;
import weir.store.Store;
import weir.store.StoredIncident;

/** The routes and views of incidents and silences, in the built program. */
class IncidentIT {
    private static final String DEMO = "/api/v1/fabrics/demo";

    @Test
    void incidentsAndSilencesSurviveAKill(@TempDir Path folder) throws Exception {
        String end = "\"end\": \"" + Instant.now().plusSeconds(3600) + "\", \"comment\": \"new optics\"";
        JsonNode acknowledged;
        String incident;
        try (Server server = Server.start(folder, Map.of(), "--demo")) {
            server.awaitJson(DEMO + "/silences", JsonNode::isEmpty);
            // What curl sends unless it is told otherwise.
            assertThat(server.post(
                                    DEMO + "/silences",
                                    "{" + end + "}",
                                    "Content-Type",
                                    "application/x-www-form-urlencoded")
                            .statusCode())
                    .isEqualTo(200);

            incident = DEMO + "/incidents/" + storeAnIncident(server, new Guid(-2), "spare");
            assertThat(server.json(DEMO + "/incidents?state=open").findValuesAsText("name"))
                    .contains("spare");
            server.post(incident + "/acknowledge", "{\"comment\": \"seen\"}", "Content-Type", "application/json");
            acknowledged = WeirProcess.JSON.readTree(server.post(
                            incident + "/acknowledge", "{\"comment\": \"mine\"}", "Content-Type", "application/json")
                    .body());
            assertThat(acknowledged.at("/acknowledged/comment").asText()).isEqualTo("mine");
            assertThat(acknowledged.get("silenced").asBoolean()).isTrue();
            ticketACable(server);
            server.process().signal("KILL");
        }
        try (Server server = Server.start(folder, Map.of(), "--demo")) {
            JsonNode again = server.awaitJson(incident, JsonNode::isObject);
            assertThat(again.get("start")).isEqualTo(acknowledged.get("start"));
            assertThat(again.get("acknowledged")).isEqualTo(acknowledged.get("acknowledged"));
            assertThat(again.get("acknowledgements").findValuesAsText("comment"))
                    .containsExactly("seen", "mine");
            assertThat(server.json(DEMO + "/incidents?job=77").findValuesAsText("name"))
                    .containsOnly("spare");
            assertThat(again.get("end").isNull()).isTrue();

            String silence =
                    DEMO + "/silences/" + server.json(DEMO + "/silences").at("/0/id");
            assertThat(delete(server, silence).statusCode()).isEqualTo(204);
            assertProblem(delete(server, silence), 404, "no silence");
            assertThat(server.json(incident).get("silenced").asBoolean()).isFalse();

            useTheCommands(server, again.get("number").asText());

            try (Chromium chromium = new Chromium()) {
                Page page = chromium.open(server, "/");
                assertOverview(page);
                acknowledgeAndSilence(server, page);
                downloadTheCables(page);
                repairTheTicketedCable(server, page);
            }
        }
    }

    private static void useTheCommands(Server server, String number) {
        Function<String, Invocation> weir =
                words -> Invocation.with(Map.of("WEIR_URL", server.url("")), (Object[]) words.split(" "));
        assertThat(weir.apply("incidents SPARE --from -1h --job 77").out())
                .contains("1 incident (simulated)")
                .containsPattern(number + " +critical +switchDown +spare .* open, acknowledged +77");
        assertThat(weir.apply("incidents spare --to -1h").out()).contains("No incidents");
        assertThat(weir.apply("incidents " + number + " --acknowledge --comment ticket")
                        .out())
                .contains("Down.", ": mine", ": ticket");
        assertThat(weir.apply("incidents gpu-999").status()).isEqualTo(ExitStatus.UNUSABLE);

        assertThat(weir.apply("silence gpu-999 --for 1h --comment work").err())
                .contains("no host, switch or adapter 'gpu-999'");
        assertThat(weir.apply("silence --for 1h --comment work").err()).contains("--whole-fabric");
        String added = weir.apply("silence GPU-007 --for 1h --comment work").out();
        assertThat(added).contains("covers everything at gpu-007");
        assertThat(weir.apply("silence").out()).containsPattern("in force +everything at gpu-007 .* work");
        assertThat(weir.apply("silence --delete " + added.split(" ", 3)[1]).out())
                .contains("is deleted");
    }

    private static void assertOverview(Page page) throws IOException {
        expect(page.getByLabel("Bandwidth lost to stalls, over time").locator("canvas"))
                .isVisible();
        expect(page.getByTestId("fabric-state")).containsText("attention");
        Chromium.assertAccessible(page);
    }

    private static void acknowledgeAndSilence(Server server, Page page) throws IOException {
        String name = "<script>=cmd()";
        storeAnIncident(server, new Guid(-3), name);
        page.navigate(server.url("/#/fabrics/demo/incidents?q=cmd"));
        Locator row = page.getByTestId("incident");
        expect(row).containsText(name);
        row.getByRole(AriaRole.BUTTON).click();

        page.getByLabel("Comment").fill("on my way");
        press(page, "Acknowledge");
        expect(row).containsText("Acknowledged");
        expect(page.getByLabel("Comment")).isEmpty();
        page.getByLabel("Comment").fill("me too");
        press(page, "Acknowledge");
        expect(page.getByTestId("acknowledgement")).containsText(new String[] {"on my way", "me too"});
        Chromium.assertAccessible(page);

        press(page, "Silence…");
        page.getByLabel("Reason").fill("new power supply");
        press(page, "Create silence");
        expect(row).containsText("Silenced");
        page.navigate(server.url("/#/fabrics/demo/incidents?tab=silences"));
        expect(page.getByTestId("silence")).containsText("Everything at " + name);
        press(page, "Delete the silence: new power supply");
        expect(page.getByText("No silences")).isVisible();
    }

    private static void downloadTheCables(Page page) throws IOException {
        page.getByLabel("Views").getByTitle("Cables").click();
        Locator slow = page.getByTestId("fault").filter(new Locator.FilterOptions().setHasText("Degraded"));
        String action = slow.first().locator("td").nth(4).innerText();
        Chromium.assertAccessible(page);

        Download download =
                page.waitForDownload(() -> page.getByText("Download CSV").click());
        assertThat(download.suggestedFilename()).isEqualTo("cables-demo.csv");
        assertThat(action).startsWith("Reseat");
        assertThat(Files.readString(download.path()))
                .startsWith("severity,kind,a_name")
                .contains(action);
    }

    private static void ticketACable(Server server) throws IOException {
        String url = server.url("");
        Invocation ticket = Invocation.of(
                "cable", "gpu-001", "mlx5_2", "ticket", "OPS-7", "--comment", "<b>dust</b>", "--url", url);
        assertThat(ticket.out()).as(ticket.err()).contains("State   ticketed", "ticketed OPS-7", "<b>dust</b>");

        Invocation doubtful = Invocation.of("cable", "gpu-001", "repaired", "--url", url);
        assertThat(doubtful.status()).isEqualTo(2);
        assertThat(doubtful.err()).contains("several cables", "gpu-001 mlx5_3/1");
    }

    private static void repairTheTicketedCable(Server server, Page page) throws IOException {
        page.getByLabel("Filter the cables").fill("ops-7");
        expect(page.getByTestId("fault")).hasCount(1);
        page.getByTestId("fault").getByRole(AriaRole.BUTTON).click();
        expect(page.getByTestId("cable-record")).containsText("<b>dust</b>");
        press(page, "Mark repaired");
        expect(page.getByTestId("cable-record")).containsText("Under check");
        Chromium.assertAccessible(page);

        String url = server.url("");
        assertThat(Invocation.of("cables", "--state", "repaired", "--url", url).out())
                .containsPattern("gpu-001 mlx5_2/1 +repaired, check at 0% .* OPS-7");
        assertThat(Invocation.of("cables", "gpu-001", "--csv", "--url", url).out())
                .contains(",false,OPS-7,0,false");
    }

    private static void press(Page page, String button) {
        page.getByRole(
                        AriaRole.BUTTON,
                        new Page.GetByRoleOptions().setName(button).setExact(true))
                .click();
    }

    private static LocatorAssertions expect(Locator locator) {
        return PlaywrightAssertions.assertThat(locator);
    }

    /** Quicker than waiting for one of the demo's own. */
    private static long storeAnIncident(Server server, Guid node, String name) throws IOException {
        FabricId demo = new FabricId("demo");
        Finding down =
                new Finding("switchDown", new PortId(node, 0), Finding.Severity.CRITICAL, "Down.", List.of("77"));
        long now = Nanos.now();
        try (Store store = Store.open(server.database())) {
            IncidentTable table = new IncidentTable(store);
            table.write(List.of(new IncidentTable.Update(
                    demo,
                    new Incident(down, now, now, true),
                    new StoredIncident.Site(name, null, Provenance.SIMULATED))));
            return table.open().stream()
                    .filter(open -> open.incident().worst().equals(down))
                    .findFirst()
                    .orElseThrow()
                    .number();
        }
    }

    private static HttpResponse<String> delete(Server server, String path) throws IOException, InterruptedException {
        return HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(URI.create(server.url(path)))
                                .DELETE()
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
    }

    private static void assertProblem(HttpResponse<String> response, int status, String detail) {
        assertThat(response.body()).contains(detail);
        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(response.headers().firstValue("Content-Type").orElseThrow()).startsWith("application/problem+json");
    }
}
