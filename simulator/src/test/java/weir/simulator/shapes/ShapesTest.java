package weir.simulator.shapes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.fabric.TestFabric;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Topology;
import weir.simulator.SimulationException;
import weir.simulator.flit.Network;
import weir.simulator.networks.Cabling;

class ShapesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mesh:8x8         | 64  | 64   | 224
            Torus: 14×8×5    | 560 | 560  | 3360
            hypercube:6      | 64  | 64   | 384
            fattree:4,3      | 48  | 64   | 256
            flatfly:4x4,4    | 16  | 64   | 96
            dragonfly:4,8,4  | 264 | 1056 | 2904
            cascade          | 96  | 1728 | 2880
            butterfly:2,6    | 192 | 64   | 320
            omega:2,6        | 192 | 64   | 320
            """)
    void eachFamilyHasItsSize(String name, int routers, int terminals, int trunks) {
        Network network = Shapes.parse(name).network();
        assertThat(List.of(network.routers(), network.terminals(), network.trunks()))
                .containsExactly(routers, terminals, trunks);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            moebius:4                             | there is no network
            mesh                                  | write it as mesh:8x8
            mesh:-4x4                             | write it as mesh:8x8
            dragonfly:4,8                         | write it as dragonfly:4,8,4
            torus:0x4                             | can be 0
            torus:1x4                             | at least 2
            fattree:1,3                           | at least 2
            hypercube:999999999                   | the limit is
            mesh:65536x65536                      | the limit is
            fattree:2,999999999                   | the limit is
            flatfly:9999,1                        | channels, and the limit is
            dragonfly:999999999,999999999,9999999 | the limit is
            """)
    void anImpossibleNetworkIsRefusedWithTheReason(String name, String reason) {
        assertThatThrownBy(() -> Shapes.parse(name))
                .isInstanceOf(SimulationException.class)
                .hasMessageContaining(reason);
    }

    @Property(tries = 20, seed = "6")
    void aDragonflyHasOneCableBetweenAnyTwoGroups(
            @ForAll @IntRange(min = 1, max = 5) int routers, @ForAll @IntRange(min = 1, max = 4) int links) {
        Dragonfly shape = (Dragonfly) Shapes.parse("dragonfly:1," + routers + "," + links);
        Network network = shape.network();
        List<List<Integer>> globals = IntStream.range(0, network.trunks())
                .filter(shape::isGlobal)
                .mapToObj(trunk -> List.of(network.source(trunk), network.target(trunk)))
                .toList();
        int groups = routers * links + 1;
        assertThat(globals).allMatch(ends -> globals.contains(List.of(ends.get(1), ends.get(0))));
        assertThat(globals.stream()
                        .map(ends -> ends.stream().map(shape::group).toList())
                        .distinct())
                .hasSize(groups * (groups - 1));
    }

    @Test
    void ofASplitFabricThePartWithMostHostsIsTaken() {
        Topology topology = TestFabric.tree(1, 2, 2)
                .addSwitch("apart")
                .addHost("lone", "apart")
                .topology();
        Cabled fabric = new Cabled("split", topology, ForwardingTables.NONE);
        assertThat(fabric.network().terminals()).isEqualTo(4);
        assertThat(fabric.terminal(Cabling.linksFrom(topology, "lone")[0])).isEqualTo(Topology.ABSENT);
        assertThat(fabric.terminal(fabric.link(fabric.network().injection(3)))).isEqualTo(3);
    }
}
