package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.formats.trace.TraceReader;

/** In this run each group's four terminals send all their traffic over one global link. */
class TraceOptionTest {
    private static final String RUN =
            "simulate --json --network dragonfly:1,4,1 --routing min --traffic next-group --warm-up 1000 --cycles 4000";

    private static Path trace = Path.of("");
    private static String result = "";

    private static Invocation simulate(Object... more) {
        return Invocation.of(
                Stream.concat(Stream.of(RUN.split(" ")), Stream.of(more)).toArray());
    }

    @BeforeAll
    static void record(@TempDir Path folder) throws IOException {
        trace = folder.resolve("run.trace.gz");
        result = simulate("--load", 0.2, "--switching", "virtual-cut-through", "--trace", trace)
                .json()
                .toString();
    }

    @Test
    void analyzeNamesTheGlobalLinksAndTheirLoad() throws IOException {
        Invocation analyze = Invocation.of("analyze", "--counters", trace, "--json");
        JsonNode json = analyze.json();
        assertThat(analyze.err()).isEmpty();
        for (int rank = 0; rank < 5; rank++) {
            JsonNode link = json.path("hotLinks").get(rank);
            int group = link.path("name").asText().charAt("group".length()) - '0';
            assertThat(link.at("/peer/name").asText()).startsWith("group" + (group + 1) % 5 + "-router");
            assertThat(link.path("utilization").asDouble()).isCloseTo(4 * 0.2, within(0.04));
        }
        assertThat(json.at("/hotLinks/5/utilization").asDouble()).isLessThan(0.5);
        assertThat(json.at("/impacts/provenance").asText()).isEqualTo("simulated");
        assertThat(json.at("/impacts/switches/0/localImpact").asDouble()).isCloseTo(0.2 / 4, within(0.01));
    }

    @Test
    void otherCommandsNeedNothingButTheTrace() throws IOException {
        assertThat(Invocation.of("inspect", trace, "--json")
                        .json()
                        .at("/counts/switches")
                        .asInt())
                .isEqualTo(20);
        assertThat(Invocation.of("structure", trace).out()).containsIgnoringCase("dragonfly");
        assertThat(Invocation.of("capacity", "--counters", trace, "--json")
                        .json()
                        .toString())
                .contains("simulated");
    }

    @Test
    void itsSettingsRepeatTheRunWithoutATrace() throws IOException {
        List<String> arguments = new ArrayList<>(List.of("simulate", "--json"));
        try (TraceReader reader = TraceReader.open(trace)) {
            Map<String, String> settings = new HashMap<>(reader.header().settings());
            assertThat(settings.remove("flit-bytes")).isEqualTo("100");
            assertThat(settings.remove("cycle-nanos")).isEqualTo("1");
            settings.forEach((name, value) -> arguments.add("--" + name + "=" + value));
            assertThat(reader.ending().sweeps()).isBetween(100L, 110L);
            assertThat(reader.traffic().orElseThrow().span().endNanos())
                    .isEqualTo(reader.ending().lastNanos());
        }
        assertThat(Invocation.of(arguments.toArray()).json()).hasToString(result);
    }

    @Test
    void refusesWhatItCannotRecordAndLeavesNoFile(@TempDir Path folder) {
        Path file = folder.resolve("run.trace");
        Map.of(
                        "one routing and one load", simulate("--load", "0.1,0.2", "--trace", file),
                        "1 to 5,000 cycles", simulate("--load", 0.1, "--trace", file, "--trace-interval", 0),
                        "needs --trace", simulate("--load", 0.1, "--trace-interval", 10),
                        "it is a folder", simulate("--load", 0.1, "--trace", folder))
                .forEach((cause, refused) -> {
                    assertThat(refused.status()).isEqualTo(2);
                    assertThat(refused.err()).contains(cause);
                });
        assertThat(folder).isEmptyDirectory();
    }
}
