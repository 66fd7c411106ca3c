package weir.analytics.structure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import weir.analytics.structure.CablingAnomaly.OddityKind;
import weir.fabric.PlanarFabric;
import weir.fabric.PortId;
import weir.fabric.TestFabric;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.Route;
import weir.fabric.routing.RoutingMode;
import weir.fabric.topology.Topology;

class PlanesTest {
    private final TestFabric fabric = TestFabric.tree(2, 3, 2);

    private static Structure of(Topology topology) {
        return Structure.of(topology, new Hosts(topology, HostRule.DEFAULT));
    }

    private Topology without(int plane, PortId... ports) {
        Topology whole = PlanarFabric.of(fabric.topology(), 4);
        List<PortId> lanes = List.of(ports).stream()
                .map(port -> PlanarFabric.lane(fabric.topology(), port, plane))
                .toList();
        return new Topology(
                whole.nodes(),
                whole.cables().stream()
                        .filter(cable -> !lanes.contains(cable.a()) && !lanes.contains(cable.b()))
                        .toList());
    }

    /** A lane of XDR is as fast as a whole cable of HDR. */
    @Property(seed = "1", tries = 40)
    void planesHaveTheShapeOfOneAndTheCapacityOfAll(
            @ForAll @IntRange(min = 2, max = 4) int planes,
            @ForAll @IntRange(min = 1, max = 3) int levels,
            @ForAll @IntRange(min = 1, max = 3) int width) {
        TestFabric single = new TestFabric();
        IntStream.range(0, levels == 3 ? width : 0).forEach(core -> single.addSwitch("core" + core));
        for (int pod = 0; pod < (levels == 3 ? 3 : 1); pod++) {
            for (int spine = 0; levels > 1 && spine < width; spine++) {
                single.addSwitch("spine" + pod + spine);
                if (levels == 3) {
                    single.cable("spine" + pod + spine, "core" + spine).cable("spine" + pod + spine, "core" + spine);
                }
            }
            for (int leaf = 0; leaf < Math.min(levels, 2); leaf++) {
                String name = "leaf" + pod + leaf;
                single.addSwitch(name).addHost(name + "a mlx5_0", name).addHost(name + "b mlx5_0", name);
                for (int spine = 0; levels > 1 && spine < width; spine++) {
                    single.cable(name, "spine" + pod + spine);
                }
            }
        }
        Structure one = of(single.topology());
        Structure all = of(PlanarFabric.of(single.topology(), planes));

        assertThat(all.shape()).isEqualTo(one.shape());
        assertThat(all.parts()).isOne();
        assertThat(all.oddities()).isEmpty();
        assertThat(all.distances()).isEqualTo(one.distances());
        assertThat(all.weakPoints()).hasSameSizeAs(one.weakPoints());
        assertThat(all.bisection())
                .isEqualTo(new Bisection(
                        planes * one.bisection().lowerGbps(),
                        planes * one.bisection().upperGbps()));
    }

    @Test
    void aChipThatLostItsUplinksIsApart() {
        Structure structure = of(without(3, fabric.port("leaf1", 3), fabric.port("leaf1", 4)));

        assertThat(structure.oddities()).singleElement().satisfies(oddity -> {
            assertThat(oddity.kind()).isEqualTo(OddityKind.APART);
            assertThat(oddity.guid()).isEqualTo(PlanarFabric.chip(fabric.guid("leaf1"), 3));
        });
    }

    @Test
    void anAdapterThatLostALaneIsNamedAndKeepsItsOtherPaths() {
        Topology topology = without(2, fabric.port("leaf0", 1));
        Forwarding routes = Forwarding.of(topology, ForwardingTables.NONE, RoutingMode.ADAPTIVE);

        assertThat(of(topology).oddities())
                .extracting(CablingAnomaly::sentence)
                .containsExactly("host0 mlx5_0 reaches 3 planes where most adapters reach 4.");
        assertThat(HostPaths.between(routes, new Hosts(topology, HostRule.DEFAULT), "host0", "host5")
                        .paths())
                .extracting(HostPaths.PortPath::outcome)
                .containsOnly(Route.Outcome.DELIVERED);
    }
}
