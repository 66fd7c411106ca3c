package weir.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.cli.output.ExitStatus;

/** An operator's bad day: the database hangs, and is then put back from a backup. */
class RecoveryIT {
    private static final String PIPELINE = "/api/v1/pipeline";

    @TempDir
    Path folder;

    @Test
    void theStageThatHangsIsNamedAndABackupOfARunningWeirIsRestored() throws Exception {
        Path data = folder.resolve("data");
        Path file = folder.resolve("weir.backup");
        JsonNode saved;
        try (Server weir = Server.start(folder, Map.of(), "--demo", "--fabric", "secret-hall", "--interval", "2s")) {
            weir.awaitJson(
                    PIPELINE,
                    json -> state(json, "collectors").equals("ok")
                            && state(json, "writers").equals("ok"));
            weir.awaitJson(
                    "/q/health/ready", health -> health.findValue("written").asLong() > 0);
            saved = Invocation.of("backup", "--data", data, "--out", file, "--json")
                    .json();
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
            assertThat(Invocation.of("restore", file, "--data", data, "--replace")
                            .err())
                    .contains("Another Weir");

            ProcessHandle database = weir.databaseProcess();
            try {
                signal("STOP", Stream.of(database));
                signal("STOP", database.children());
                assertSaysThatTheDatabaseFails(weir);
            } finally {
                signal("CONT", Stream.concat(database.children(), Stream.of(database)));
            }
            weir.awaitJson(PIPELINE, json -> state(json, "database").equals("ok"));
        }

        Invocation refused = Invocation.of("restore", file, "--data", data);
        assertThat(refused.status()).isEqualTo(ExitStatus.UNUSABLE);
        assertThat(refused.err()).contains("--replace");
        assertThat(Invocation.of("restore", file, "--data", data, "--replace", "--json")
                        .json())
                .isEqualTo(saved);
        assertThat(Invocation.of("backup", "--data", data, "--out", folder.resolve("second"), "--json")
                        .json()
                        .get("rows"))
                .isEqualTo(saved.get("rows"));
    }

    @Test
    void aRefusalLeavesNothingBehind() throws IOException {
        Path data = folder.resolve("data");
        Path file = Files.writeString(folder.resolve("notes.txt"), "no backup");

        assertThat(Invocation.of("restore", file, "--data", data).err()).contains("not a file of 'weir backup'");
        Invocation taken = Invocation.of("backup", "--data", data, "--out", file);
        assertThat(taken.status()).isEqualTo(ExitStatus.UNUSABLE);
        assertThat(taken.err()).contains(file + ": it exists");
        assertThat(Invocation.of("backup", "--data", data, "--out", folder.resolve("new"))
                        .err())
                .contains("There is no database");
        assertThat(folder.toFile().list()).containsExactly("notes.txt");
        assertThat(file).hasContent("no backup");
    }

    private static void assertSaysThatTheDatabaseFails(Server weir) throws Exception {
        try (Chromium chromium = new Chromium()) {
            Page page = chromium.open(weir, "/#/compare");
            weir.awaitJson(PIPELINE, json -> state(json, "database").equals("failing"));
            HttpResponse<String> ready = weir.get("/q/health/ready");
            assertThat(ready.statusCode()).isEqualTo(503);
            assertThat(ready.body()).contains("failing").doesNotContain("secret-hall", "127.0.0.1");
            assertThat(weir.get("/q/health/live").statusCode()).isEqualTo(200);
            assertThat(weir.get("/metrics").body())
                    .contains("weir_pipeline_state{stage=\"database\",state=\"failing\"} 1.0");

            assertThat(Invocation.of("status", "--url", weir.url("")).out())
                    .contains("FAILING.", "secret-hall (simulated): ", "Incidents  unknown: the database is away");

            assertThat(page.getByTestId("stage-banner")).containsText("failing");
            page.getByText("See what to do").click();
            assertThat(page.getByText("Sweeps wait in Kafka meanwhile")).isVisible();
            Chromium.assertAccessible(page);
        }
    }

    private static String state(JsonNode pipeline, String stage) {
        for (JsonNode each : pipeline.get("stages")) {
            if (each.get("stage").asText().equals(stage)) {
                return each.get("state").asText();
            }
        }
        return "absent";
    }

    private static void signal(String name, Stream<ProcessHandle> processes) throws IOException, InterruptedException {
        String ids = processes.map(process -> Long.toString(process.pid())).collect(Collectors.joining(" "));
        new ProcessBuilder("sh", "-c", "kill -" + name + " " + ids).start().waitFor();
    }
}
