package weir.simulator.routing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.fabric.topology.Topology;
import weir.simulator.flit.Hop;
import weir.simulator.flit.RouterModel;
import weir.simulator.flit.Routing;
import weir.simulator.networks.FatTree;
import weir.simulator.networks.UpDownTables;
import weir.simulator.shapes.Cabled;
import weir.simulator.shapes.Shape;
import weir.simulator.shapes.Shapes;
import weir.simulator.shapes.TestShapes;

class DeadlockFreedomTest {
    private static final List<Algorithm> WITH_DETOURS = Arrays.stream(Algorithm.values())
            .filter(algorithm -> algorithm == Algorithm.VALIANT || algorithm.usesThreshold() || algorithm.usesRegions())
            .toList();

    private static Dependences dependences(Shape shape, Algorithm algorithm, int spareLanes) {
        Routings routings = new Routings(shape);
        RouterModel model = RouterModel.REFERENCE.withBuffers(routings.lanesNeeded(algorithm) + spareLanes, 8);
        return new Dependences(shape.network(), routings.build(RoutingChoice.of(algorithm), model), model.lanes());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mesh:4x3x2      | min dor source | 6
            torus:4x5       | min dor source | 4
            torus:6x3x2     | min dor source | 5
            torus:8         | min dor source | 4
            hypercube:4     | min dor source | 4
            fattree:3,3     | min            | 4
            flatfly:3x4x2,2 | min dor        | 3
            cascade:4x3,2   | min dor        | 2
            dragonfly:1,3,2 | min            | 3
            butterfly:3,3   | min            | 2
            omega:2,4       | min            | 3
            omega:3,3       | min            | 2
            fattree:5,1     | min            | 0
            """)
    void minimalRoutingsDeliverWithinTheDiameterAndHaveNoCycle(String network, String routings, int diameter) {
        Pattern.compile(" ").splitAsStream(routings).map(Algorithm::parse).forEach(algorithm -> {
            for (int spareLanes = 0; spareLanes <= 1; spareLanes++) {
                Dependences found = dependences(Shapes.parse(network), algorithm, spareLanes);
                assertThat(found.hasCycle()).as("%s", algorithm).isFalse();
                assertThat(found.longestPath()).as("%s", algorithm).isEqualTo(diameter);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"mesh:3x3", "torus:4x3", "fattree:2,3", "flatfly:3x3,1", "cascade:3x2,1", "dragonfly:1,3,1"})
    void routingsWithDetoursHaveNoCycle(String network) {
        for (Algorithm algorithm : WITH_DETOURS) {
            assertThat(dependences(Shapes.parse(network), algorithm, 0).hasCycle())
                    .as("%s", algorithm)
                    .isFalse();
        }
    }

    @Property(tries = 60, seed = "6")
    void anyFabricIsRoutedWithoutACycle(@ForAll long seed) {
        Cabled fabric = TestShapes.irregular(seed);
        for (Algorithm algorithm : List.of(Algorithm.MIN, Algorithm.VALIANT, Algorithm.PROGRESSIVE)) {
            assertThat(dependences(fabric, algorithm, 0).hasCycle())
                    .as("%s", algorithm)
                    .isFalse();
        }
    }

    @Test
    void theTablesOfATreeHaveNoCycleAndThoseOfAOneWayRingHaveOne() {
        Topology tree = FatTree.twoLevel(3, 2, 2).build();
        Cabled routed = new Cabled("tree", tree, UpDownTables.of(tree));
        assertThat(dependences(routed, Algorithm.TABLE, 0).hasCycle()).isFalse();
        assertThat(new Routings(routed).lanesNeeded(Algorithm.MIN)).isEqualTo(1);
        assertThat(dependences(TestShapes.oneWayRing(4), Algorithm.TABLE, 0).hasCycle())
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"torus:6 | dor", "dragonfly:1,3,1 | valiant", "cascade:3x2,1 | min"})
    void theLaneClassesAreWhatPreventsTheCycle(String network, String word) {
        Routings routings = new Routings(Shapes.parse(network));
        Algorithm algorithm = Algorithm.parse(word);
        Routing sound = routings.build(RoutingChoice.of(algorithm), routings.defaultModel(algorithm));
        Routing onOneLane = (router, destination, state, senses) -> {
            long hop = sound.route(router, destination, state, senses);
            return Hop.of(Hop.channel(hop), 0, 1, Hop.state(hop));
        };
        assertThat(new Dependences(routings.shape().network(), onOneLane, 1).hasCycle())
                .isTrue();
    }
}
