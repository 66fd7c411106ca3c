package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Small inputs that are kept outside this repository, in the folder that {@code weir.cases} names. Each has a {@code
 * case.json} with a command, the exit statuses that it may have, and a jq test of its JSON.
 */
@EnabledIfSystemProperty(named = "weir.cases", matches = ".+")
class CasesTest {
    @TempDir
    Path scratch;

    static List<Named<Path>> folders() throws IOException {
        try (Stream<Path> folders = Files.list(Path.of(System.getProperty("weir.cases")))) {
            return folders.filter(folder -> Files.exists(folder.resolve("case.json")))
                    .sorted()
                    .map(folder -> Named.of(folder.getFileName().toString(), folder))
                    .toList();
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("folders")
    void holds(Path folder) throws IOException, InterruptedException {
        JsonNode expected =
                WeirProcess.JSON.readTree(folder.resolve("case.json").toFile());
        List<Object> command = new ArrayList<>();
        expected.get("command").forEach(word -> command.add(argument(word.asText(), folder)));
        command.add("--json");

        Invocation run = Invocation.of(command.toArray());

        String story = folder.getFileName() + ": " + expected.path("right").asText() + "\n" + run.err();
        assertThat(expected.get("exits")).as(story).anyMatch(status -> status.asInt() == run.status());
        assertThat(jq(expected.get("holds").asText(), run.out().isBlank() ? "null" : run.out()))
                .as(story)
                .isEqualTo("true");
    }

    /** The command runs in this process, whose working folder is another. */
    private Object argument(String word, Path folder) {
        if (word.equals("OUT")) {
            return scratch.resolve("out");
        }
        return Files.exists(folder.resolve(word)) ? folder.resolve(word) : word;
    }

    private String jq(String filter, String json) throws IOException, InterruptedException {
        Path input = Files.writeString(scratch.resolve("result.json"), json);
        Process jq = new ProcessBuilder("jq", filter, input.toString())
                .redirectErrorStream(true)
                .start();
        String answer = new String(jq.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        jq.waitFor();
        return answer.strip();
    }
}
