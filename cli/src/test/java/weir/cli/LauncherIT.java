package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.cli.output.ExitStatus;

/** Starts of {@code ./weir} that do not get as far as the page. */
class LauncherIT {
    @TempDir
    Path folder;

    @Test
    void ctrlCDuringTheStartLeavesNoDatabase() throws Exception {
        Path data = folder.resolve("data");
        try (WeirProcess weir =
                new WeirProcess(folder, Map.of(), "serve", "--data", data, "--port", Server.freePort())) {
            await().atMost(WeirProcess.PATIENCE)
                    .pollInterval(Duration.ofMillis(10))
                    .until(() -> Files.exists(data.resolve("postgres")));
            weir.signal("INT");
            assertThat(data.resolve("postgres/data/postmaster.pid")).doesNotExist();
            assertThat(weir.err()).contains("Stopping").doesNotContainIgnoringCase("exception", "error");
        }
    }

    @Test
    void oneCommandInstallsAllThatIsMissing() throws Exception {
        Path bin = Files.createDirectory(folder.resolve("bin"));
        for (String tool : List.of("bash", "dirname", "readlink", "find", "sort", "xargs", "sha256sum", "cut")) {
            Files.createSymbolicLink(bin.resolve(tool), Path.of("/usr/bin", tool));
        }
        // The launcher of a checkout that was never built.
        Path checkout = Files.createDirectory(folder.resolve("checkout"));
        Files.copy(WeirProcess.ROOT.resolve("weir"), checkout.resolve("weir"));
        Files.createSymbolicLink(checkout.resolve("scripts"), WeirProcess.ROOT.resolve("scripts"));
        ProcessBuilder launcher = new ProcessBuilder(
                        "bash", checkout.resolve("weir").toString(), "inspect")
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("said").toFile());
        launcher.environment().clear();
        launcher.environment().putAll(Map.of("PATH", bin.toString(), "WEIR_NO_INSTALL", "1"));

        assertThat(launcher.start().waitFor()).isEqualTo(ExitStatus.FAILED);
        assertThat(folder.resolve("said")).content().contains(": default-jdk-headless maven nodejs npm\n");
    }
}
