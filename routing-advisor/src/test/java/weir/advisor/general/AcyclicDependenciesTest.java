package weir.advisor.general;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.DirectedAcyclicGraph;
import org.junit.jupiter.api.Test;
import weir.fabric.TestFabric;
import weir.fabric.topology.Topology;

class AcyclicDependenciesTest {
    @Property(seed = "1", tries = 100)
    void refusesExactlyTheTurnsThatCloseACycle(@ForAll long seed) {
        Random random = new Random(seed);
        TestFabric fabric = new TestFabric();
        IntStream.range(0, 8).forEach(i -> fabric.addSwitch("s" + i));
        fabric.addHost("host", "s0");
        for (int cable = 0; cable < 20; cable++) {
            fabric.cable("s" + random.nextInt(8), "s" + random.nextInt(8));
        }
        Topology topology = fabric.topology();
        AcyclicDependencies dependencies = new AcyclicDependencies(topology);
        DirectedAcyclicGraph<Integer, DefaultEdge> expected = new DirectedAcyclicGraph<>(DefaultEdge.class);
        IntStream.range(0, topology.linkCount()).forEach(expected::addVertex);

        for (int turn = 0; turn < 300; turn++) {
            int link = random.nextInt(topology.linkCount());
            int at = topology.target(link);
            int next = random.nextInt(topology.firstLink(at), topology.endLink(at));
            boolean possible = link != next && !expected.getDescendants(next).contains(link);
            assertThat(dependencies.add(link, next)).isEqualTo(possible);
            if (possible) {
                expected.addEdge(link, next);
            }
        }
    }

    @Test
    void namesLinksThatDoNotMeet() {
        AcyclicDependencies dependencies =
                new AcyclicDependencies(TestFabric.tree(1, 2, 1).topology());

        assertThatThrownBy(() -> dependencies.add(0, 1)).hasMessageContaining("does not lead to");
    }
}
