package weir.formats.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;
import weir.formats.Dumps;
import weir.formats.UnusableInputException;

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
}
