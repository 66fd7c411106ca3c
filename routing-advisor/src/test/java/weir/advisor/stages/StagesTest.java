package weir.advisor.stages;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import weir.advisor.Progress;
import weir.advisor.check.Checker;
import weir.advisor.check.Safety;
import weir.advisor.check.Transition;
import weir.advisor.general.GeneralTables;
import weir.advisor.general.RouteRepair;
import weir.advisor.general.Shapes;
import weir.fabric.Guid;
import weir.fabric.TestFabric;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;

class StagesTest {
    @Property(seed = "1", tries = 400)
    void everyStepBetweenSafeTablesIsSafe(@ForAll long seed) {
        Random random = new Random(seed);
        Topology topology = Shapes.random(random);
        ForwardingTables from = anySafe(topology, random);
        ForwardingTables to = anySafe(topology, random);

        Stages.between(topology, from, to).ifPresent(stages -> assertLossless(topology, from, stages, to));
        assertThat(Stages.between(topology, to, to)).isEqualTo(Optional.of(List.of()));
    }

    @Property(seed = "2", tries = 400)
    void mendsWithoutLoopsAfterAnyDamage(@ForAll long seed) {
        Random random = new Random(seed);
        Topology whole = Shapes.random(random);
        ForwardingTables from = anySafe(whole, random);
        Topology now = Shapes.without(whole, node -> random.nextInt(20) == 0, cable -> random.nextInt(8) == 0);
        ForwardingTables to = random.nextBoolean()
                ? RouteRepair.of(now, from, Shapes.weights(now), Progress.UNHEARD)
                : anySafe(now, random);

        ForwardingTables held = from;
        for (ForwardingTables stage : Stages.mending(now, from, to)) {
            assertThat(Checker.transition(now, held, stage).hazards()).allMatch(hazard -> hazard.contains("be lost"));
            held = stage;
        }
        assertThat(held).isEqualTo(to);
    }

    @Property(seed = "3", tries = 400)
    void leavesTablesOfAnyQuality(@ForAll long seed) {
        Random random = new Random(seed);
        Topology topology = Shapes.random(random);
        ForwardingTables from = garbled(anySafe(topology, random), random);
        ForwardingTables to = anySafe(topology, random);

        List<ForwardingTables> stages = Stages.mending(topology, from, to);

        assertThat(stages.isEmpty() ? from : stages.get(stages.size() - 1)).isEqualTo(to);
        assertThat(stages).allMatch(stage -> Checker.check(topology, stage).looping() == 0);
        Stages.between(topology, from, to)
                .ifPresent(lossless -> assertThat(lossless)
                        .allMatch(stage ->
                                Checker.transition(topology, from, stage).newlyUnreachable() == 0));
    }

    @Property(seed = "4", tries = 60)
    void alwaysFindsAWayOnATreeWithHostsOnItsSpines(@ForAll long seed) {
        Random random = new Random(seed);
        int spines = 2 + random.nextInt(4);
        TestFabric fabric = TestFabric.tree(spines, 3 + random.nextInt(4), 8);
        IntStream.range(0, spines).forEach(spine -> fabric.addHost("manager" + spine, "spine" + spine));
        Topology topology = fabric.topology();
        ForwardingTables from = turningAt(topology, fabric.guid("leaf0"), random);
        ForwardingTables to = turningAt(topology, fabric.guid("leaf1"), random);

        assertThat(Checker.isSafeStep(topology, from, to)).isFalse();
        assertLossless(topology, from, Stages.between(topology, from, to).orElseThrow(), to);
    }

    @Test
    void findsAWayBetweenUnrelatedTablesOfADragonfly() {
        Topology topology = Shapes.dragonfly(4, 2, 2);
        ForwardingTables from = Shapes.fresh(topology);
        double[] weights = new Random(1).doubles(topology.linkCount()).toArray();
        ForwardingTables to = GeneralTables.of(topology, weights, Progress.UNHEARD);

        assertThat(Checker.isSafeStep(topology, from, to)).isFalse();
        assertLossless(topology, from, Stages.between(topology, from, to).orElseThrow(), to);
    }

    @Property(seed = "5", tries = 300)
    void repairMakesTheSameSafeTablesOfAnyThatTheSwitchesHold(@ForAll long seed) {
        Random random = new Random(seed);
        Topology whole = Shapes.random(random);
        ForwardingTables held = garbled(anySafe(whole, random), random);
        Topology now = Shapes.without(whole, node -> random.nextInt(10) == 0, cable -> random.nextInt(8) == 0);

        ForwardingTables repaired = RouteRepair.of(now, held, Shapes.weights(now), Progress.UNHEARD);

        Safety safety = Checker.check(now, repaired);
        assertThat(safety.loop()).isEmpty();
        assertThat(safety.looping()).isZero();
        assertThat(Checker.transition(now, Shapes.fresh(now), repaired).newlyUnreachable())
                .isZero();
        assertThat(RouteRepair.of(now, held, Shapes.weights(now), Progress.UNHEARD))
                .isEqualTo(repaired);
        assertThat(RouteRepair.of(now, repaired, Shapes.weights(now), Progress.UNHEARD))
                .isEqualTo(repaired);
    }

    /** Shortest routes, of which those between spines pass this leaf. */
    private static ForwardingTables turningAt(Topology topology, Guid leaf, Random random) {
        Map<Guid, ForwardingTable> tables = new HashMap<>();
        for (Node at : topology.nodes().stream().filter(Node::isSwitch).toList()) {
            int from = topology.indexOf(at.guid());
            ForwardingTable.Builder table = new ForwardingTable.Builder();
            for (int to = 0; to < topology.nodeCount(); to++) {
                int target = to;
                int[] hops = TestFabric.hopsTo(
                        topology, topology.isSwitch(to) ? to : topology.target(topology.firstLink(to)));
                int[] links = topology.links(from)
                        .filter(link -> topology.target(link) == target
                                || (topology.isTrunk(link) && hops[topology.target(link)] < hops[from]))
                        .toArray();
                int port = to == from
                        ? 0
                        : topology.portNumber(Arrays.stream(links)
                                .filter(link -> topology.target(link) == topology.indexOf(leaf))
                                .findFirst()
                                .orElse(links[random.nextInt(links.length)]));
                table.route(topology.node(to).lid(1).orElseThrow().value(), port);
            }
            tables.put(at.guid(), table.build());
        }
        return new ForwardingTables(tables);
    }

    private static void assertLossless(
            Topology topology, ForwardingTables from, List<ForwardingTables> stages, ForwardingTables to) {
        ForwardingTables held = from;
        for (ForwardingTables stage : stages) {
            Transition step = Checker.transition(topology, held, stage);
            assertThat(step.hazards()).isEmpty();
            assertThat(step.newlyUnreachable()).isZero();
            held = stage;
        }
        assertThat(held).isEqualTo(to);
    }

    private static ForwardingTables anySafe(Topology topology, Random random) {
        double[] weights = random.doubles(topology.linkCount()).toArray();
        Topology worn = Shapes.without(topology, node -> false, cable -> random.nextInt(4) == 0);
        return random.nextBoolean()
                ? GeneralTables.of(topology, weights, Progress.UNHEARD)
                : RouteRepair.of(topology, Shapes.fresh(worn), weights, Progress.UNHEARD);
    }

    /** Some switches have no table, some entries are unknown, and some name any port at all. */
    private static ForwardingTables garbled(ForwardingTables tables, Random random) {
        Map<Guid, ForwardingTable> garbled = new HashMap<>();
        tables.bySwitch().forEach((guid, table) -> {
            ForwardingTable.Builder entries = new ForwardingTable.Builder();
            for (int lid = 1; lid < table.lidLimit() + 2; lid++) {
                if (random.nextInt(12) == 0) {
                    entries.route(lid, random.nextInt(7));
                } else if (table.port(lid) != ForwardingTable.UNKNOWN && random.nextInt(25) > 0) {
                    entries.route(lid, table.port(lid));
                }
            }
            if (random.nextInt(15) > 0) {
                garbled.put(guid, entries.build());
            }
        });
        return new ForwardingTables(garbled);
    }
}
