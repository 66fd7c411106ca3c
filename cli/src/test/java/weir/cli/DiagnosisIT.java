package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The demo's first troubles, through every route of the diagnosis and onto the page, live and from the store. */
class DiagnosisIT {
    private static final String DEMO = "/api/v1/fabrics/demo/";

    @Test
    void theDemosSlowCableIsNamedEverywhere(@TempDir Path folder) throws Exception {
        try (Server weir = Server.start(folder, Map.of(), "--demo", "--interval", "1s");
                Chromium chromium = new Chromium()) {
            JsonNode live = weir.awaitJson(
                    DEMO + "diagnosis",
                    json -> json.findValuesAsText("kind").containsAll(List.of("slowLink", "collidingRoutes"))
                            && json.at("/demand/fit").isNumber()
                            && json.get("bottlenecks")
                                    .valueStream()
                                    .anyMatch(root -> root.get("kind").asText().equals("slowLink")
                                            && !root.get("flows").isEmpty()));
            String from = "from=" + live.get("start").asText();
            String past = from + "&to=" + live.get("end").asText();
            weir.awaitJson(DEMO + "diagnosis?" + past, json -> json.get("end").equals(live.get("end")));
            JsonNode cable = ofKind(live.get("faults"), "degraded");
            String guid = cable.get("guid").asText();

            for (String period : List.of("", past)) {
                JsonNode diagnosis = weir.json(DEMO + "diagnosis?" + period);
                assertThat(diagnosis.get("provenance").asText()).isEqualTo("simulated");
                assertThat(ofKind(diagnosis.get("bottlenecks"), "slowLink")
                                .get("link")
                                .findValuesAsText("guid"))
                        .containsExactlyInAnyOrder(guid, cable.at("/peer/guid").asText());
                assertThat(diagnosis.findValuesAsText("verdict")).contains("fabric", "noSign");
                assertThat(weir.json(DEMO + "demand?limit=3&" + period).get("flows"))
                        .hasSize(3);
                assertThat(weir.json(DEMO + "impacts?" + period).get("switches"))
                        .hasSize(40);
                assertThat(weir.json(DEMO + "switches/" + guid + "/impacts?" + period)
                                .findValuesAsText("guid"))
                        .containsOnly(guid);
                assertThat(weir.json(DEMO + "structure?" + period).get("rails").asInt())
                        .isEqualTo(4);
                assertThat(weir.json(DEMO + "path?source=gpu-001&destination=gpu-100&" + period)
                                .findValuesAsText("outcome"))
                        .containsOnly("delivered");
                assertItsCableAndJobCanBeLookedUp(weir, ofKind(diagnosis.get("bottlenecks"), "slowLink"), period);
            }
            assertThat(weir.get(DEMO + "diagnosis?from=2200-01-01T00:00:00Z").statusCode())
                    .isEqualTo(404);

            assertThat(weir.json(DEMO + "check").get("unreachable").asLong(-1)).isZero();
            assertThat(ofKind(weir.json(DEMO + "remedies").get("repairs"), "degraded")
                            .get("guid")
                            .asText())
                    .isEqualTo(guid);
            assertThat(weir.json(DEMO + "what-if?guid=" + guid + "&port=" + cable.get("port"))
                            .at("/uplinks/share")
                            .asDouble())
                    .isStrictlyBetween(0.0, 1.0);

            JsonNode incidents = weir.awaitJson(
                    DEMO + "incidents?" + from,
                    json -> json.findValuesAsText("kind").contains("degraded"));
            assertThat(ofKind(incidents, "degraded").get("guid").asText()).isEqualTo(guid);
            assertThat(weir.get("/metrics").body()).containsPattern("weir_finding\\{.*" + guid + ".*degraded");

            String job = cable.at("/jobs/0").asText();
            assertThat(ofKind(incidents, "degraded").get("jobs"))
                    .extracting(JsonNode::asText)
                    .contains(job);
            assertItsAccountNamesTheCable(weir, folder, chromium, job);

            Page page = chromium.open(weir, "/#/fabrics/demo/map");
            Locator row = page.getByTestId("finding").filter(new Locator.FilterOptions().setHasText("Slow link"));
            PlaywrightAssertions.assertThat(row).containsText(cable.get("name").asText());
            row.click();
            PlaywrightAssertions.assertThat(page.getByLabel("Utilization and stall over time"))
                    .isVisible();
            PlaywrightAssertions.assertThat(page.getByTestId("hot-link").first())
                    .isInViewport();
        }
    }

    private static void assertItsAccountNamesTheCable(Server weir, Path folder, Chromium chromium, String job)
            throws Exception {
        assertThat(WeirProcess.run(folder, "job", job, "--url", weir.url(""))
                        .out()
                        .lines())
                .hasSize(5)
                .anyMatch(line -> line.contains("(degraded)"));
        assertThat(WeirProcess.run(folder, "jobs", "--search", job, "--url", weir.url(""))
                        .out())
                .contains("1 job", "speech-asr", "dana", "audio");
        Page page = chromium.open(weir, "/#/fabrics/demo/jobs/" + job);
        PlaywrightAssertions.assertThat(page.getByLabel("What the job met")).containsText("(degraded)");
        page.close();
    }

    private static void assertItsCableAndJobCanBeLookedUp(Server weir, JsonNode root, String period) throws Exception {
        String guid = root.get("guid").asText();
        String link = DEMO + "links/" + guid + "/" + root.get("port");
        String job = weir.json(link + "/users?" + period).at("/jobs/0/job").asText();
        assertThat(root.get("jobs")).extracting(JsonNode::asText).contains(job);
        assertThat(weir.json(DEMO + "jobs/" + job + "/links?" + period))
                .filteredOn(used -> used.get("guid").equals(root.get("guid"))
                        && used.get("port").equals(root.get("port")))
                .singleElement()
                .matches(used -> used.get("jobGbps").asDouble() > 0);
        assertThat(weir.json(link + "/errors?" + period).findValuesAsText("guid"))
                .containsOnly(guid, root.at("/link/peer/guid").asText());

        JsonNode host = weir.json(DEMO + "jobs/" + job + "?" + period).at("/hosts/0");
        String adapter = host.at("/adapters/0").asText();
        assertThat(weir.json(DEMO + "hosts/" + adapter + "?" + period).get("name"))
                .isEqualTo(host.get("name"));
        assertThat(weir.json(DEMO + "hosts/" + adapter + "/jobs?" + period).findValuesAsText("id"))
                .contains(job);
        for (String subject : List.of("nodes/" + guid, "hosts/" + adapter, "jobs/" + job)) {
            assertThat(weir.json(DEMO + subject + "/history?" + period).findValues("sentGbps"))
                    .anyMatch(sent -> sent.asDouble() > 0);
        }
        assertThat(weir.json(DEMO + "nodes/" + guid + "/history?" + period).findValues("peakIncomingStall"))
                .anyMatch(stall -> stall.asDouble() > 0);
        assertThat(weir.json(DEMO + "search?q=" + guid + "&" + period).findValuesAsText("guid"))
                .containsExactly(guid);
    }

    private static JsonNode ofKind(JsonNode list, String kind) {
        return list.valueStream()
                .filter(item -> item.get("kind").asText().equals(kind))
                .findFirst()
                .orElseThrow();
    }
}
