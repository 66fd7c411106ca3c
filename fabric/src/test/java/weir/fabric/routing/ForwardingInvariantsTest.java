package weir.fabric.routing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import weir.fabric.Guid;
import weir.fabric.TestFabric;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.LinkSpeed;
import weir.fabric.topology.Topology;

/** What holds for every {@link Forwarding}, on trees with lost and slow cables and under tables of any quality. */
class ForwardingInvariantsTest {
    enum Tables {
        NONE,
        RANDOM,
        GROUPED
    }

    static Stream<Arguments> everyKind() {
        return Stream.of(RoutingMode.values())
                .flatMap(mode -> Stream.of(Tables.values()).map(tables -> Arguments.of(mode, tables)));
    }

    @ParameterizedTest
    @MethodSource("everyKind")
    void everyRouteConservesItsFlowOrSaysWhyItEnds(RoutingMode mode, Tables kind) {
        int delivered = 0;
        int lost = 0;
        for (int seed = 0; seed < 30; seed++) {
            Random random = new Random(seed);
            Topology topology = damagedTree(random);
            Forwarding forwarding = Forwarding.of(topology, tables(topology, kind, random), mode);
            for (int from : switches(topology)) {
                for (int to : adapterPorts(topology)) {
                    Route route = forwarding.between(from, to);
                    check(forwarding, from, to, route);
                    delivered += route.isDelivered() ? 1 : 0;
                    lost += route.isDelivered() ? 0 : 1;
                }
            }
        }
        assertThat(delivered).isPositive();
        assertThat(lost).isPositive();
    }

    private static void check(Forwarding forwarding, int from, int to, Route route) {
        Topology topology = forwarding.topology();
        assertThat(route.links()).doesNotHaveDuplicates().hasSameSizeAs(route.shares());
        double[] held = new double[topology.nodeCount()];
        held[from] = 1;
        double[] carried = new double[topology.linkCount()];
        forwarding.carry(from, to, 2, carried);
        BitSet left = new BitSet();
        for (int hop = 0; hop < route.links().length; hop++) {
            int link = route.links()[hop];
            float share = route.shares()[hop];
            assertThat(link).isBetween(0, topology.linkCount() - 1);
            assertThat(topology.isSwitch(topology.source(link))).isTrue();
            assertThat(share).isPositive().isLessThanOrEqualTo((float) held[topology.source(link)] + 1e-5f);
            assertThat(carried[link]).isEqualTo(2.0 * share);
            held[topology.source(link)] -= share;
            held[topology.target(link)] += share;
            left.set(topology.source(link));
        }
        int[] ends = IntStream.range(0, held.length)
                .filter(node -> held[node] > 1e-5)
                .toArray();
        assertThat(ends).hasSize(1);
        assertThat(held[ends[0]]).isCloseTo(1, within(1e-5));
        assertThat(route.outcome())
                .isEqualTo(
                        ends[0] == topology.source(to)
                                ? Route.Outcome.DELIVERED
                                : left.get(ends[0]) ? Route.Outcome.LOOPING : Route.Outcome.DROPPED);
        if (!forwarding.followsTables()) {
            assertThat(route.isDelivered()).isEqualTo(joined(topology, from).get(topology.target(to)));
        }
    }

    private static BitSet joined(Topology topology, int from) {
        BitSet joined = new BitSet();
        joined.set(from);
        for (int round = 0; round < topology.nodeCount(); round++) {
            IntStream.range(0, topology.linkCount())
                    .filter(link -> topology.isTrunk(link) && joined.get(topology.source(link)))
                    .forEach(link -> joined.set(topology.target(link)));
        }
        return joined;
    }

    private static Topology damagedTree(Random random) {
        Topology whole =
                TestFabric.tree(2 + random.nextInt(3), 1 + random.nextInt(3), 2).topology();
        List<Cable> cables = new ArrayList<>();
        for (Cable cable : whole.cables()) {
            int fate = whole.isTrunk(whole.link(cable.a())) ? random.nextInt(4) : 3;
            if (fate > 0) {
                cables.add(fate == 1 ? new Cable(cable.a(), cable.b(), new LinkRate(1, LinkSpeed.EDR)) : cable);
            }
        }
        return new Topology(whole.nodes(), cables);
    }

    private static ForwardingTables tables(Topology topology, Tables kind, Random random) {
        Map<Guid, ForwardingTable> tables = new HashMap<>();
        for (int node : kind == Tables.NONE ? new int[0] : switches(topology)) {
            ForwardingTable.Builder table = new ForwardingTable.Builder();
            topology.lids().filter(lid -> random.nextBoolean()).forEach(lid -> {
                table.route(lid, random.nextInt(7));
                if (kind == Tables.GROUPED) {
                    table.group(lid, random.ints(2, 1, 7).boxed().toList());
                }
            });
            tables.put(topology.node(node).guid(), table.build());
        }
        return new ForwardingTables(tables);
    }

    private static int[] switches(Topology topology) {
        return IntStream.range(0, topology.nodeCount())
                .filter(topology::isSwitch)
                .toArray();
    }

    private static int[] adapterPorts(Topology topology) {
        return IntStream.range(0, topology.linkCount())
                .filter(link -> !topology.isSwitch(topology.source(link)))
                .toArray();
    }
}
