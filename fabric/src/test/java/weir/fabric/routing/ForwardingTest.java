package weir.fabric.routing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.TestFabric;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.Topology;

class ForwardingTest {
    private final TestFabric fabric = TestFabric.tree(2, 2, 1);
    private final Topology topology = fabric.topology();
    private final int destination = topology.link(fabric.port("host1 mlx5_0", 1));
    private final int lid =
            topology.node(topology.source(destination)).lid(1).orElseThrow().value();

    private Route route(RoutingMode mode, Map<String, ForwardingTable.Builder> tables) {
        Map<Guid, ForwardingTable> built = new HashMap<>();
        tables.forEach((name, table) -> built.put(fabric.guid(name), table.build()));
        return Forwarding.of(topology, new ForwardingTables(built), mode)
                .between(topology.indexOf(fabric.guid("leaf0")), destination);
    }

    private ForwardingTable.Builder by(int port) {
        return new ForwardingTable.Builder().route(lid, port);
    }

    @Test
    void aStaticRouteIsDeliveredDroppedOrLooping() {
        Route route = route(RoutingMode.STATIC, Map.of("leaf0", by(3), "spine1", by(2), "leaf1", by(1)));
        assertThat(Arrays.stream(route.links()).mapToObj(topology::portId))
                .containsExactly(fabric.port("leaf0", 3), fabric.port("spine1", 2), fabric.port("leaf1", 1));
        assertThat(route.isDelivered()).isTrue();
        assertThat(route(RoutingMode.STATIC, Map.of("leaf0", by(9))).outcome()).isEqualTo(Route.Outcome.DROPPED);
        assertThat(route(RoutingMode.STATIC, Map.of("leaf0", by(3), "spine1", by(1)))
                        .outcome())
                .isEqualTo(Route.Outcome.LOOPING);
    }

    @Test
    void aSlowUplinkTakesLessUnderAdaptiveRoutingButNotUnderEcmp() {
        PortId slow = fabric.port("leaf0", 2);
        Topology slowed = new Topology(
                topology.nodes(),
                topology.cables().stream()
                        .map(cable -> cable.equals(topology.cable(topology.link(slow)))
                                ? new Cable(
                                        cable.a(),
                                        cable.b(),
                                        new LinkRate(1, cable.rate().speed()))
                                : cable)
                        .toList());
        int leaf = topology.indexOf(slow.guid());
        Forwarding adaptive = Forwarding.of(slowed, ForwardingTables.NONE, RoutingMode.ADAPTIVE);
        Forwarding hashed = Forwarding.of(slowed, ForwardingTables.NONE, RoutingMode.ECMP);
        assertThat(adaptive.between(leaf, destination).shares()).startsWith(0.2f, 0.8f);
        assertThat(hashed.between(leaf, destination).shares()).startsWith(0.5f, 0.5f);
        assertThat(hashed.adapts()).isFalse();
    }

    @Test
    void anAdaptiveRouteSpreadsOverItsGroupOrElseEveryShortestWay() {
        assertThat(route(RoutingMode.ADAPTIVE, Map.of("leaf0", by(3))).shares())
                .containsExactly(0.5f, 0.5f, 0.5f, 0.5f, 1f);
        assertThat(route(RoutingMode.UNKNOWN, Map.of("leaf0", by(3).group(lid, List.of(2))))
                        .links())
                .hasSize(3)
                .startsWith(topology.link(fabric.port("leaf0", 2)));
    }
}
