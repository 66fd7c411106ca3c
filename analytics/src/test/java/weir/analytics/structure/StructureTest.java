package weir.analytics.structure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.analytics.structure.CablingAnomaly.OddityKind;
import weir.analytics.structure.TopologyFamily.FabricKind;
import weir.fabric.TestFabric;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.Levels;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

class StructureTest {
    private static Structure of(TestFabric fabric) {
        return Structure.of(fabric.topology(), new Hosts(fabric.topology(), HostRule.DEFAULT));
    }

    /** Switches with a host each, joined wherever the rule says, but for the first few such cables. */
    private static TestFabric direct(int switches, int missing, SwitchGraph.Edges rule) {
        TestFabric fabric = new TestFabric();
        int cables = 0;
        for (int b = 0; b < switches; b++) {
            fabric.addSwitch("s" + b).addHost("h" + b, "s" + b);
            for (int a = 0; a < b; a++) {
                if (rule.has(a, b) && cables++ >= missing) {
                    fabric.cable("s" + a, "s" + b);
                }
            }
        }
        return fabric;
    }

    @Test
    void railsWithTheirOwnSpinesAreOnePodAndAServiceBranchIsNone() {
        TestFabric fabric = new TestFabric().addSwitch("core0").addSwitch("core1");
        for (int branch = 0; branch < 3 * 4; branch++) {
            for (int i = 0; i < 2; i++) {
                String spine = "spine" + branch + "-" + i;
                fabric.addSwitch(spine).cable(spine, "core" + i).cable(spine, "core" + i);
            }
            for (int i = 0; i < 2; i++) {
                String leaf = "leaf" + branch + "-" + i;
                fabric.addSwitch(leaf);
                for (int j = 0; j < 2; j++) {
                    fabric.cable(leaf, "spine" + branch + "-" + j)
                            .addHost("gpu" + branch / 4 + i + j + " mlx5_" + branch % 4, leaf);
                }
            }
        }
        fabric.addSwitch("service spine").cable("service spine", "core0");
        fabric.addSwitch("service leaf").cable("service leaf", "service spine").addHost("cache", "service leaf");

        Structure structure = of(fabric);
        assertThat(structure.shape()).isEqualTo(new TopologyFamily(FabricKind.FAT_TREE, 3, List.of(), 3, 1));
        assertThat(structure.rails()).isEqualTo(new Rails(4, true, List.of()));
    }

    @Test
    void aLeafOnTheSpinesOfSeveralPodsDoesNotMakeThemOne() {
        TestFabric fabric = TestFabric.pods(4, 4).addSwitch("storage");
        for (int pod = 0; pod < 4; pod++) {
            fabric.addHost("disk" + pod, "storage").cable("storage", "spine" + pod + "-" + pod);
        }
        assertThat(of(fabric).shape()).isEqualTo(new TopologyFamily(FabricKind.FAT_TREE, 3, List.of(), 4, 1));
    }

    @ParameterizedTest
    @CsvSource({
        "TORUS,7,5,0",
        "TORUS,7,5,1",
        "TORUS,6,4,0",
        "TORUS,5,3,0",
        "MESH,6,4,0",
        "FLATTENED_BUTTERFLY,5,4,0",
        "FLATTENED_BUTTERFLY,5,4,1"
    })
    void recognisesLatticesEvenWithACableMissing(FabricKind kind, int width, int height, int missing) {
        Structure structure = of(direct(width * height, missing, (a, b) -> {
            int across = Math.abs(a % width - b % width);
            int down = b / width - a / width;
            boolean wraps = across == width - 1 || down == height - 1;
            return across * down == 0
                    && (across + down == 1
                            || kind == FabricKind.FLATTENED_BUTTERFLY
                            || (kind == FabricKind.TORUS && wraps));
        }));
        assertThat(structure.shape().kind()).isEqualTo(kind);
        assertThat(structure.shape().dimensions()).containsExactly(width, height);
        assertThat(structure.oddities()).hasSize(2 * missing);
    }

    @Test
    void recognisesADragonfly() {
        Structure structure = of(direct(30, 1, (a, b) -> a / 5 == b / 5 || (b % 5 == a / 5 && a % 5 == b / 5 - 1)));
        assertThat(structure.shape()).isEqualTo(TopologyFamily.direct(FabricKind.DRAGONFLY, List.of(), 6));
    }

    @Test
    void aRandomNetworkIsIrregular() {
        SplittableRandom random = new SplittableRandom(3);
        assertThat(of(direct(40, 0, (a, b) -> random.nextInt(8) == 0)).shape().kind())
                .isEqualTo(FabricKind.IRREGULAR);
    }

    @Test
    void measuresATree() {
        Structure structure = of(TestFabric.tree(4, 20, 8));
        assertThat(structure.shape()).isEqualTo(new TopologyFamily(FabricKind.FAT_TREE, 2, List.of(), 0, 1));
        assertThat(structure.levels().get(0).oversubscription()).isEqualTo(2);
        assertThat(structure.distances()).isEqualTo(new Distances(2, new Spread(4, 4, 4)));
        assertThat(structure.bisection()).isEqualTo(new Bisection(8000, 8000));
        assertThat(structure.weakPoints()).hasSize(20).allMatch(point -> point.kind() == WeakPoint.WeakPointKind.LEAF);
        assertThat(structure.oddities()).isEmpty();
    }

    @Test
    void namesOddCablesAndWhatHangsByOne() {
        TestFabric fabric = TestFabric.tree(2, 5, 2)
                .addSwitch("late")
                .addHost("x a", "late")
                .addHost("y a", "late");
        Structure structure =
                of(fabric.cable("late", "spine0").cable("leaf0", "leaf1").cable("leaf2", "leaf2"));
        assertThat(structure.oddities())
                .extracting(CablingAnomaly::sentence)
                .containsExactly(
                        "The cable from leaf2 port 5 to leaf2 port 6 joins a switch to itself.",
                        "The cable from leaf0 port 5 to leaf1 port 5 joins two switches of level 1.",
                        "late has 1 uplink where its peers have 2: it lacks 1 to spine1.");
        assertThat(structure.weakPoints())
                .extracting(WeakPoint::sentence)
                .startsWith(
                        "Losing spine0 cuts off 2 adapters of 2 hosts.",
                        "Losing the cable from spine0 port 6 to late port 3 cuts off 2 adapters of 2 hosts.");
    }

    @Test
    void findsTwoAdaptersSwappedBetweenRails() {
        TestFabric fabric = TestFabric.tree(2, 2, 0);
        for (int host = 0; host < 12; host++) {
            int first = host == 3 ? 1 : 0;
            fabric.addHost("n" + host + " mlx5_0", "leaf" + first)
                    .addHost("n" + host + " mlx5_1", "leaf" + (1 - first));
        }
        Structure structure = of(fabric);
        assertThat(structure.rails().count()).isEqualTo(2);
        assertThat(structure.oddities())
                .extracting(CablingAnomaly::kind, CablingAnomaly::guid)
                .containsExactly(
                        tuple(OddityKind.WRONG_RAIL, fabric.guid("n3 mlx5_0")),
                        tuple(OddityKind.WRONG_RAIL, fabric.guid("n3 mlx5_1")));
    }

    @Test
    void copesWithNoSwitchesSplitFabricsAndUnknownRates() {
        assertThat(of(new TestFabric()).shape().kind()).isEqualTo(FabricKind.NO_SWITCH);
        assertThat(of(new TestFabric().add("a", NodeKind.ADAPTER).addHost("b", "a"))
                        .bisection())
                .isNull();
        Structure split = of(TestFabric.tree(2, 2, 2)
                .addSwitch("island")
                .addHost("z", "island")
                .cable("leaf0", "spine0", LinkRate.UNKNOWN));
        assertThat(split.parts()).isEqualTo(2);
        assertThat(split.oddities()).extracting(CablingAnomaly::kind).contains(OddityKind.APART);
        assertThat(split.bisection()).isNull();
        assertThat(split.levels().get(0).oversubscription()).isNaN();
    }

    @Property(seed = "1", tries = 400)
    void theBisectionAndItsBoundsAgreeWithBruteForce(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Supplier<LinkRate> rate =
                () -> LinkRate.parse(List.of("4xHDR", "4xHDR", "4xFDR", "1xEDR").get(random.nextInt(4)));
        TestFabric fabric = new TestFabric().addSwitch("s0");
        int switches = random.nextInt(1, 7);
        for (int at = 1; at < switches; at++) {
            fabric.addSwitch("s" + at).cable("s" + at, "s" + random.nextInt(at), rate.get());
        }
        for (int extra = random.nextInt(8); extra > 0; extra--) {
            fabric.cable("s" + random.nextInt(switches), "s" + random.nextInt(switches), rate.get());
        }
        int hosts = random.nextInt(2, 8);
        for (int host = 0; host < hosts; host++) {
            fabric.add("h" + host, NodeKind.ADAPTER).cable("h" + host, "s" + random.nextInt(switches), rate.get());
        }
        Topology topology = fabric.topology();
        double least = IntStream.range(0, 1 << topology.nodeCount())
                .filter(side -> Integer.bitCount(side >> switches) == hosts / 2)
                .mapToDouble(side -> IntStream.range(0, topology.linkCount())
                        .filter(link -> ((side >> topology.source(link)) & 1) > ((side >> topology.target(link)) & 1))
                        .mapToDouble(topology::gbps)
                        .sum())
                .min()
                .orElseThrow();

        Bisection exact = Objects.requireNonNull(of(fabric).bisection());
        assertThat(exact.isExact()).isTrue();
        assertThat(exact.upperGbps()).isCloseTo(least, within(0.01));
        Bisection bounds = Bisection.bounded(topology.switches(), new Levels(topology));
        assertThat(bounds.lowerGbps()).isPositive().isLessThan(least + 0.01);
        assertThat(bounds.upperGbps()).isGreaterThan(least - 0.01);
    }
}
