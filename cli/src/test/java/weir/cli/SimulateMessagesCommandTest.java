package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.formats.trace.TraceReader;

class SimulateMessagesCommandTest {
    @TempDir
    Path folder;

    private static Invocation simulate(String options, Object... more) {
        return Invocation.of(Stream.concat(Stream.of(("simulate messages " + options).split(" ")), Stream.of(more))
                .toArray());
    }

    @Test
    void givesLatencyAndBandwidthBySizeAsJsonCsvAndAPlot() throws IOException {
        Path csv = folder.resolve("sizes.csv");
        Path plot = folder.resolve("sizes.svg");

        JsonNode sizes = simulate(
                        "--preset sdr --operation rdma-write --sizes 16K,4:8 --json --csv", csv, "--plot", plot)
                .json()
                .get("sizes");

        assertThat(sizes.findValuesAsText("bytes")).containsExactly("4", "8", "16384");
        // 38 cycles to send, 94 in each adapter, 3 on each link, 13 in the switch and a second flit, of 16 ns each.
        assertThat(sizes.at("/0/latencyMicros").asDouble()).isEqualTo(3.936);
        assertThat(sizes.at("/2/gbps").asDouble()).isBetween(7.7, 8.0);
        assertThat(Files.readAllLines(csv)).hasSize(4).first().isEqualTo("bytes,latency_us,gbps");
        assertThat(Files.readString(plot)).contains("<svg", "rdma-write");
    }

    @Test
    void timesACollective() {
        assertThat(simulate("--network torus:3x3 --collective ring-allreduce --bytes 9K --preset edr")
                        .out())
                .contains("all-reduce of 9216 bytes on 9 ranks, in 144 messages", "bus bandwidth");
    }

    @Test
    void recordsARunWithoutChangingIt() throws IOException {
        String incast = "--network fattree:2,2 --collective incast --bytes 256K --json";
        Path trace = folder.resolve("incast.trace");

        assertThat(simulate(incast + " --trace", trace).json())
                .isEqualTo(simulate(incast).json());
        assertThat(trace).isNotEmptyFile();
    }

    @ParameterizedTest
    @CsvSource({"myrinet,1", "sdr,1", "edr,1", "ndr,1", "framp,0.4"})
    void aTraceHasTheBytesAndTimesOfThePreset(String preset, double clock) throws IOException {
        Path trace = folder.resolve("incast.trace");
        Invocation run = simulate(
                "--network fattree:2,2 --collective incast --bytes 256K --json --preset " + preset, "--trace", trace);
        double nanos = 1000 * run.json().at("/collective/completionMicros").asDouble();

        try (TraceReader reader = TraceReader.open(trace)) {
            assertThat(reader.header().settings())
                    .containsEntry("buffer", run.json().at("/settings/buffer").asText());
            assertThat(Stream.generate(reader::next)
                            .takeWhile(Optional::isPresent)
                            .count())
                    .isBetween(50L, 200L);
            assertThat((double) reader.ending().lastNanos()).isCloseTo(clock * nanos, withinPercentage(3));
        }
        JsonNode busiest =
                Invocation.of("analyze", "--counters", trace, "--json").json().at("/hotLinks/0");
        double gbps = run.json().at("/settings/linkGbps").asDouble();
        assertThat(busiest.path("utilization").asDouble())
                .isCloseTo(3 * 256 * 1024 * Byte.SIZE / gbps / nanos, withinPercentage(5));
        assertThat(run.err().contains("a cycle lasts")).isEqualTo(clock != 1);
    }

    @Test
    void refusesAnIntervalThatIsNoWholeNanoseconds() {
        assertThat(simulate("--preset edr --trace-interval 1010 --trace", folder.resolve("t"))
                        .err())
                .contains("a multiple of 25 cycles");
    }

    @Test
    void findsTheEndsOfATraceInARealFabric() throws IOException {
        Path cables = Files.writeString(folder.resolve("cables.txt"), """
                Switch 2 "S-0000000000000010" # "leaf" base port 0 lid 1 lmc 0
                [1] "H-0000000000000021"[1](21) # "ash mlx5_0" lid 2 4xEDR
                [2] "H-0000000000000022"[1](22) # "elm mlx5_0" lid 3 4xEDR

                Ca 1 "H-0000000000000021" # "ash mlx5_0"
                [1](21) "S-0000000000000010"[1] # lid 2 lmc 0 "leaf" lid 1 4xEDR

                Ca 1 "H-0000000000000022" # "elm mlx5_0"
                [1](22) "S-0000000000000010"[2] # lid 3 lmc 0 "leaf" lid 1 4xEDR
                """);
        String headings = "time_us,source,destination,bytes\n";
        Path known = Files.writeString(folder.resolve("a.csv"), headings + "50,0x22,ash,8\n0,ash mlx5_0,elm,8\n");
        Path unknown = Files.writeString(folder.resolve("b.csv"), headings + "0,ash,oak,8\n");

        JsonNode result =
                simulate("--json --network", cables, "--messages", known).json();

        assertThat(result.at("/settings/preset").asText()).isEqualTo("edr");
        assertThat(result.at("/trace/completionMicros").asDouble()).isBetween(50.5, 52.0);
        assertThat(simulate("--network", cables, "--messages", unknown).err()).contains("'oak' is unknown");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--preset atm|The presets are framp, myrinet",
                "--sizes 8,huge|is no size",
                "--sizes 1T|and the limit is",
                "--from 1|two different terminals",
                "--collective incast --bytes 1K|--network",
                "--network mesh:2 --collective incast|needs --bytes",
                "--buffer 8|does not fit in 8"
            })
    void refusesWithTheReason(String options, String reason) {
        Invocation refused = simulate(options);

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains(reason);
    }
}
