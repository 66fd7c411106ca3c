package weir.advisor.stages;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import weir.advisor.Progress;
import weir.advisor.check.Checker;
import weir.advisor.check.Transition;
import weir.advisor.general.GeneralTables;
import weir.advisor.general.Repair;
import weir.advisor.general.Shapes;
import weir.fabric.Guid;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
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
                ? Repair.of(now, from, Shapes.weights(now), Progress.UNHEARD)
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
                : Repair.of(topology, Shapes.fresh(worn), weights, Progress.UNHEARD);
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
