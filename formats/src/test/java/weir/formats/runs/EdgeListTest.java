package weir.formats.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;
import weir.formats.UnusableInputException;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;

class EdgeListTest {
    @Property(tries = 40, seed = "1")
    void aTreeReadsTheSameHoweverItIsWritten(@ForAll long seed, @ForAll boolean bothWays) {
        Random random = new Random(seed);
        String gap = List.of(" ", "\t", ",", ";").get(random.nextInt(4));
        StringBuilder plain = new StringBuilder("# rate: 42.5\n");
        StringBuilder other = new StringBuilder("src" + gap + "dst" + gap + "weight\r\n# rate: 42.5 Gb/s\r\n");
        int nodes = 3 + random.nextInt(30);
        for (int node = 1; node < nodes; node++) {
            int parent = random.nextInt(node);
            plain.append(parent + " " + node + "\n");
            other.append(parent + gap + node + "\r\n" + (bothWays ? node + gap + parent + "\r\n" : ""));
        }
        Topology topology = Dumps.readText("a", plain.toString()).topology();
        assertThat(topology.cables())
                .hasSize(nodes - 1)
                .allMatch(cable -> cable.rate().gbps() == 42.5);
        assertThat(Dumps.readText("b", other.toString()).topology()).isEqualTo(topology);
    }

    @Test
    void namesInAnyCaseAreOneNode() {
        assertThat(Dumps.readText("a", "s1 h1\nS1 h2\ns1 s2\nS2 S1\n").topology())
                .isEqualTo(Dumps.readText("b", "s1 h1\ns1 h2\ns1 s2\ns2 s1\n").topology());
    }

    @Test
    void aDamagedLineIsNamedAndTheRestIsRead() {
        Contents contents = Dumps.readText("a", "s1,h0,4xEDR\ns1,h1,100\ns1,h2,fast\ns1,h3,12.5GB/s\n");
        assertThat(contents.topology().cables())
                .hasSize(3)
                .allMatch(cable -> cable.rate().gbps() == 100);
        assertThat(contents.warnings()).singleElement().satisfies(warning -> {
            assertThat(warning.line()).isEqualTo(3);
            assertThat(warning.message()).contains("is not a rate");
        });
    }

    @Test
    void aSheetTakenForCablesSaysWhichItLeavesOut() {
        Contents plan = Dumps.readText(
                "a", "node_a,port_a,node_b,port_b,rate,Remarks\nh0,1,s0,1,100,checked\nh1,1,s0,2,fast,\n");
        assertThat(plan.warnings().toString()).doesNotContain("left out");
        assertThat(plan.asCables().topology().cables()).hasSize(1);
        assertThat(plan.asCables().warnings().toString()).contains("is not a rate; left out");
    }

    @Test
    void otherTextIsNoTopology() {
        for (String text : List.of("hello world\nhello again\n", "1 10\n2 20\n3 30\n", "1 2\n")) {
            assertThatThrownBy(() -> Dumps.readText("a", text)).isInstanceOf(UnusableInputException.class);
        }
    }

    @Test
    void terminalsAreAttachedToSwitches() {
        assertThat(Dumps.readText("a", "# terminals: 2\n0 1\n1 2\n").topology().nodes())
                .hasSize(9)
                .filteredOn(Node::isSwitch)
                .hasSize(3);
    }

    @Test
    void aMachineFileBesideADumpAddsNoCables(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("a-machines"), "fir1 8\nfir2 8\nfir3 8\n");
        Files.writeString(folder.resolve("cables"), """
                Switch 8 "S-0b44000000000010" # "low" base port 0 lid 2 lmc 0
                [3] "H-0b44000000000020"[1](b44000000000021) # "fir1 mlx5_0" lid 7 4xEDR

                Ca 1 "H-0b44000000000020" # "fir1 mlx5_0"
                [1](b44000000000021) "S-0b44000000000010"[3] # lid 7 lmc 0 "low" lid 2 4xEDR
                """);

        Contents contents = Dumps.read(List.of(folder));

        assertThat(contents.topology().cables()).hasSize(1);
        assertThat(contents.warnings()).singleElement().asString().contains("a-machines", "left out");
    }
}
