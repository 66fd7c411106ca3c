package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The {@code chromium} on PATH. On closing, it fails the test if a page threw, broke its content security policy, or asked another host for anything. */
final class Chromium implements AutoCloseable {
    private final Playwright playwright =
            Playwright.create(new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    private final Browser browser = playwright
            .chromium()
            .launch(new BrowserType.LaunchOptions()
                    .setExecutablePath(executable())
                    .setArgs(List.of("--disable-gpu", "--disable-quic")));
    private final List<String> faults = new ArrayList<>();

    private static Path executable() {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH"))
                .map(folder -> Path.of(folder, "chromium"))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new AssertionError("chromium is not on PATH; scripts/test installs it"));
    }

    Page open(Server server, String path) {
        return open(server.url(path), List.of(server.url("/")));
    }

    /** @param servers how the addresses begin that the page may ask for. The tests sign their own certificates. */
    Page open(String address, List<String> servers) {
        PlaywrightAssertions.setDefaultAssertionTimeout(60_000);
        Page page = browser.newPage(
                new Browser.NewPageOptions().setViewportSize(1366, 768).setIgnoreHTTPSErrors(true));
        page.onPageError(faults::add);
        page.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                faults.add(message.text());
            }
        });
        page.route(url -> servers.stream().noneMatch(url::startsWith), route -> {
            faults.add("a request for " + route.request().url());
            route.abort();
        });
        page.navigate(address);
        return page;
    }

    /** Fails on any serious or critical finding of axe-core in what the page shows now. */
    static void assertAccessible(Page page) throws IOException {
        // Evaluated, since the page's content security policy would refuse a script element.
        page.evaluate(Files.readString(WeirProcess.ROOT.resolve("web-ui/node_modules/axe-core/axe.min.js")));
        Object findings = page.evaluate("""
                async () => (await axe.run({resultTypes: ["violations"]})).violations
                    .filter(({impact}) => impact === "serious" || impact === "critical")
                    .flatMap(({id, nodes}) => nodes.map(node => `${id}: ${node.html}\\n${node.failureSummary}`))""");
        assertThat((List<?>) findings)
                .as("axe-core's findings at " + page.url())
                .isEmpty();
    }

    /** What would fail the test so far, and then no longer does. */
    List<String> takeFaults() {
        List<String> taken = List.copyOf(faults);
        faults.clear();
        return taken;
    }

    @Override
    public void close() {
        playwright.close();
        assertThat(faults).isEmpty();
    }
}
