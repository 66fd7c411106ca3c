package weir.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Download;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Advice on the demo fabric, through the API and the page of the built program. */
class AdviceIT {
    private static final String FABRIC = "/api/v1/fabrics/demo";
    private static final String ADVICE = FABRIC + "/advice";
    private static final String ROLES = FABRIC + "/roles";
    private static final String PAGE = "/#/fabrics/demo/";
    /** The demo's job whose routes collide from the start. */
    private static final String COLLIDING = "llm-70b-pretrain";

    private static Server server;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        Path roles =
                Files.writeString(folder.resolve("roles.csv"), "pattern,role,weight\ngpu*,compute,1\n*,other,0.1\n");
        server = Server.start(folder, Map.of(), "--demo", "--interval", "1s", "--roles", roles);
        server.awaitJson(FABRIC + "/hot-links", links -> !links.isEmpty());
    }

    @AfterAll
    static void stop() throws InterruptedException {
        server.close();
    }

    @Test
    void adviceIsAskedForAndItsFilesAreServed() throws Exception {
        int earlier = server.json(ADVICE).size();
        JsonNode made = weir("advice", "ask", "--max-changes", 40, "--json").json();
        int number = earlier + 1;
        String piece = ADVICE + "/" + number;

        // After so few sweeps the advisor may rightly not tell yet.
        String state = made.at("/status/state").asText();
        assertThat(state).as(made.toString()).isIn("offered", "noChange");
        assertThat(server.get(piece + "/tables").statusCode()).isEqualTo(state.equals("offered") ? 200 : 409);
        assertThat(made.at("/advice/changedEntries").asLong(-1)).isBetween(0L, 40L);
        assertThat(server.json(ADVICE).size()).isEqualTo(number);
        HttpResponse<String> previous = server.get(piece + "/previous-tables");
        assertThat(previous.body()).startsWith("Unicast lids").endsWith("lids dumped\n");
        assertThat(previous.headers().firstValue("Content-Disposition"))
                .contains("attachment; filename=\"before-advice-" + number + ".lfts\"");
        assertThat(server.get(piece + "/guids/roots").body()).matches("(0x[0-9a-f]{16}\n)+");
        assertThat(server.get(piece + "/guids/io").body()).isNotEmpty();
        assertThat(weir("advice", "withdraw", number).status()).isEqualTo(2);
        assertThat(weir("advice", "approve").err()).contains("'approve' needs the number");
        assertThat(weir("advice", number, "--from", "-1h").err()).contains("'show' takes no --from");
        assertThat(weir("advice", "--to", "-1h").out()).startsWith("There is no advice of that time.");
        assertThat(weir("advice", "remedies").out()).containsPattern("^(No remedy is advised|Remedies, in order)");
    }

    @Test
    void aRootCauseIsFoundAndAdviceClearsIt() throws Exception {
        try (Chromium chromium = new Chromium()) {
            Page page = chromium.open(server, PAGE + "overview");
            JsonNode job = heldJob(server.awaitJson(
                            FABRIC + "/diagnosis",
                            diagnosis -> heldJob(diagnosis).isPresent()))
                    .orElseThrow();
            String root = "a[href$='links/%s-%s']"
                    .formatted(
                            job.at("/heldAt/0/guid").asText(),
                            job.at("/heldAt/0/port").asText());
            assertThat(page.getByTestId("overview-root").locator(root)).isVisible();
            Chromium.assertAccessible(page);

            // The first sweeps may not yet tell who sends to whom.
            await().atMost(WeirProcess.PATIENCE)
                    .pollInSameThread()
                    .until(() -> askFromTheOverview(page), advice -> frees(advice, job.get("id")));
            Locator advice = page.getByTestId("advice");
            Locator link =
                    page.getByTestId("overloaded-link").filter(new Locator.FilterOptions().setHas(page.locator(root)));
            assertThat(advice).containsText("should take the jobs' mean stretch from");
            assertThat(link).containsText("Root of congestion");
            assertThat(page.getByTestId("safety")).containsText("Passed");
            Download tables = page.waitForDownload(advice.getByText("Download the tables")::click);
            assertThat(Files.readString(tables.path())).startsWith("Unicast lids");

            button(page, "Apply to the simulated fabric").click();
            assertThat(advice).containsText("In force");
            Chromium.assertAccessible(page);
            assertThat(advice).containsText("measured mean stretch went from");
            assertThat(link).containsText("Not a root");
            JsonNode measured = server.json(ADVICE).at("/0/measured");
            assertThat(figure(measured.at("/after/jobs"), job.get("id"), "stretch") - 1)
                    .isLessThan((figure(measured.at("/before/jobs"), job.get("id"), "stretch") - 1) / 2);

            assertThat(weir("manager").out()).containsPattern("store-02 mlx5_0 +(standby|master) +10 ");
            String number = server.json(ADVICE).at("/0/number").asText();
            assertThat(weir("advice", "--from", "-1h").out())
                    .containsPattern(number + " .* in force +\\d+ +[\\d.]+ to [\\d.]+ +[\\d.]+ to [\\d.]+\n");
            assertThat(weir("advice", "show", number).out())
                    .contains("Measured stretch of each job", "Changed entries");
            assertThat(weir("status").out()).contains("demo (simulated): ", "#" + number + " in force: mean stretch");

            button(page, "Take it back").click();
            assertThat(advice).containsText("Taken back");
            assertThat(page.getByTestId("guards")).containsText("Idle");

            link.locator(root).click();
            button(page, "What if it fails?").click();
            assertThat(page.getByTestId("what-if")).containsText("uplinks");

            editRoles(page);
        }
    }

    private static Invocation weir(Object... words) {
        return Invocation.of(Stream.concat(Stream.of(words), Stream.of("--url", server.url("")))
                .toArray());
    }

    private static void editRoles(Page page) throws Exception {
        page.navigate(server.url(PAGE + "manager"));
        assertThat(page.getByTestId("manager")).hasCount(2);

        page.navigate(server.url(PAGE + "advice?tab=roles"));
        Locator roles = page.getByTestId("roles");
        assertThat(roles).containsText("120 hosts, 480 adapters");
        page.getByLabel("Pattern of rule 1").fill("gpu-00?");
        page.getByLabel("Role of rule 1").fill("<script>");
        assertThat(roles).containsText("119 hosts, 476 adapters");
        button(page, "Save").click();
        assertThat(roles).containsText("Saved for this fabric");
        assertThat(server.json(ROLES).at("/rules/0/role").asText()).isEqualTo("<script>");
        Chromium.assertAccessible(page);
        button(page, "Go back to the default").click();
        assertThat(page.getByLabel("Pattern of rule 1")).hasValue("gpu*");
    }

    private static JsonNode askFromTheOverview(Page page) throws Exception {
        int number = server.json(ADVICE).size() + 1;
        page.navigate(server.url(PAGE + "overview"));
        page.getByTestId("best-advice")
                .getByText(Pattern.compile("^(Find better routes|Ask again)$"))
                .click();
        assertThat(page.getByTestId("advice")).containsText("Advice " + number);
        return finished(number);
    }

    private static JsonNode finished(int number) {
        return server.awaitJson(
                ADVICE + "/" + number,
                full -> !full.at("/status/state").asText().equals("running"));
    }

    private static Optional<JsonNode> heldJob(JsonNode diagnosis) {
        return diagnosis
                .path("jobs")
                .valueStream()
                .filter(job -> job.path("name").asText().equals(COLLIDING)
                        && !job.path("heldAt").isEmpty())
                .findFirst();
    }

    private static boolean frees(JsonNode full, JsonNode job) {
        return figure(full.at("/advice/before/jobs"), job, "stretch") > 1.1
                && figure(full.at("/advice/after/jobs"), job, "stretch") < 1.1;
    }

    /** NaN if the job or the figure is missing. */
    private static double figure(JsonNode jobs, JsonNode id, String name) {
        return jobs.valueStream()
                .filter(job -> job.path("id").equals(id))
                .mapToDouble(job -> job.path(name).asDouble(Double.NaN))
                .findFirst()
                .orElse(Double.NaN);
    }

    private static Locator button(Page page, String name) {
        return page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name));
    }
}
