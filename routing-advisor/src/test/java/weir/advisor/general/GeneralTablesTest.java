package weir.advisor.general;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import weir.advisor.Progress;
import weir.advisor.check.Checker;
import weir.advisor.check.Safety;
import weir.fabric.Lid;
import weir.fabric.TestFabric;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.TableForwarding;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.Node;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;

class GeneralTablesTest {
    @Property(seed = "1", tries = 150)
    void routesAnyConnectedFabricWithoutACreditLoop(@ForAll long seed) {
        Topology topology = Shapes.random(new Random(seed));

        assertCompleteAndSafe(topology, Shapes.fresh(topology));
    }

    @Property(seed = "1", tries = 10)
    void givesTheSameTablesEveryTime(@ForAll long seed) {
        assertThat(Shapes.fresh(Shapes.random(new Random(seed))))
                .isEqualTo(Shapes.fresh(Shapes.random(new Random(seed))));
    }

    @Test
    void keepsATorusWithinItsLinksRate() {
        Topology torus = Shapes.torus(5, 2, 1);
        ForwardingTables tables = Shapes.fresh(torus);

        assertCompleteAndSafe(torus, tables);
        assertThat(Shapes.worstUniformLoad(torus, tables)).isLessThan(1.1);
    }

    @Test
    void balancesADragonfly() {
        Topology dragonfly = Shapes.dragonfly(4, 2, 2);
        ForwardingTables tables = Shapes.fresh(dragonfly);

        assertCompleteAndSafe(dragonfly, tables);
        // Shortest paths, which have credit loops here, give about 1. Some balance is also given up for rings.
        assertThat(Shapes.worstUniformLoad(dragonfly, tables)).isLessThan(2);
    }

    @Test
    void loadsParallelCablesByTheirRates() {
        TestFabric fabric = new TestFabric().addSwitch("a").addSwitch("b");
        fabric.cable("a", "b").cable("a", "b", LinkRate.parse("2xHDR"));
        IntStream.range(0, 24).forEach(host -> fabric.addHost("h" + host, host < 12 ? "a" : "b"));
        Topology topology = fabric.topology();

        // 1,200 Gb/s cross on 300 Gb/s of cables.
        assertThat(Shapes.worstUniformLoad(topology, Shapes.fresh(topology))).isBetween(3.99, 4.51);
    }

    @Test
    void givesAHeavyDestinationACableOfItsOwn() {
        TestFabric fabric =
                new TestFabric().addSwitch("a").addSwitch("b").cable("a", "b").cable("a", "b");
        fabric.addHost("sender", "a").addHost("heavy", "b");
        IntStream.range(0, 4).forEach(host -> fabric.addHost("light" + host, "b"));
        Topology topology = fabric.topology();
        double[] weights = Shapes.weights(topology);
        int heavy = topology.link(fabric.port("heavy", 1));
        weights[heavy] = 20;
        weights[topology.link(fabric.port("sender", 1))] = 20;

        TableForwarding routes = new TableForwarding(topology, GeneralTables.of(topology, weights, Progress.UNHEARD));

        int a = topology.indexOf(fabric.guid("a"));
        assertThat(IntStream.range(0, 4).map(host -> routes.next(a, topology.link(fabric.port("light" + host, 1)))))
                .doesNotContain(routes.next(a, heavy));
    }

    @Test
    void routesEveryLidOfAnLmcRange() {
        Topology plain = Shapes.torus(3, 2, 2);
        List<Node> nodes = new ArrayList<>();
        for (Node node : plain.nodes()) {
            Port port = new Port(node.isSwitch() ? 0 : 1, null, new Lid(4 * (nodes.size() + 1)), 2, null, 0);
            nodes.add(new Node(node.guid(), node.kind(), node.name(), node.portCount(), null, List.of(port)));
        }
        Topology topology = new Topology(nodes, plain.cables());
        ForwardingTables tables = Shapes.fresh(topology);

        assertCompleteAndSafe(topology, tables);
        assertThat(tables.entryCount()).isEqualTo(9 * 27 * 4);
    }

    @Test
    void needsNoWeightsAndNoSwitches() {
        Topology torus = Shapes.torus(4, 2, 1);

        assertCompleteAndSafe(torus, GeneralTables.of(torus, new double[torus.linkCount()], Progress.UNHEARD));
        assertThat(Shapes.fresh(Topology.EMPTY)).isEqualTo(ForwardingTables.NONE);
    }

    @Test
    void stopsWhenInterrupted() {
        Topology torus = Shapes.torus(4, 2, 1);
        try {
            assertThatThrownBy(() -> GeneralTables.of(
                            torus,
                            Shapes.weights(torus),
                            (step, done) -> Thread.currentThread().interrupt()))
                    .isInstanceOf(CancellationException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    static void assertCompleteAndSafe(Topology topology, ForwardingTables tables) {
        Safety safety = Checker.check(topology, tables);
        assertThat(safety.unreachableAnywhere())
                .as("unreachable: %s", safety.examples())
                .isZero();
        assertThat(safety.creditLoopAnywhere()).as("credit loop").isFalse();
        long lids = topology.nodes().stream()
                .mapToLong(node -> 1L << node.ports().get(0).lmc())
                .sum();
        assertThat(tables.entryCount())
                .isEqualTo(
                        lids * topology.nodes().stream().filter(Node::isSwitch).count());
    }
}
