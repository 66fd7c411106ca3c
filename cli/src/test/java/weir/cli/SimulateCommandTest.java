package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulateCommandTest {
    private static final String QUICK = " --warm-up 300 --cycles 1000";
    private static final String SHIFT = "--network flatfly:4,4 --traffic shift" + QUICK;

    @TempDir
    Path folder;

    @Test
    void oneRunGivesLatencyAcceptedAndPackets() throws IOException {
        JsonNode run = simulate(SHIFT + " --routing min --load 0.02 --json").json();

        // One link, two routers and three cycles at the ends.
        assertThat(run.get("latency").asDouble()).isCloseTo(6, within(0.15));
        assertThat(run.get("accepted").asDouble()).isCloseTo(0.02, within(0.004));
        assertThat(run.get("packets").asDouble()).isCloseTo(0.02 * 16 * 1300, within(80.0));
        assertThat(run.get("provenance").asText()).isEqualTo("simulated");
        assertThat(run.at("/settings/vcs").asInt()).isEqualTo(4);
    }

    @Test
    void theSeedAloneDecidesTheResult() {
        String run = SHIFT + " --routing ugal-l --load 0.2 --seed ";

        assertThat(simulate(run + 7).out())
                .contains("Latency")
                .isEqualTo(simulate(run + 7).out())
                .isNotEqualTo(simulate(run + 8).out().replace("seed 8", "seed 7"));
    }

    @Test
    void aSaturatedRunHasNoLatency() throws IOException {
        JsonNode run = simulate(SHIFT + " --routing min --load 1 --json").json();

        assertThat(run.get("latency").isNull()).isTrue();
        assertThat(run.get("saturated").asBoolean()).isTrue();
        assertThat(run.get("accepted").asDouble()).isCloseTo(0.25, within(0.005));
    }

    @Test
    void thresholdsInWordsReachTheRouting() throws IOException {
        String run = SHIFT + " --load 0.1 --json --routing ";

        assertThat(simulate(run + "ugal-l --threshold min").json().get("hops").asDouble())
                .isEqualTo(1);
        assertThat(simulate(run + "tpr --regions " + "VLB,".repeat(8) + "vlb")
                        .json()
                        .get("hops")
                        .asDouble())
                .isGreaterThan(1.3);
        assertThat(simulate(run + "min --threshold -4").err()).contains("--threshold has no effect");
    }

    @Test
    void aSweepGivesACurveForEachRoutingAsJsonCsvAndPlot() throws IOException {
        Path csv = folder.resolve("runs.csv");
        Path plot = folder.resolve("runs.svg");
        String sweep = SHIFT + " --routing min,valiant --load 0.1,0.35";

        JsonNode curves =
                simulate(sweep, "--json", "--csv", csv, "--plot", plot).json().get("curves");

        assertThat(curves.at("/0/saturation/saturated").asDouble()).isEqualTo(0.35);
        assertThat(curves.at("/1/routing").asText()).isEqualTo("valiant");
        assertThat(curves.at("/1/saturation").isNull()).isTrue();
        assertThat(Files.readAllLines(csv))
                .hasSize(5)
                .anyMatch(row -> row.startsWith("\"flatfly:4,4\",min,shift,4,32,1,1,0.35,") && row.contains(",,,"));
        assertThat(plot).content().contains(">valiant<", "Mean latency (cycles)");
        assertThat(simulate(sweep).out())
                .contains("It saturates between 0.1 and 0.35.", "It keeps up with every load.");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--network moebius:4 | The families are",
                "--network torus:9999x9999x9999 | terminals",
                "--network absent.txt | absent.txt",
                "--routing table | no forwarding tables",
                "--routing zigzag | The routings are",
                "--vcs 1 | free of deadlock",
                "--traffic nlc:1,2 | add up to 100",
                "--load 1.2 | at most 1",
                "--buffer 0 | flits in a buffer",
                "--switching store-and-forward --packet-flits 64 | does not fit",
                "--switching postal | wormhole",
                "--regions 1,2,3 | 9 values",
                "--threshold often | whole number",
                "--bounds 2,1,0,1 | low TPR bound",
                "--cycles 0 | measures for",
                "--threads 0 | threads",
                "--plot curves.png | .svg",
                "--csv absent/runs.csv | folder does not exist"
            })
    void whatCannotBeSimulatedExitsWithTwo(String change, String reason) {
        String rest = Stream.of("--network torus:4x4", "--routing dor", "--traffic uniform", "--load 0.1")
                .filter(option -> !change.startsWith(option.substring(0, option.indexOf(' '))))
                .collect(Collectors.joining(" "));

        Invocation refused = simulate(rest + " --json " + change);

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains(reason);
        assertThat(refused.out()).isEmpty();
    }

    @Test
    void missingOptionsAreNamed() {
        Invocation refused = simulate("--network cascade --traffic shift");

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("--routing, --load");
    }

    @Test
    void aCreditLoopInRealTablesDeadlocksAndIsShownByName() throws IOException {
        RoutingFiles ring = RoutingFiles.ring(folder, 5);
        Path cables = ring.cables("cables.txt");
        Path clockwise =
                ring.tables("clockwise.lfts", (at, to) -> RoutingFiles.number(at) == RoutingFiles.number(to) ? 1 : 2);
        String load = "--traffic ring:3 --load 1 --buffer 4 --json" + QUICK;

        Invocation stuck = simulate(load + " --routing table --vcs 1", "--network", cables, "--routes", clockwise);

        assertThat(stuck.status()).isEqualTo(1);
        assertThat(stuck.err()).contains("deadlock", "ring4 port 2 to ring0, VC 0 (leaves 0x");
        JsonNode cycle = WeirProcess.JSON.readTree(stuck.out()).get("cycle");
        assertThat(cycle).hasSize(5).allMatch(wait -> wait.get("port").asInt() == 2);
        assertThat(cycle.at("/4/to")).isEqualTo(cycle.at("/0/from"));
        assertThat(simulate(load + " --routing min", "--network", cables)
                        .json()
                        .get("accepted")
                        .asDouble())
                .isPositive();
    }

    @Test
    void tablesComeFromTheSameDumpAndNoOutputReplacesIt() throws IOException {
        RoutingFiles ring = RoutingFiles.ring(folder, 4);
        Path cables = ring.cables("cables.txt");
        ring.tables(
                "line.lfts",
                (at, to) ->
                        List.of(2, 1, 3).get(1 + Integer.signum(RoutingFiles.number(at) - RoutingFiles.number(to))));
        String run = "--routing table --traffic bitcomp --load 0.2 --json" + QUICK;

        assertThat(simulate(run, "--network", folder).json().get("hops").asDouble())
                .isCloseTo(2, within(0.2));
        assertThat(simulate(run, "--network", cables, "--csv", cables).err()).contains("also an input");
    }

    private static Invocation simulate(String words, Object... more) {
        return Invocation.of(Stream.concat(Pattern.compile(" ").splitAsStream("simulate " + words), Stream.of(more))
                .toArray());
    }
}
