package weir.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.JSHandle;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import org.assertj.core.api.Assertions;

/** A first visit in Chromium: dumps are dropped on the page, explored and deleted. It ends by stopping the server. */
final class ImportJourney {
    private static final List<String> LEAVES = List.of("<script>alert(1)</script>", "=cmd()");
    private static final int SPINES = 4;
    private static final int HOSTS = 2;
    private static final Instant START = Instant.parse("2026-03-01T12:00:00Z");

    private final Page page;

    private ImportJourney(Page page) {
        this.page = page;
    }

    static void follow(Server weir) throws Exception {
        try (Chromium chromium = new Chromium()) {
            ImportJourney journey = new ImportJourney(chromium.open(weir, "/#/import"));
            journey.uploadsAndSeesWhatWasRead();
            Assertions.assertThat(weir.awaitJson(
                                    "/api/v1/replays/hall-a",
                                    replay -> replay.get("sweeps").asInt() == 3)
                            .get("firstSweep")
                            .asText())
                    .as("the first dump's modification time")
                    .isEqualTo(START.toString());
            journey.exploresStructureAndMap();
            journey.readsTheCapacity();
            journey.isOfferedRouteAdvice();
            journey.deletesTheFabric();
            Assertions.assertThat(weir.get("/api/v1/replays/hall-a").statusCode())
                    .isEqualTo(404);

            weir.process().signal("TERM");
            assertThat(journey.page.getByText("Disconnected from Weir.")).isVisible();
        }
    }

    private void uploadsAndSeesWhatWasRead() throws IOException {
        JSHandle dataTransfer = page.evaluateHandle("""
                files => {
                  const data = new DataTransfer();
                  for (const { name, text, time } of files) {
                    data.items.add(new File([text], name, { lastModified: Date.parse(time) }));
                  }
                  return data;
                }""", dumps());
        page.getByTestId("drop-zone").dispatchEvent("drop", Map.of("dataTransfer", dataTransfer));
        Locator name = page.getByLabel("Name of the new fabric");
        name.fill("hall a");
        assertThat(button("Upload and read")).isDisabled();
        name.fill("hall-a");
        button("Upload and read").click();
        assertThat(page.getByText("The sweeps have no times")).isVisible();
        page.getByLabel("modification times").check();
        button("Upload and read").click();

        assertThat(page.getByTestId("upload-report")).containsText("Read 5 of 6 files");
        assertThat(row("file", "notes.txt")).containsText("Not read");
        assertThat(row("file", "notes.txt")).containsText("not a kind of file that Weir reads");
        assertThat(row("file", "cables.txt")).containsText("Line 2:");
        assertThat(row("recording", "hall-a")).containsText("Complete");
        Chromium.assertAccessible(page);
        link("Open the fabric").click();
    }

    private void exploresStructureAndMap() throws IOException {
        page.waitForURL("**/fabrics/hall-a/*");
        visit("Structure");
        assertThat(page.getByText("fat tree of 2 levels, with 2 rails: 4 adapters on 6 switches"))
                .isVisible();
        assertThat(page.getByTestId("tables-check")).containsText("Every host reaches every other.");
        assertThat(page.getByTestId("weak-points")).containsText("Losing =cmd() cuts off 2 adapters");
        Locator slow = page.getByTestId("slow-links").locator("tbody tr");
        assertThat(slow).hasCount(1);
        assertThat(slow).containsText(LEAVES.get(0));
        assertThat(slow).containsText("25 Gb/s");
        assertThat(page.locator("main script")).hasCount(0);
        Chromium.assertAccessible(page);

        slow.getByText("Map").click();
        assertThat(page.getByTestId("map")).isVisible();
        assertThat(page.locator("main")).containsText(LEAVES.get(0));
    }

    private void readsTheCapacity() throws IOException {
        visit("Capacity");
        assertThat(page.getByTestId("capacity-headline")).containsText("No link reached 90%.");
        assertThat(row("tier", "Leaf to host")).containsText("60.0%");
        assertThat(page.getByTestId("rail")).hasCount(2);
        button("50%").click();
        assertThat(page.getByTestId("capacity-headline")).containsText("leaf to host was at 50% or more for 20 s");
        Chromium.assertAccessible(page);

        Download csv = page.waitForDownload(() -> link("Download CSV").click());
        Assertions.assertThat(Files.readString(csv.path())).containsPattern("all,0,down,4,[\\d.]+,0\\.6,.*,0\\.5,2026");
    }

    private void isOfferedRouteAdvice() {
        visit("Advice");
        assertThat(page.getByText("Weir assumes that this fabric routes statically"))
                .isVisible();
        assertThat(button("Find better routes")).isEnabled();
    }

    private void deletesTheFabric() {
        visit("Add data");
        row("recording", "hall-a").getByText("Delete").click();
        button("Delete the fabric").click();
        assertThat(row("recording", "hall-a")).hasCount(0);
        assertThat(page.getByTestId("drop-zone")).isVisible();
    }

    private void visit(String view) {
        page.getByRole(AriaRole.NAVIGATION).getByText(view).click();
    }

    private Locator button(String name) {
        return page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name));
    }

    private Locator link(String name) {
        return page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName(name));
    }

    private Locator row(String testId, String text) {
        return page.getByTestId(testId).filter(new Locator.FilterOptions().setHasText(text));
    }

    /** The sweeps' times are only in their modification times. At 100 Gb/s, 60% of ten seconds is 18.75e9 words. */
    private static List<Map<String, String>> dumps() {
        List<Map<String, String>> files = new ArrayList<>(List.of(
                file("cables.txt", cables(), 0),
                file("tables.txt", tables(), 0),
                file("notes.txt", "Ask about the noise in row four.\n", 0)));
        for (int sweep = 0; sweep < 3; sweep++) {
            files.add(file("sweep-" + sweep + ".txt", """
                    # Port extended counters: Lid %d port 1 (CapMask: 0x1200 CapMask2: 0x0000002)
                    PortSelect:......................1
                    PortXmitData:....................%d
                    """.formatted(leaf(0), sweep * 18_750_000_000L), 10 * sweep));
        }
        return files;
    }

    private static Map<String, String> file(String name, String text, int seconds) {
        return Map.of(
                "name", name, "text", text, "time", START.plusSeconds(seconds).toString());
    }

    /** A leaf for each rail, with its hosts on the first ports and the spines on the next. One trunk has one lane. */
    static String cables() {
        StringBuilder text = new StringBuilder();
        for (int rail = 0; rail < LEAVES.size(); rail++) {
            text.append(heading(leaf(rail), LEAVES.get(rail))).append(rail == 0 ? "[7] \"S-torn\n" : "");
            for (int host = 0; host < HOSTS; host++) {
                int lid = adapter(rail, host);
                text.append("[%d] \"H-%s\"[1](%s) # \"birch%d mlx5_%d\" lid %d 4xEDR\n"
                        .formatted(host + 1, guid(lid), guid(lid), host, rail, lid));
            }
            for (int at = 0; at < SPINES; at++) {
                text.append(trunk(HOSTS + at + 1, spine(at), rail + 1, "spine" + at, rail + at == 0));
            }
            text.append('\n');
        }
        for (int at = 0; at < SPINES; at++) {
            text.append(heading(spine(at), "spine" + at));
            for (int rail = 0; rail < LEAVES.size(); rail++) {
                text.append(trunk(rail + 1, leaf(rail), HOSTS + at + 1, LEAVES.get(rail), rail + at == 0));
            }
            text.append('\n');
        }
        return text.toString();
    }

    private static String heading(int lid, String name) {
        return "Switch 8 \"S-%s\" # \"%s\" base port 0 lid %d lmc 0\n".formatted(guid(lid), name, lid);
    }

    private static String trunk(int port, int peer, int peerPort, String peerName, boolean slow) {
        return "[%d] \"S-%s\"[%d] # \"%s\" lid %d %dxEDR\n"
                .formatted(port, guid(peer), peerPort, peerName, peer, slow ? 1 : 4);
    }

    private static String tables() {
        StringBuilder text = new StringBuilder();
        for (int rail = 0; rail < LEAVES.size(); rail++) {
            int own = rail;
            text.append(table(leaf(rail), (to, host) -> to == own ? host + 1 : HOSTS + host + 1));
        }
        for (int at = 0; at < SPINES; at++) {
            text.append(table(spine(at), (to, host) -> to + 1));
        }
        return text.toString();
    }

    private static String table(int lid, IntBinaryOperator portByRailAndHost) {
        StringBuilder text =
                new StringBuilder("Unicast lids [0-40] of switch Lid %d guid 0x%s (''):\n".formatted(lid, guid(lid)));
        for (int rail = 0; rail < LEAVES.size(); rail++) {
            for (int host = 0; host < HOSTS; host++) {
                text.append("0x%04x %03d\n".formatted(adapter(rail, host), portByRailAndHost.applyAsInt(rail, host)));
            }
        }
        return text.append("40 lids dumped\n").toString();
    }

    private static int leaf(int rail) {
        return 1 + rail;
    }

    private static int spine(int at) {
        return 11 + at;
    }

    private static int adapter(int rail, int host) {
        return 21 + rail * HOSTS + host;
    }

    private static String guid(int lid) {
        return "0b4400000000%03x0".formatted(lid);
    }
}
