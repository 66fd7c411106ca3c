package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.cli.output.ExitStatus;

/** A switch port that sends at 40% of its rate for an hour, then at 95% for half an hour. Its host is never read. */
class CapacityCommandTest {
    @TempDir
    Path folder;

    @BeforeEach
    void record() throws IOException {
        Files.writeString(folder.resolve("cables.txt"), FileCommandsTest.CABLES);
        Files.createDirectory(folder.resolve("sweeps"));
        for (var sweep : Map.of("1200", 0L, "1300", 4_500_000_000_000L, "1330", 9_843_750_000_000L)
                .entrySet()) {
            Files.writeString(
                    folder.resolve("sweeps/20260301T" + sweep.getKey() + "00Z.perfquery"),
                    "# Port extended counters: Lid 2 port 3 (CapMask: 0x1200)\nPortXmitData:...." + sweep.getValue()
                            + "\n");
        }
    }

    @Test
    void marksAddAColumnAndAreAShareOfTheTiersPackets(@TempDir Path run) throws IOException {
        Path edges = Files.writeString(run.resolve("edges.txt"), "# rate: 64\nh0 1 s0 1\nh1 1 s0 2\n");
        Path stats = Files.writeString(run.resolve("stats.csv"), """
                # values: per interval
                time,node,port,bytes,packets,ecn
                1000,s0,1,800,100,40
                1000,s0,2,2400,300,0
                """);
        Object[] files = {"capacity", "--topology", edges.toString(), "--counters", stats.toString(), "--csv"};

        assertThat(Invocation.of(files).out().lines())
                .anyMatch(row -> row.endsWith(",provenance,marked"))
                .anyMatch(row -> row.startsWith("all,0,down,") && row.endsWith(",0.1"));
    }

    @Test
    void theCsvHasARowForEachTierAndRail() {
        String period = ",0.9,2026-03-01T12:00:00Z,2026-03-01T13:30:00Z,2700,measured";
        assertThat(capacity("--csv").out().lines())
                .hasSize(6)
                .contains(
                        "all,0,up,1,0,,,,0,,," + period,
                        "all,0,down,1,1,0.5833,0.95,0.95,0,,0.5,0.5" + period,
                        "0,all,all,2,0.5,0.5833,0.95,0.95,0,,0.5,0.5" + period);
    }

    @Test
    void theThresholdDecidesWhatIsSaturated() throws IOException {
        JsonNode tiers = capacity("--json", "--threshold", 0.4).json().get("tiers");
        assertThat(tiers.at("/1/saturatedHours").asDouble()).isEqualTo(1.5);
        assertThat(tiers.at("/0/saturatedHours").isNull()).isTrue();
        assertThat(capacity().out()).contains("By rail", "58.3%", "unknown");
    }

    @Test
    void wrongUsageNamesTheCause() {
        Invocation percent = capacity("--threshold", 90);
        assertThat(percent.status()).isEqualTo(ExitStatus.UNUSABLE);
        assertThat(percent.err()).contains("--threshold must be a share");
        assertThat(capacity("--csv", "--json").err()).contains("not both");
    }

    private Invocation capacity(Object... options) {
        return Invocation.of(Stream.concat(
                        Stream.of(
                                "capacity",
                                "--topology",
                                folder.resolve("cables.txt"),
                                "--counters",
                                folder.resolve("sweeps")),
                        Stream.of(options))
                .toArray());
    }
}
