package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The routes of the simulator and of UGAL advice, in the built program. */
class SimulatorIT {
    private static final String SIMULATIONS = "/api/v1/simulations";
    private static final String UGAL = "/api/v1/ugal-advice";
    private static final String SMALL = "'network': 'flatfly:4,2', ";
    private static final String SHORT = ", 'warmUp': 300, 'cycles': 600";

    private static Server weir;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        weir = Server.start(folder, Map.of());
    }

    @AfterAll
    static void stop() throws InterruptedException {
        weir.close();
    }

    @Test
    void aSweepIsDrawnReplayedAndAdvisedOn() throws Exception {
        String sweep = ask(
                SIMULATIONS,
                SMALL
                        + "'routings': ['min', 'ugal-l'], 'traffic': 'shift', 'loads': [0.2, 0.6], 'threshold': 500, 'seed': 7"
                        + SHORT);
        JsonNode done = ended(sweep, "done");
        JsonNode command = Invocation.of(
                        (Object[]) ("simulate --network flatfly:4,2 --routing min,ugal-l --traffic shift --load 0.2,0.6"
                                        + " --threshold 500 --seed 7 --warm-up 300 --cycles 600 --json")
                                .split(" "))
                .json();
        assertThat(done.get("curves")).hasSize(2).isEqualTo(command.get("curves"));

        String fabric = post(sweep + "/replay", "'routing': 'ugal-l', 'load': 0.6", 202)
                .get("fabric")
                .asText();
        JsonNode replay = weir.awaitJson(
                "/api/v1/replays/" + fabric, json -> !json.get("state").asText().equals("playing"));
        assertThat(replay.get("state").asText()).isEqualTo("done");
        assertThat(weir.json("/api/v1/fabrics/" + fabric + "/hot-links")).isNotEmpty();
        String named = "'fabric': '" + fabric + "', ";

        JsonNode search = ended(ask(UGAL, named + "'effort': 'quick'"), "done");
        assertThat(search.get("basis").asText()).isEqualTo("recordedRun");
        assertThat(search.at("/advice/threshold").asInt(500)).isLessThan(500);
        assertThat(search.at("/advice/after/accepted").asDouble())
                .isGreaterThan(search.at("/advice/before/accepted").asDouble());

        String estimated = ask(UGAL, named + "'effort': 'thorough', 'from': " + replay.get("firstSweep"));
        assertThat(weir.delete(estimated).body()).contains("estimatedDemand", "cancelled");
        assertThat(weir.json(UGAL).findValuesAsText("basis")).startsWith("estimatedDemand", "recordedRun");

        JsonNode onCables =
                ended(ask(SIMULATIONS, named + "'routings': ['min'], 'traffic': 'uniform'" + SHORT), "done");
        assertThat(onCables.at("/curves/0/settings/terminals").asInt()).isEqualTo(8);
        assertThat(onCables.at("/curves/0/points").size()).isGreaterThan(3);
    }

    @Test
    void thePageSimulatesFindsAThresholdAndReplaysItOnTheMap() throws Exception {
        try (Chromium chromium = new Chromium()) {
            Page page = chromium.open(weir, "/#/simulate?routings=min&warmUp=300&cycles=600");
            Locator loads = page.getByLabel("Loads");
            Locator simulate = page.locator("form").getByRole(AriaRole.BUTTON);
            Locator runs = page.getByTestId("run");
            page.getByLabel("Size").fill("flatfly:4,2");
            page.getByLabel("ugal-l").check();
            loads.fill("1.5");
            simulate.click();
            PlaywrightAssertions.assertThat(page.getByRole(AriaRole.ALERT)).containsText("at most 1");

            loads.fill("0.2,0.6");
            simulate.click();
            PlaywrightAssertions.assertThat(page.getByTestId("task-state")).hasText("Done");
            PlaywrightAssertions.assertThat(runs).hasCount(2);
            Chromium.assertAccessible(page);

            runs.last().getByText("Find UGAL threshold").click();
            Locator figures = page.getByTestId("ugal-figures");
            PlaywrightAssertions.assertThat(figures).isVisible();
            String threshold = weir.json(UGAL).at("/0/advice/threshold").asText();
            PlaywrightAssertions.assertThat(page.getByText("shift traffic on flatfly:4,2 at load 0.6"))
                    .isVisible();
            Chromium.assertAccessible(page);

            page.getByText("Simulate with these thresholds").click();
            PlaywrightAssertions.assertThat(page.getByText("Load that tpr carries"))
                    .isVisible();
            PlaywrightAssertions.assertThat(page.getByTestId("task-state")).hasText("Done");
            JsonNode tried = weir.json(
                    SIMULATIONS + "/" + weir.json(SIMULATIONS).at("/0/task/id").asText());
            assertThat(tried.at("/curves/0/settings/threshold").asText()).isEqualTo(threshold);

            runs.last().getByText("Replay on the map").click();
            PlaywrightAssertions.assertThat(page).hasURL(Pattern.compile("/fabrics/[^/]+/map"));
            PlaywrightAssertions.assertThat(page.locator("main canvas").first()).isVisible();
            // It opens at the first sweep, and moves on although nobody has pressed Play.
            PlaywrightAssertions.assertThat(page.getByTestId("time-shown")).containsText("At ");
            PlaywrightAssertions.assertThat(page.getByLabel("Moment shown"))
                    .not()
                    .hasValue("1");

            page.getByRole(AriaRole.NAVIGATION).getByTitle("TPR").click();
            PlaywrightAssertions.assertThat(page.getByText("adversarial at 4 of 4 switches"))
                    .isVisible();
            PlaywrightAssertions.assertThat(page.getByText("Exact")).isVisible();
            Chromium.assertAccessible(page);
        }
    }

    @Test
    void aDeadlockComesWithItsCycle(@TempDir Path folder) throws Exception {
        RoutingFiles ring = RoutingFiles.ring(folder, 5);
        String files = Files.readString(ring.cables("cables.txt")) + "\n"
                + Files.readString(ring.tables(
                        "clockwise.lfts", (at, to) -> RoutingFiles.number(at) == RoutingFiles.number(to) ? 1 : 2));
        assertThat(weir.post("/api/v1/uploads?fabric=ring", files).statusCode()).isEqualTo(200);
        weir.awaitJson(
                "/api/v1/fabrics/ring/check", safety -> safety.get("creditLoop").asBoolean());
        JsonNode stuck = ended(
                ask(
                        SIMULATIONS,
                        "'fabric': 'ring', 'routings': ['table'], 'traffic': 'ring:3', 'loads': 1, 'vcs': 1, 'buffer': 4"
                                + SHORT),
                "failed");
        assertThat(stuck.at("/deadlock/cycle").findValuesAsText("from")).contains("ring0", "ring4");
    }

    @Test
    void aFullQueueRefusesAndCancellingFreesIt() throws Exception {
        String endless =
                "'network': 'torus:16x16', 'routings': ['dor'], 'traffic': 'uniform', 'loads': '0.1', 'cycles': 10000000";
        List<String> asked = new ArrayList<>();
        for (int i = weir.json("/api/v1/simulator").at("/limits/queued").asInt(); i >= 0; i--) {
            asked.add(0, ask(SIMULATIONS, endless));
        }
        assertThat(post(SIMULATIONS, endless, 429).get("detail").asText()).contains("queue");
        for (String each : asked) {
            weir.delete(each);
            ended(each, "cancelled");
            weir.delete(each);
            assertThat(weir.get(each).statusCode()).isEqualTo(404);
        }
        ended(ask(SIMULATIONS, SMALL + "'routings': ['min'], 'traffic': 'uniform', 'loads': 0.1" + SHORT), "done");
    }

    @Test
    void everyExampleIsAccepted() throws Exception {
        JsonNode simulator = weir.json("/api/v1/simulator");
        for (JsonNode network : simulator.get("networks")) {
            weir.delete(ask(
                    SIMULATIONS,
                    "'routings': ['min'], 'traffic': 'uniform', 'buffer': 8, 'network': " + network.get("example")));
        }
        for (JsonNode traffic : simulator.get("traffic")) {
            weir.delete(ask(
                    SIMULATIONS,
                    "'routings': ['min'], 'network': 'flatfly:4x4,4', 'traffic': " + traffic.get("example")));
        }
    }

    /** The fields are JSON with single quotes. */
    private static JsonNode post(String path, String fields, int status) throws Exception {
        HttpResponse<String> response =
                weir.post(path, "{" + fields.replace('\'', '"') + "}", "Content-Type", "application/json");
        assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
        return WeirProcess.JSON.readTree(response.body());
    }

    /** The address of the new task. */
    private static String ask(String path, String fields) throws Exception {
        return path + "/" + post(path, fields, 202).at("/task/id").asText();
    }

    private static JsonNode ended(String address, String state) {
        JsonNode json =
                weir.awaitJson(address, answer -> !answer.at("/task/ended").isNull());
        assertThat(json.at("/task/state").asText())
                .as(json.get("task").toString())
                .isEqualTo(state);
        return json;
    }
}
