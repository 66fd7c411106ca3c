package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.cli.output.ExitStatus;

class FileCommandsTest {
    static final String CABLES = """
            Switch 8 "S-0b33000000000010" # "edge \u001b[2J1" base port 0 lid 2 lmc 0
            [3] "H-0b33000000000020"[1](b33000000000021) # "birch4 mlx5_0" lid 7 4xEDR

            Ca 1 "H-0b33000000000020" # "birch4 mlx5_0"
            [1](b33000000000021) "S-0b33000000000010"[3] # lid 7 lmc 0 "edge 1" lid 2 4xEDR
            """;

    @TempDir
    Path folder;

    private Path topology;
    private Path sweeps;

    @BeforeEach
    void record() throws IOException {
        topology = Files.writeString(folder.resolve("cables.txt"), CABLES);
        sweeps = Files.createDirectory(folder.resolve("sweeps"));
        sweep("20260301T120000Z", "18000000000000000000", 0);
        sweep("20260301T120020Z", "18000000025000000000", 3_125_000_000L);
    }

    private void sweep(String time, String words, long waited) throws IOException {
        Files.writeString(sweeps.resolve(time + ".perfquery"), """
                # Port extended counters: Lid 2 port 3 (CapMask: 0x1200 CapMask2: 0x0000002)
                PortSelect:......................3
                PortXmitData:....................%s
                PortXmitWait:....................%d
                """.formatted(words, waited));
    }

    @Test
    void analyzeListsEveryPortWithNullForTheUnknown() throws IOException {
        Invocation analyze = Invocation.of("analyze", "--topology", topology, "--counters", sweeps, "--json");
        JsonNode ports = analyze.json().get("ports");
        assertThat(ports).hasSize(2);
        assertThat(ports.at("/0/guid").asText()).isEqualTo("0x0b33000000000010");
        assertThat(ports.at("/0/utilization").asDouble()).isEqualTo(0.4);
        assertThat(ports.at("/0/stall").asDouble()).isEqualTo(0.1);
        assertThat(ports.at("/1/utilization").isNull()).isTrue();
        assertThat(analyze.err()).contains("static");
    }

    @Test
    void aStallWithoutAReportedUnitFollowsTheChipAndIsMarked() throws IOException {
        Files.writeString(topology, "devid=0xcf08\n" + CABLES);
        sweep("20260301T120020Z", "18000000025000000000", 390_625_000L);
        JsonNode derived = Invocation.of("analyze", "--topology", topology, "--counters", sweeps, "--json")
                .json();
        assertThat(derived.at("/ports/0/stall").asDouble()).isEqualTo(0.2);
        assertThat(List.of("", "/ports/0", "/hotLinks/0"))
                .allMatch(at -> derived.at(at + "/stallEstimated").asBoolean());
        assertThat(Invocation.of("analyze", "--topology", topology, "--counters", sweeps)
                        .out())
                .contains("The stall of 1 link is estimated", "(est.)");

        assertThat(Invocation.of("analyze", "--topology", topology, "--counters", sweeps, "--wait-bytes", 8, "--json")
                        .json()
                        .findValues("stallEstimated"))
                .isNotEmpty()
                .noneMatch(JsonNode::asBoolean);
    }

    @Test
    void anOptionCanComeFromTheEnvironmentAndTheFlagWins() throws IOException {
        Map<String, String> environment = Map.of("WEIR_WAIT_BYTES", "32");
        assertThat(Invocation.with(environment, "analyze", "--topology", topology, "--counters", sweeps, "--json")
                        .json()
                        .at("/ports/0/stall")
                        .asDouble())
                .isEqualTo(0.4);
        assertThat(Invocation.with(
                                environment,
                                "analyze",
                                "--topology",
                                topology,
                                "--counters",
                                sweeps,
                                "--wait-bytes",
                                16,
                                "--json")
                        .json()
                        .at("/ports/0/stall")
                        .asDouble())
                .isEqualTo(0.2);
    }

    @Test
    void theTextNamesTheHotLinkAndNoNameSteersTheTerminal() {
        assertThat(Invocation.of("analyze", "--topology", topology, "--counters", sweeps)
                        .out())
                .contains("birch4 mlx5_0 port 1", "40.0%")
                .doesNotContain("\u001b");
    }

    @Test
    void oneSweepHasNoRatesAndSaysSo() throws IOException {
        Invocation analyze = Invocation.of(
                "analyze",
                "--topology",
                topology,
                "--counters",
                sweeps.resolve("20260301T120000Z.perfquery"),
                "--json");
        assertThat(analyze.json().at("/ports/0/utilization").isNull()).isTrue();
        assertThat(analyze.json().get("bottlenecks")).isEmpty();
        assertThat(analyze.err()).contains("two sweeps");
    }

    @Test
    void inspectGivesCountersAsDigits() throws IOException {
        JsonNode found =
                Invocation.of("inspect", topology, sweeps, "--full", "--json").json();
        assertThat(found.at("/counts/cables").asInt()).isEqualTo(1);
        assertThat(found.at("/cables/0/gbps").asDouble()).isEqualTo(100);
        assertThat(found.at("/counters/0/values/PortXmitData").textValue()).isEqualTo("18000000025000000000");
    }

    @Test
    void collectSpoolsInTheDataFolder() throws IOException {
        Path data = Files.createDirectory(folder.resolve("data"));
        Path taken = Files.createFile(data.resolve("spool"));
        Invocation refused = Invocation.with(
                Map.of("WEIR_DATA", data.toString()),
                "collect",
                "--source",
                "demo",
                "--sweeps",
                1,
                "--kafka",
                "127.0.0.1:" + Server.freePort());
        assertThat(refused.status()).isEqualTo(ExitStatus.FAILED);
        assertThat(refused.err()).contains(taken.toString());
    }

    @Test
    void collectRefusesAFileAsItsFolder() throws IOException {
        Path file = Files.createFile(folder.resolve("notes"));
        Invocation refused = Invocation.of("collect", "--source", "demo", "--sweeps", 1, "--out", file);
        assertThat(refused.status()).isEqualTo(ExitStatus.UNUSABLE);
        assertThat(refused.err()).contains(file + " is a file");
    }

    @Test
    void analyzeReadsWhatCollectWrote() throws IOException {
        Path out = folder.resolve("collected");
        assertThat(Invocation.of(
                                "collect",
                                "--source",
                                "demo",
                                "--sweeps",
                                3,
                                "--interval",
                                "200ms",
                                "--out",
                                out,
                                "--json")
                        .json()
                        .get("sweeps"))
                .hasSize(3);
        JsonNode analysis =
                Invocation.of("analyze", "--counters", out, "--json").json();
        assertThat(analysis.get("provenance").asText()).isEqualTo("simulated");
        assertThat(analysis.at("/hotLinks/0/utilization").asDouble()).isPositive();
    }

    @Test
    void unusableInputExitsWithTwoAndItsCause() {
        Path oneSweep = sweeps.resolve("20260301T120000Z.perfquery");
        Map<String, Invocation> refusals = Map.of(
                "four numbers",
                        Invocation.of("analyze", "--topology", topology, "--counters", sweeps, "--tpr-bounds", "1,2"),
                "holds no cables", Invocation.of("analyze", "--topology", oneSweep, "--counters", sweeps),
                "no port counters", Invocation.of("analyze", "--topology", topology, "--counters", topology),
                "no forwarding tables",
                        Invocation.of("analyze", "--topology", topology, "--counters", sweeps, "--routes", topology),
                "absent.txt", Invocation.of("inspect", folder.resolve("absent.txt")),
                "either --kafka", Invocation.of("collect", "--source", "demo"),
                "not a duration", Invocation.of("collect", "--source", "demo", "--interval", "soon"),
                "not a fabric id", Invocation.of("collect", "--source", "demo", "--fabric", "../up"));
        refusals.forEach((cause, refusal) -> {
            assertThat(refusal.err()).contains(cause);
            assertThat(refusal.status()).as(cause).isEqualTo(2);
            assertThat(refusal.out()).isEmpty();
        });
    }

    @Test
    void modificationTimesDateSweepsOnlyWhenAsked() throws IOException {
        for (String second : List.of("00", "20")) {
            Path moved =
                    Files.move(sweeps.resolve("20260301T1200" + second + "Z.perfquery"), sweeps.resolve("at" + second));
            Files.setLastModifiedTime(moved, FileTime.from(Instant.parse("2026-03-01T12:00:" + second + "Z")));
        }
        Invocation refused = Invocation.of("analyze", "--topology", topology, "--counters", sweeps);
        assertThat(refused.status()).isEqualTo(ExitStatus.UNUSABLE);
        assertThat(refused.err()).contains("no times", "--file-times");

        JsonNode dated = Invocation.of(
                        "analyze", "--topology", topology, "--counters", sweeps, "--file-times", "--json")
                .json();
        assertThat(dated.at("/ports/0/utilization").asDouble()).isEqualTo(0.4);
    }

    @Test
    void eachRunInThePeriodIsAJobAndNoOtherIs() throws IOException {
        Path jobs = Files.writeString(folder.resolve("jobs"), """
                JobID|JobName|State|Start|End|NodeList
                7|fit|REQUEUED|2026-02-01T12:00:00Z|2026-02-02T12:00:00Z|birch[3-4]
                7|fit|REQUEUED|2026-03-01T11:00:00Z|2026-03-01T12:00:05Z|birch[4-5]
                7|fit|RUNNING|2026-03-01T12:00:10Z|Unknown|birch4
                8|paused|SUSPENDED|2026-03-01T10:00:00Z|Unknown|birch4
                9|over|COMPLETED|Unknown|Unknown|birch4
                """);
        Invocation timed =
                Invocation.of("analyze", "--topology", topology, "--counters", sweeps, "--jobs", jobs, "--json");
        assertThat(timed.json().get("jobs")).map(job -> job.get("id").asText()).containsExactlyInAnyOrder("7~1", "7");
        assertThat(timed.err()).contains("start or end is missing (1 of 5)");

        Path undated = Files.copy(sweeps.resolve("20260301T120000Z.perfquery"), sweeps.resolve("once"));
        Invocation once =
                Invocation.of("analyze", "--topology", topology, "--counters", undated, "--jobs", jobs, "--json");
        assertThat(once.json().get("jobs"))
                .map(job -> job.get("id").asText())
                .containsExactlyInAnyOrder("7~1", "7~2", "7");
        assertThat(once.err()).contains("has no time");
    }
}
