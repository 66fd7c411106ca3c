package weir.advisor.general;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.advisor.general.GeneralTablesTest.assertCompleteAndSafe;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import weir.advisor.Progress;
import weir.advisor.check.Checker;
import weir.advisor.check.Safety;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.TestFabric;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.SinkTree;
import weir.fabric.routing.TableForwarding;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

class RouteRepairTest {
    private final TestFabric tree = TestFabric.tree(8, 12, 8);

    @Property(seed = "1", tries = 150)
    void routesWhatIsConnectedAfterAnyDamageAndAfterItIsUndone(@ForAll long seed) {
        Random random = new Random(seed);
        Topology whole = Shapes.random(random);
        Topology damaged = damage(whole, random);

        ForwardingTables repaired = repair(damaged, Shapes.fresh(whole));

        Safety safety = Checker.check(damaged, repaired);
        assertThat(safety.creditLoopAnywhere()).isFalse();
        assertThat(safety.looping()).isZero();
        assertThat(safety.unreachableAnywhere()).isEqualTo(separatedPairs(damaged));
        assertCompleteAndSafe(whole, repair(whole, repaired));
    }

    @Property(seed = "1", tries = 300)
    void leavesNoCreditLoopBetweenHostsWhateverTheOldTablesHad(@ForAll long seed) {
        Random random = new Random(seed);
        Topology whole = Shapes.random(random);
        Topology damaged = damage(whole, random);

        Safety safety = Checker.check(damaged, repair(damaged, shortestPaths(whole)));

        assertThat(safety.loop()).isEmpty();
        assertThat(safety.unreachableAnywhere()).isEqualTo(separatedPairs(damaged));
    }

    @Property(seed = "1", tries = 50)
    void mendsTablesOfRandomPorts(@ForAll long seed) {
        Random random = new Random(seed);
        Topology topology = Shapes.random(random);

        Safety safety = Checker.check(topology, repair(topology, tables(topology, (at, to) -> random.nextInt(8))));

        assertThat(safety.loop()).isEmpty();
        assertThat(safety.unreachableAnywhere()).isZero();
    }

    @Property(seed = "1", tries = 30)
    void changesNothingInIntactTables(@ForAll long seed) {
        Topology topology = Shapes.random(new Random(seed));
        ForwardingTables tables = Shapes.fresh(topology);

        assertThat(repair(topology, tables)).isEqualTo(tables);
    }

    @Test
    void leavesCreditLoopsThatOnlySwitchesTrafficCloses() {
        ForwardingTables tables = shortestPaths(tree.topology());

        assertThat(Checker.check(tree.topology(), tables).creditLoopAnywhere()).isTrue();
        assertThat(repair(tree.topology(), tables)).isEqualTo(tables);
    }

    @Test
    void aLostCableMovesItsRoutesEvenlyAndNoOthers() {
        Topology whole = tree.topology();
        PortId lost = tree.port("leaf5", 11);
        Topology now = Shapes.without(
                whole,
                node -> false,
                cable -> cable.a().equals(lost) || cable.b().equals(lost));
        ForwardingTables before = shortestPaths(whole);

        ForwardingTables after = repair(now, before);

        assertThat(Checker.check(now, after).isSafe()).isTrue();
        assertThat(changes(now, before, after)).isPositive().isLessThan(before.entryCount() / 50);
        assertOnlyBrokenRoutesMoved(now, before, after);
        // The leaf's 88/96 of eight hosts' rate now shares seven cables: 1.05 if routes could be split.
        assertThat(Shapes.worstUniformLoad(now, after)).isLessThan(1.1);
    }

    @Test
    void aLostSpineSpreadsItsLoadOverTheOthers() {
        Topology whole = tree.topology();
        Topology now = Shapes.without(whole, node -> node.name().equals("spine3"), cable -> false);
        ForwardingTables before = shortestPaths(whole);

        ForwardingTables after = repair(now, before);

        assertThat(Checker.check(now, after).isSafe()).isTrue();
        assertOnlyBrokenRoutesMoved(now, before, after);
        assertThat(Shapes.worstUniformLoad(now, after)).isLessThan(1.2);
    }

    @Test
    void aNewHostOnlyAddsItsOwnEntries() {
        ForwardingTables before = shortestPaths(tree.topology());
        Topology now = tree.addHost("newcomer", "leaf2").topology();

        ForwardingTables after = repair(now, before);

        assertThat(Checker.check(now, after).unreachableAnywhere()).isZero();
        assertThat(changes(now, before, after)).isEqualTo(20);
    }

    @Test
    void fillsInAMissingTableAndTouchesNoOther() {
        Topology topology = tree.topology();
        Map<Guid, ForwardingTable> known = new HashMap<>(shortestPaths(topology).bySwitch());
        known.remove(tree.guid("spine4"));

        ForwardingTables after = repair(topology, new ForwardingTables(known));

        assertThat(Checker.check(topology, after).unreachableAnywhere()).isZero();
        assertThat(after.bySwitch()).containsAllEntriesOf(known);
    }

    private static ForwardingTables repair(Topology now, ForwardingTables before) {
        return RouteRepair.of(now, before, Shapes.weights(now), Progress.UNHEARD);
    }

    private static Topology damage(Topology whole, Random random) {
        return Shapes.without(whole, node -> random.nextInt(15) == 0, cable -> random.nextInt(10) == 0);
    }

    /** Pairs of a switch and a node that no cables join. */
    private static long separatedPairs(Topology topology) {
        SwitchGraph graph = topology.switches();
        long pairs = 0;
        for (int at = 0; at < graph.size(); at++) {
            int[] hops = graph.search(at).hops();
            pairs += IntStream.range(0, topology.nodeCount())
                    .flatMap(node -> topology.isSwitch(node)
                            ? IntStream.of(node)
                            : topology.links(node).map(topology::target))
                    .filter(last -> hops[graph.switchOf(last)] == SinkTree.NONE)
                    .count();
        }
        return pairs;
    }

    private static void assertOnlyBrokenRoutesMoved(Topology now, ForwardingTables before, ForwardingTables after) {
        TableForwarding old = new TableForwarding(now, before);
        TableForwarding mended = new TableForwarding(now, after);
        for (int to = 0; to < now.linkCount(); to++) {
            for (int at = 0; at < now.nodeCount(); at++) {
                if (now.isHost(now.source(to))
                        && now.isSwitch(at)
                        && old.between(at, to).isDelivered()) {
                    assertThat(mended.next(at, to)).isEqualTo(old.next(at, to));
                }
            }
        }
    }

    private static long changes(Topology now, ForwardingTables before, ForwardingTables after) {
        return after.bySwitch().entrySet().stream()
                .mapToLong(entry -> now.nodes().stream()
                        .mapToInt(node -> node.lid(1).orElseThrow().value())
                        .filter(lid -> entry.getValue().port(lid)
                                != before.of(entry.getKey()).orElseThrow().port(lid))
                        .count())
                .sum();
    }

    /** Shortest paths, chosen by destination, with no care for credit loops. */
    private static ForwardingTables shortestPaths(Topology topology) {
        SwitchGraph graph = topology.switches();
        return tables(topology, (at, to) -> {
            int last = topology.isSwitch(to) ? to : topology.target(topology.firstLink(to));
            if (at == last) {
                return at == to ? 0 : topology.portNumber(topology.reverse(topology.firstLink(to)));
            }
            int[] hops = graph.search(graph.switchOf(last)).hops();
            int[] nearer = Arrays.stream(graph.links(graph.switchOf(at)))
                    .filter(link -> hops[graph.target(link)] < hops[graph.switchOf(at)])
                    .toArray();
            return topology.portNumber(nearer[to % nearer.length]);
        });
    }

    private static ForwardingTables tables(Topology topology, IntBinaryOperator portBySwitchAndNode) {
        Map<Guid, ForwardingTable> tables = new HashMap<>();
        IntStream.range(0, topology.nodeCount()).filter(topology::isSwitch).forEach(at -> {
            ForwardingTable.Builder table = new ForwardingTable.Builder();
            for (int to = 0; to < topology.nodeCount(); to++) {
                table.route(topology.node(to).lid(1).orElseThrow().value(), portBySwitchAndNode.applyAsInt(at, to));
            }
            tables.put(topology.node(at).guid(), table.build());
        });
        return new ForwardingTables(tables);
    }
}
