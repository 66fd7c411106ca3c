package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.cli.output.ExitStatus;
import weir.store.TestDatabase;

/** Both packages, unpacked read-only outside the checkout and run by an ordinary user. Its demo also answers the queries in {@code deploy/}. */
class PackageIT {
    private static final int NOBODY = 65_534;

    @TempDir
    static Path folder;

    private static Path home;
    private static Path tarball;
    private static Path deb;
    private static Server server;

    @BeforeAll
    static void buildUnpackAndServe() throws Exception {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        List<String> built = tool(WeirProcess.ROOT.resolve("scripts/package"), "dist")
                .lines()
                .toList();
        tarball = Files.createDirectories(folder.resolve("read only/tarball"));
        deb = tarball.resolveSibling("deb");
        tool("tar", "-xf", built.get(0), "-C", tarball, "--strip-components=1");
        tool("dpkg-deb", "--raw-extract", built.get(1), deb);
        tool("chmod", "-R", "a-w", tarball.getParent());
        home = Files.createDirectory(folder.resolve("home"));
        if (isRoot()) {
            Files.setAttribute(home, "unix:uid", NOBODY);
        }

        int port = Server.freePort();
        WeirProcess weir = start(deb.resolve("usr/bin/weir"), Map.of(), "serve", "--demo", "--port", port);
        server = new Server(weir, port, home.resolve(".local/share/weir"));
        await().atMost(WeirProcess.PATIENCE)
                .until(() -> !weir.isAlive() || weir.out().contains(server.url("/")));
        assertThat(weir.isAlive()).as(weir.err()).isTrue();
    }

    @AfterAll
    static void stopAndAllowRemoval() throws Exception {
        if (server != null) {
            server.close();
        }
        tool("chmod", "-R", "u+w", folder);
    }

    @Test
    void theDebianPackageServesTheDemo() throws Exception {
        assertThat(hotLink().get("utilization").asDouble()).isPositive();
        assertThat(server.get("/").body()).contains("<script");
        assertThat(Files.getAttribute(server.data(), "unix:uid")).isNotEqualTo(0);
    }

    @Test
    void rulesAndDashboardNameMetricsThatExist() throws Exception {
        String queries = DeployFiles.read("prometheus/rules.yaml") + DeployFiles.read("grafana/weir.json");
        // The demo starts without marks and without some faults, so the server's MetricsTest holds those names.
        List<String> named = DeployFiles.matches("\\b(weir_(?!cable_|\\w+_marked_)\\w+)", queries);
        assertThat(named).isNotEmpty();
        await().atMost(WeirProcess.PATIENCE)
                .untilAsserted(() -> assertThat(DeployFiles.matches(
                                "(?m)^(weir_\\w+)", server.get("/metrics").body()))
                        .containsAll(named));
    }

    @Test
    void theDashboardsSqlGivesAHotLinksFigures() throws Exception {
        JsonNode link = hotLink();
        List<String> queries =
                WeirProcess.JSON.readTree(DeployFiles.read("grafana/weir.json")).findValuesAsText("rawSql");
        assertThat(queries).isNotEmpty();
        for (String query : queries) {
            String sql = query.replace("$__timeFilter(time)", "time BETWEEN now() - interval '1 hour' AND now()")
                    .replace("${fabric:sqlstring}", "'demo'")
                    .replace("${guid:sqlstring}", "'" + link.get("guid").asText() + "'")
                    .replace("${port:sqlstring}", "'" + link.get("port").asInt() + "'");
            await().atMost(WeirProcess.PATIENCE)
                    .untilAsserted(() -> assertThat(TestDatabase.execute(server.database(), sql))
                            .as(sql)
                            .anyMatch(row -> !row.contains("null")));
        }
    }

    @Test
    void theTarballAnalyzesFilesThroughALink() throws Exception {
        Path link = Files.createSymbolicLink(home.resolve("weir"), home.relativize(tarball.resolve("bin/weir")));
        start(link, Map.of(), "collect", "--source=demo", "--interval=500ms", "--sweeps=2", "--out=sweeps", "--json")
                .json();

        JsonNode analysis = start(link, Map.of(), "analyze", "--topology=sweeps", "--counters=sweeps", "--json")
                .json();
        assertThat(analysis.get("ports"))
                .anyMatch(port -> port.get("utilization").asDouble() > 0);
    }

    @Test
    void bothHoldTheSameProgramAndItsServices() throws Exception {
        assertThat(tool("diff", "-r", "--exclude=doc", tarball, deb.resolve("usr")))
                .isEmpty();
        assertThat(tarball.resolve("lib/systemd/system").toFile().list())
                .containsExactlyInAnyOrder(
                        "weir-server.service", "weir-collector.service", "weir-writer.service", "weir-guard.service");
        assertThat(Files.readAllLines(deb.resolve("DEBIAN/conffiles")))
                .containsExactly("/etc/weir/weir.conf")
                .allMatch(file -> Files.isRegularFile(Path.of(deb + file)));
        assertThat(tool("diff", "-r", WeirProcess.ROOT.resolve("deploy/slurm"), tarball.resolve("share/weir/slurm")))
                .isEmpty();
        assertThat(tarball.resolve("share/weir/slurm/prolog")).isExecutable();
        Path completion = tarball.resolve("share/bash-completion/completions/weir");
        assertThat(tool("bash", "-c", "source \"$0\" && complete -p weir", completion))
                .contains("-F");
    }

    @Test
    void theLauncherSaysWhatIsWrongAndInstallsNothing() throws Exception {
        Path launcher = tarball.resolve("bin/weir");
        Path copy = Files.copy(launcher, home.resolve("copy"));
        assertRefused(start(copy, Map.of()), "Link to bin/weir");

        Path bin = Files.createDirectories(home.resolve("java8/bin"));
        Files.createSymbolicLink(bin.resolve("readlink"), Path.of("/usr/bin/readlink"));
        Map<String, String> bare = Map.of("PATH", bin.toString(), "JAVA_HOME", "");
        assertRefused(start(launcher, bare), "Java 17 or later is missing");

        Files.copy(Path.of("/usr/bin/false"), bin.resolve("java"));
        Files.writeString(bin.resolveSibling("release"), "JAVA_VERSION=\"1.8.0_412\"\n");
        assertRefused(start(launcher, bare), "is Java 1.8.0_412");
    }

    private static JsonNode hotLink() {
        return server.awaitJson("/api/v1/fabrics/demo/hot-links", links -> !links.isEmpty())
                .get(0);
    }

    private static void assertRefused(WeirProcess weir, String cause) throws InterruptedException {
        assertThat(weir.exitStatus()).isEqualTo(ExitStatus.FAILED);
        assertThat(weir.err()).contains(cause);
    }

    private static WeirProcess start(Path launcher, Map<String, String> settings, Object... arguments)
            throws IOException {
        List<Object> words = isRoot()
                ? List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups", launcher)
                : List.of(launcher);
        Map<String, String> environment = new HashMap<>(settings);
        environment.putAll(Map.of("HOME", home.toString(), "XDG_DATA_HOME", "", "XDG_CACHE_HOME", "", "WEIR_APP", ""));
        return new WeirProcess(words, home, environment, arguments);
    }

    private static boolean isRoot() throws IOException {
        return Files.getAttribute(folder, "unix:uid").equals(0);
    }

    private static String tool(Object... words) throws IOException, InterruptedException {
        WeirProcess tool = new WeirProcess(List.of(words), folder, Map.of());
        assertThat(tool.exitStatus()).as(tool.out() + tool.err()).isZero();
        return tool.out();
    }
}
