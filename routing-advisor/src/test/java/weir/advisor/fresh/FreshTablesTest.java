package weir.advisor.fresh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import weir.advisor.AdviceException;
import weir.advisor.Progress;
import weir.fabric.Lid;
import weir.fabric.TestFabric;
import weir.fabric.demand.Roles;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;
import weir.simulator.networks.FatTree;

class FreshTablesTest {
    private static Routed route(Topology topology) {
        return new Routed(topology, FreshTables.of(topology, Roles.NONE, Progress.UNHEARD)).checked();
    }

    private static Topology withPorts(Topology topology, Function<Port, Port> change) {
        return new Topology(
                topology.nodes().stream()
                        .map(node -> new Node(
                                node.guid(),
                                node.kind(),
                                node.name(),
                                node.portCount(),
                                node.systemGuid(),
                                node.ports().stream().map(change).toList()))
                        .toList(),
                topology.cables());
    }

    private static int lid(Port port) {
        return Objects.requireNonNull(port.lid()).value();
    }

    /** A random tree of switches keeps it in one piece; further cables are random too. */
    @Property(seed = "1", tries = 150)
    void anyConnectedFabricGetsSafeTables(@ForAll long seed) {
        Random random = new Random(seed);
        TestFabric fabric = new TestFabric();
        int switches = 1 + random.nextInt(14);
        for (int at = 0; at < switches; at++) {
            fabric.addSwitch("s" + at);
            for (int cable = at == 0 ? 0 : 1 + random.nextInt(3); cable > 0; cable--) {
                fabric.cable("s" + at, "s" + random.nextInt(at));
            }
            for (int host = random.nextBoolean() ? 0 : random.nextInt(7); host > 0; host--) {
                fabric.addHost("h" + at + "-" + host, "s" + at);
            }
        }
        route(fabric.topology());
    }

    @Property(seed = "1", tries = 60)
    void aDamagedTreeIsStillRoutedAsOne(@ForAll long seed) {
        Random random = new Random(seed);
        Topology whole = (random.nextBoolean() ? FatTree.twoLevel(8, 4, 7) : FatTree.threeLevel(3, 3, 4, 5, 2)).build();
        List<Cable> cables = new ArrayList<>(whole.cables());
        Collections.shuffle(cables, random);
        cables.removeAll(cables.stream()
                .filter(cable -> whole.isTrunk(whole.link(cable.a())))
                .limit(4)
                .toList());
        Topology worn = new Topology(whole.nodes(), cables);

        assertThat(Routed.asTree(worn, Roles.NONE).tables())
                .isEqualTo(route(worn).tables());
    }

    @Test
    void serviceLeavesThatShareNoCoreLeaveTheTreeItsDedicatedLinks() {
        TestFabric fabric = TestFabric.pods(4, 4);
        for (int i = 0; i < 2; i++) {
            fabric.addSwitch("annex" + i).cable("annex" + i, "spine0-" + i).addHost("login" + i, "annex" + i);
        }
        Routed routed = route(fabric.topology());

        assertThat(routed.tables())
                .isEqualTo(Routed.asTree(fabric.topology(), Roles.NONE).tables());
        assertThat(routed.worstLoad("gpu", "gpu")).isLessThan(1.1);
    }

    @Test
    void aHostOnACoreLeavesEveryCoreInUse() {
        Routed routed = route(TestFabric.pods(6, 4).addHost("admin", "core0-0").topology());

        assertThat(routed.carriers("gpu", "gpu"))
                .filteredOn(name -> name.startsWith("core"))
                .hasSize(16);
        assertThat(routed.worstLoad("gpu", "gpu")).isLessThanOrEqualTo(1);
    }

    @Test
    void routesLeavesThatShareNoSpine() {
        TestFabric fabric = new TestFabric();
        IntStream.range(0, 5)
                .forEach(at ->
                        fabric.addSwitch("leaf" + at).addSwitch("spine" + at).addHost("host" + at, "leaf" + at));
        IntStream.range(0, 5)
                .forEach(at -> fabric.cable("leaf" + at, "spine" + at).cable("leaf" + at, "spine" + (at + 1) % 5));

        route(fabric.topology());
    }

    @Test
    void takesGeneralTablesWhereTheTreesDetoursWouldCarryTooMuch() {
        Topology whole = FatTree.threeLevel(6, 4, 4, 4, 2).build();
        Random random = new Random(1);
        Topology worn = new Topology(
                whole.nodes(),
                whole.cables().stream()
                        .filter(cable -> !whole.isTrunk(whole.link(cable.a())) || random.nextDouble() >= 0.4)
                        .toList());

        assertThat(route(worn).worstLoad("gpu", "gpu"))
                .isLessThan(0.8 * Routed.asTree(worn, Roles.NONE).worstLoad("gpu", "gpu"));
    }

    @Test
    void givesTheLidsOfOnePortDifferentPaths() {
        Topology topology = withPorts(
                TestFabric.tree(4, 3, 4).topology(),
                port -> new Port(port.number(), port.portGuid(), new Lid(4 * lid(port)), 2, null, 0));
        Routed routed = Routed.asTree(topology, Roles.NONE);

        assertThat(routed.tables().entryCount()).isEqualTo(7 * 4L * topology.nodeCount());
        int first =
                topology.node(routed.nodes("host9").get(0)).lid(1).orElseThrow().value();
        assertThat(IntStream.range(first, first + 4)
                        .mapToObj(lid -> routed.path(routed.nodes("host0").get(0), new Lid(lid))))
                .doesNotHaveDuplicates();
    }

    @Test
    void weighsByRoleTimesSpeedAndTakesUnknownRatesFromTheSameRole() {
        TestFabric fabric = TestFabric.tree(1, 1, 3)
                .add("login1", NodeKind.ADAPTER)
                .cable("leaf0", "login1", LinkRate.parse("4xEDR"))
                .add("login2", NodeKind.ADAPTER)
                .cable("leaf0", "login2", LinkRate.UNKNOWN)
                .add("sharp", NodeKind.AGGREGATION_NODE)
                .cable("leaf0", "sharp");
        Topology topology = fabric.topology();

        double[] weights = FreshTables.weights(topology, new Roles(List.of(new Roles.Rule("login*", "login", 0.25))));

        assertThat(Stream.of("host0 mlx5_0", "login1", "login2", "sharp", "leaf0")
                        .map(name -> weights[topology.link(fabric.port(name, 1))]))
                .containsExactly(200.0, 25.0, 25.0, 0.0, 0.0);
    }

    @Test
    void spreadsHostsWhenNoRateIsKnownAndNoRoleHasWeight() {
        Topology known = TestFabric.tree(3, 4, 3).topology();
        Topology unknown = new Topology(
                known.nodes(),
                known.cables().stream()
                        .map(cable -> new Cable(cable.a(), cable.b(), LinkRate.UNKNOWN))
                        .toList());

        assertThat(Routed.asTree(unknown, new Roles(List.of(new Roles.Rule("*", "idle", 0))))
                        .tables())
                .isEqualTo(route(known).tables());
    }

    @Test
    void namesWhatASplitCutsOff() {
        Topology split = TestFabric.tree(2, 2, 2)
                .addSwitch("island")
                .addHost("castaway", "island")
                .topology();

        assertThatThrownBy(() -> route(split))
                .isInstanceOf(AdviceException.class)
                .hasMessageContainingAll("split", "island", "castaway");
        assertThatThrownBy(() -> route(Topology.EMPTY))
                .isInstanceOf(AdviceException.class)
                .hasMessageContaining("no switch");
    }

    @Test
    void namesPortsWithoutALidOfTheirOwn() {
        Topology topology = TestFabric.tree(1, 1, 2).topology();
        Topology missing = withPorts(topology, port -> lid(port) == 4 ? new Port(1, null, null, 0, null, 0) : port);
        Topology shared =
                withPorts(topology, port -> lid(port) == 4 ? new Port(1, null, new Lid(3), 0, null, 0) : port);

        assertThatThrownBy(() -> route(missing))
                .isInstanceOf(AdviceException.class)
                .hasMessageContainingAll("no LID", "host1");
        assertThatThrownBy(() -> route(shared))
                .isInstanceOf(AdviceException.class)
                .hasMessageContainingAll("share a LID", "host0", "host1");
    }

    @Test
    void stopsWhenInterrupted() {
        Topology topology = TestFabric.tree(2, 2, 2).topology();
        try {
            assertThatThrownBy(() -> FreshTables.of(
                            topology,
                            Roles.NONE,
                            (step, done) -> Thread.currentThread().interrupt()))
                    .isInstanceOf(CancellationException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }
}
