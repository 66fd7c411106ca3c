package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.cli.output.ExitStatus;

class StudyCommandTest {
    @TempDir
    Path folder;

    @Test
    void writesTheFigureAndEveryRun() throws IOException {
        Path out = folder.resolve("new/study");

        Invocation run = study("--network", "cascade:2x2,2", "--cycles", 40, "--threshold", 7, "--out", out);

        assertThat(run.out()).contains("T = 7", "rlc:20,80", "TPR has the best latency", "not tested");
        JsonNode study = WeirProcess.JSON.readTree(out.resolve("study.json").toFile());
        assertThat(study.get("curves")).hasSize(8 * (5 + 4));
        assertThat(Files.readAllLines(out.resolve("study.csv")))
                .hasSize(1 + study.findValues("accepted").size());
        assertThat(Files.readString(out.resolve("study.svg")).split("<polyline"))
                .hasSize(1 + 8 * 5);
    }

    @Test
    void theSearchReportsOnEveryPattern() throws IOException {
        JsonNode search = study("--network", "cascade:2x2,2", "--search-bounds", "--json", "--out", folder)
                .json();

        assertThat(search.findValues("foundLatency")).hasSize(8).allMatch(latency -> latency.asDouble() > 4);
        assertThat(search.findValues("bounds")).contains(search.get("found"));
        assertThat(search.at("/attempts/0/bounds")).isEqualTo(search.get("start"));
        assertThat(WeirProcess.JSON.readTree(folder.resolve("bounds.json").toFile()))
                .isEqualTo(search);
    }

    @Test
    void wrongUsageIsRefusedBeforeAnyRun() throws IOException {
        assertRefused("Cascade group", "--network", "torus:4x4");
        assertRefused("not a folder", "--out", Files.createFile(folder.resolve("taken")));
        assertRefused("measures for", "--cycles", 0);
        assertRefused("mutually exclusive", "--search-bounds", "--threshold", 4);
    }

    private static void assertRefused(String cause, Object... options) {
        Invocation run = study(options);
        assertThat(run.status()).isEqualTo(ExitStatus.UNUSABLE);
        assertThat(run.err()).contains(cause).doesNotContain("Sweeping");
    }

    private static Invocation study(Object... options) {
        return Invocation.of(Stream.concat(Stream.of("simulate", "study"), Stream.of(options))
                .toArray());
    }
}
