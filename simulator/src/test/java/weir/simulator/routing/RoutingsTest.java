package weir.simulator.routing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Topology;
import weir.fabric.tpr.Impact;
import weir.fabric.tpr.Region;
import weir.fabric.tpr.RegionBounds;
import weir.fabric.tpr.Thresholds;
import weir.simulator.SimulationException;
import weir.simulator.experiment.Outcome;
import weir.simulator.experiment.Schedule;
import weir.simulator.experiment.Setup;
import weir.simulator.flit.RouterModel;
import weir.simulator.networks.Cabling;
import weir.simulator.shapes.Cabled;
import weir.simulator.shapes.Shapes;
import weir.simulator.shapes.TestShapes;
import weir.simulator.traffic.TrafficPattern;

class RoutingsTest {
    private static Outcome run(String network, RoutingChoice choice, TrafficPattern pattern, double load) {
        Routings routings = new Routings(Shapes.parse(network));
        RouterModel model = routings.defaultModel(choice.algorithm());
        return new Setup(routings.shape(), routings.build(choice, model), model, pattern, 1)
                .trial(load, new Schedule(1000, 1000), 1)
                .run();
    }

    private static TrafficPattern nextGroup(int terminals, int groupSize) {
        return (source, random) -> ((source / groupSize + 1) * groupSize + random.nextInt(groupSize)) % terminals;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dragonfly:4,8,4 | ugal-l      | 3 | needs at least 4 virtual channels
            cascade         | progressive | 4 | needs at least 5 virtual channels
            torus:4x4       | dor         | 1 | needs at least 2 virtual channels
            butterfly:2,3   | valiant     | 4 | no detour
            fattree:2,2     | dor         | 4 | no dimensions
            cascade         | source      | 4 | no torus
            mesh:2x2        | table       | 4 | no forwarding tables
            """)
    void whatCannotWorkIsRefusedWithTheReason(String network, String routing, int lanes, String reason) {
        assertThatThrownBy(() -> new Routings(Shapes.parse(network))
                        .build(RoutingChoice.of(Algorithm.parse(routing)), RouterModel.REFERENCE.withBuffers(lanes, 8)))
                .isInstanceOf(SimulationException.class)
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"MIN", "DOR", "TABLE", "SOURCE"})
    void detoursCarryWhatTheOneGlobalLinkCannot(Algorithm algorithm) {
        Outcome outcome =
                run("dragonfly:2,4,2", RoutingChoice.of(algorithm).with(Thresholds.PUBLISHED), nextGroup(72, 8), 0.3);
        assertThat(outcome.accepted().mean()).isCloseTo(0.3, withinPercentage(8));
    }

    @Test
    void newsOfTheGlobalLinkComesSoonerThanItsBackPressure() {
        Function<Algorithm, Double> latency = algorithm -> run(
                        "dragonfly:2,4,2", RoutingChoice.of(algorithm).withThreshold(30), nextGroup(72, 8), 0.2)
                .latency()
                .mean();
        double local = latency.apply(Algorithm.UGAL_L);
        assertThat(latency.apply(Algorithm.PIGGYBACK)).isLessThan(local);
        assertThat(latency.apply(Algorithm.PROGRESSIVE)).isLessThan(local);
        assertThat(latency.apply(Algorithm.UGAL_G)).isLessThan(local);
    }

    @Test
    void tprWithOneThresholdEverywhereIsUgal() {
        TrafficPattern pattern = nextGroup(48, 4);
        assertThat(run("cascade:4x3,4", RoutingChoice.of(Algorithm.TPR).with(Thresholds.uniform(7)), pattern, 0.3))
                .isEqualTo(
                        run("cascade:4x3,4", RoutingChoice.of(Algorithm.UGAL_L).withThreshold(7), pattern, 0.3));
    }

    @Test
    void tprTakesTheThresholdOfTheRegionThatTheTrafficIsIn() {
        Thresholds table = Thresholds.uniform(Thresholds.ALWAYS_MINIMAL);
        for (Impact global : Impact.values()) {
            table = table.with(new Region(Impact.ADVERSARIAL, global), Thresholds.ALWAYS_VALIANT);
        }
        RoutingChoice choice = RoutingChoice.of(Algorithm.TPR).with(table).with(new RegionBounds(0.35, 1, 0.45, 0.6));
        TrafficPattern alongTheRow = (source, random) -> source / 16 * 16 + (source + 4) % 16;
        assertThat(run("cascade:4x3,4", choice, alongTheRow, 0.1).hops()).isEqualTo(1);
        assertThat(run("cascade:4x3,4", choice, alongTheRow, 0.45).hops()).isGreaterThan(2.5);
    }

    @Test
    void sourceRoutesAreMinimalOnTheAviciTorus() {
        Outcome outcome =
                run("torus:14x8x5", RoutingChoice.of(Algorithm.SOURCE), (s, random) -> random.nextInt(560), 0.05);
        assertThat(outcome.hops()).isCloseTo(14 / 4.0 + 8 / 4.0 + 6 / 5.0, withinPercentage(1));
    }

    @Test
    void tablesThatDoNotDeliverAreRefused() {
        Cabled ring = TestShapes.oneWayRing(3);
        Topology topology = ring.topology();
        PortId onward = Cabling.port(topology, "s1", "s2");
        int lid = TestShapes.lid(topology, Cabling.port(topology, "h1", "s1").guid());
        Map.of(onward.port(), "packets circle", ForwardingTable.NO_ROUTE, "s1 has no route")
                .forEach((port, reason) -> {
                    Map<Guid, ForwardingTable> tables =
                            new HashMap<>(ring.tables().bySwitch());
                    tables.put(
                            onward.guid(),
                            tables.get(onward.guid()).toBuilder()
                                    .route(lid, port)
                                    .build());
                    Routings routings = new Routings(new Cabled("ring", topology, new ForwardingTables(tables)));
                    assertThatThrownBy(() -> routings.build(RoutingChoice.of(Algorithm.TABLE), RouterModel.REFERENCE))
                            .hasMessageContaining("h1")
                            .hasMessageContaining(reason);
                });
    }
}
