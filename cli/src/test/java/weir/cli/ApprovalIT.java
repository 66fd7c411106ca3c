package weir.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.fabric.FabricId;
import weir.fabric.Provenance;
import weir.fabric.counters.ReadTime;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.Sweep;
import weir.ingest.Collector;
import weir.ingest.KafkaSettings;
import weir.ingest.KafkaSink;
import weir.simulator.demo.DemoSource;

/**
 * Approvals through the API and the page of the built program, on a fabric that it takes for real. The test speaks for
 * the guard, and the sweeps never show other tables than the first.
 */
class ApprovalIT {
    private static final String FABRIC = "/api/v1/fabrics/hall";
    private static final String GUARD = FABRIC + "/guards/sm-1.example.org";

    private final ExecutorService collector = Executors.newSingleThreadExecutor();
    private Server server;

    @TempDir
    Path folder;

    @AfterEach
    void stop() throws InterruptedException {
        collector.shutdownNow();
        server.close();
    }

    @Test
    void adviceIsApprovedRefusedHeldThroughARestartAndTakenBack() throws Exception {
        start();
        assertThat(server.put(GUARD, "{\"state\": \"idle\"}").statusCode()).isEqualTo(404);
        collect(KafkaSettings.of(server.kafka()));
        server.awaitJson(FABRIC + "/hot-links", links -> !links.isEmpty());
        int number = await().atMost(WeirProcess.PATIENCE)
                .until(this::ask, status -> is(status, "offered"))
                .get("number")
                .asInt();
        String piece = FABRIC + "/advice/" + number;
        refusesBadReports();

        assertThat(server.json(piece).get("applicable").asBoolean()).isFalse();
        HttpResponse<String> unguarded = server.post(piece + "/apply", "");
        assertThat(unguarded.statusCode()).isEqualTo(409);
        assertThat(unguarded.body()).contains("weir guard --url URL --fabric hall");
        try (Chromium chromium = new Chromium()) {
            Page page = chromium.open(server, "/#/fabrics/hall/advice");
            Locator advice = page.getByTestId("advice");
            assertThat(advice).containsText("weir guard --url " + server.url("") + " --fabric hall");
            assertThat(button(page, "Apply…")).isDisabled();
            assertThat(advice).containsText(Pattern.compile("Loaded in\\d+ stage"));

            applyOn(page);
            assertThat(report(null, "idle", "")).isEqualTo(number);
            assertThat(report(number, "refused", "Leaf <b>7</b> is not in these tables."))
                    .isNull();
            assertThat(advice).containsText("refused it. Leaf <b>7</b> is not in these tables.");
            Chromium.assertAccessible(page);

            applyOn(page);
            await().atMost(WeirProcess.PATIENCE)
                    .until(() -> report(number, "holding", "All 40 switches hold them.") == number
                            && is(server.json(piece).get("status"), "applied"));
            assertThat(advice).containsText("In force");
            assertThat(page.getByTestId("guards")).containsText("Holding Guard on sm-1.example.org. All 40 switches");
        }
        String tables = server.get(piece + "/tables").body();

        server.close();
        start();
        assertThat(report(number, "holding", "")).isEqualTo(number);
        assertThat(server.get(piece + "/tables").body())
                .startsWith("Unicast lids")
                .isEqualTo(tables);
        JsonNode incidents = await().atMost(WeirProcess.PATIENCE)
                .until(
                        () -> {
                            report(number, "failed", "OpenSM does not load the file.");
                            return server.json(FABRIC + "/incidents?state=open");
                        },
                        open -> open.toString().contains("has failed. OpenSM does not load the file."));
        assertThat(incidents.toString()).contains("\"name\":\"hall\"", "guardDown");

        try (Chromium chromium = new Chromium()) {
            Page page = chromium.open(server, "/#/fabrics/hall/incidents");
            page.getByTestId("incident")
                    .filter(new Locator.FilterOptions().setHasText("Guard down"))
                    .getByRole(AriaRole.BUTTON)
                    .first()
                    .click();
            assertThat(page.getByTestId("incident-detail")).containsText("OpenSM does not load the file.");
            page.navigate(server.url("/#/fabrics/hall/advice"));
            button(page, "Take it back").click();
            assertThat(page.getByTestId("advice")).containsText("It was taken back by");
            assertThat(report(null, "idle", "")).isNull();
            assertThat(page.getByTestId("advice")).containsText("Taken back");
        }
        assertThat(server.json("/api/v1/audit").toString())
                .contains("POST " + piece + "/apply", "POST " + piece + "/take-back")
                .doesNotContain("/guards/");
    }

    private void refusesBadReports() throws Exception {
        for (String body : new String[] {
            "",
            "{\"state\": \"asleep\"}",
            "{\"state\": \"idle\", \"advice\": -1}",
            "{\"state\": \"idle\", \"detail\": \"" + "x".repeat(2001) + "\"}"
        }) {
            assertThat(server.put(GUARD, body).statusCode()).as(body).isEqualTo(400);
        }
        assertThat(server.put(FABRIC + "/guards/two%20words", "{\"state\": \"idle\"}")
                        .statusCode())
                .isEqualTo(400);
        assertThat(server.json(FABRIC + "/guards").size()).isZero();
    }

    private void applyOn(Page page) throws Exception {
        report(null, "idle", "OpenSM's own engine routes.");
        button(page, "Apply…").click();
        assertThat(button(page, "Apply to hall")).isVisible();
        assertThat(report(null, "idle", "OpenSM's own engine routes.")).isNull();
        button(page, "Apply to hall").click();
        assertThat(page.getByTestId("advice")).containsText("Approved, not in force");
    }

    private void start() throws Exception {
        server = Server.start(folder, Map.of(), "--routing-mode", "static");
    }

    private void collect(KafkaSettings kafka) {
        DemoSource demo = new DemoSource(1);
        Source asIfReal = new Source() {
            @Override
            public String name() {
                return "ufm";
            }

            @Override
            public Provenance provenance() {
                return Provenance.MEASURED;
            }

            @Override
            public Sweep sweep(Slot slot, Supplier<ReadTime> clock) {
                return demo.sweep(slot, clock);
            }
        };
        var unused = collector.submit(() -> {
            try (KafkaSink sink = new KafkaSink(kafka)) {
                new Collector(new FabricId("hall"), "test", asIfReal, Duration.ofSeconds(1), sink, report -> {})
                        .run(Long.MAX_VALUE);
            }
            return null;
        });
    }

    /** After few sweeps the advisor may rightly not tell yet. */
    private JsonNode ask() throws Exception {
        assertThat(server.post(FABRIC + "/advice", "").statusCode()).isEqualTo(202);
        return server.awaitJson(FABRIC + "/advice", list -> !is(list.get(0), "running"))
                .get(0);
    }

    /** Returns the advice that is approved. */
    private Integer report(Integer advice, String state, String detail) throws Exception {
        HttpResponse<String> answer = server.put(
                GUARD, "{\"advice\": %s, \"state\": \"%s\", \"detail\": \"%s\"}".formatted(advice, state, detail));
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
        JsonNode approved = WeirProcess.JSON.readTree(answer.body()).get("advice");
        return approved.isNull() ? null : approved.asInt();
    }

    private static boolean is(JsonNode status, String state) {
        return status.get("state").asText().equals(state);
    }

    private static Locator button(Page page, String name) {
        return page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name));
    }
}
