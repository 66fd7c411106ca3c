package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Links of 80 Gb/s, which carry 10,000 bytes in a microsecond. */
class CompareCommandTest {
    @TempDir
    Path folder;

    @Test
    void totalsAndIntervalsWithAGapGiveTheirShares() throws IOException {
        Path edges = Files.writeString(folder.resolve("edges"), "# rate: 80\nh0 0 s0 0\nh1 0 s0 1\n");
        Path a = Files.writeString(
                folder.resolve("a"),
                "time,node,port,bytes,stall\n4000,s0,1,4000,100\n1000,s0,1,4000,100\n2000,s0,1,4000,100\n");
        Path b = Files.writeString(
                folder.resolve("b"),
                "time_us;node;port;bytes;stall_ns\n1;s0;1;9000;500\n2;s0;1;18000;1000\n3;s0;1;27000;1500\n");
        JsonNode report =
                Invocation.of("compare", a, b, "--topology", edges, "--json").json();
        assertThat(report.at("/differences/0/a/to/name").asText()).isEqualTo("h1");
        assertThat(report.at("/differences/0/a/utilization").asDouble()).isEqualTo(0.4);
        assertThat(report.at("/differences/0/utilizationChange").asDouble()).isEqualTo(0.5);
        assertThat(report.at("/differences/0/stallChange").asDouble()).isEqualTo(0.4);
        assertThat(report.at("/b/linkBytes").asDouble()).isEqualTo(27000);
        assertThat(report.at("/b/provenance").asText()).isEqualTo("simulated");
        assertThat(Invocation.of("compare", a, b).err()).contains("holds no cables");
    }

    @Test
    void otherCommandsTakeTheSameFiles() throws IOException {
        Path edges = Files.writeString(
                folder.resolve("edges.csv"), "source,destination,gbps\nh0,s0,80\nh1,s1,80\ns0,s1,80\n");
        Path stats = Files.writeString(
                folder.resolve("stats.csv"), "time,node,port,bytes,stall\n1000,s0,2,6000,0\n2000,s0,2,2000,0\n");
        assertThat(Invocation.of("inspect", folder, "--json")
                        .json()
                        .get("counts")
                        .toString())
                .contains("\"switches\":2,", "\"cables\":3,", "\"counterPorts\":1,");
        assertThat(Invocation.of("structure", edges, "--path", "h0", "h1").out())
                .contains("s0", "s1");
        JsonNode hottest = Invocation.of("analyze", "--topology", edges, "--counters", stats, "--json")
                .json()
                .at("/hotLinks/0");
        assertThat(hottest.at("/peer/name").asText()).isEqualTo("s1");
        assertThat(hottest.get("utilization").asDouble()).isEqualTo(0.4);
        JsonNode run = Invocation.of(
                        "simulate", "--network", edges, "--routing=min", "--traffic=uniform", "--load=0.2", "--json")
                .json();
        assertThat(run.get("accepted").asDouble()).isBetween(0.18, 0.22);
    }

    @Test
    void codesLinkStatsAreARun() throws IOException {
        Path run = Files.writeString(
                folder.resolve("stats"),
                "# duration: 1 us\n# rate: 80\n0 T 0 R CN 2000 0.000000 0\n0 R 0 T CN 7000 200.000000 3\n");
        assertThat(Invocation.of("compare", run, run).out()).contains("45.0%, 70.0%, 70.0%", "10.0%, 20.0%, 20.0%");
    }
}
