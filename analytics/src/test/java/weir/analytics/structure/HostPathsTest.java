package weir.analytics.structure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.fabric.TestFabric;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.Route;
import weir.fabric.routing.RoutingMode;
import weir.fabric.topology.Topology;

class HostPathsTest {
    private final TestFabric fabric = TestFabric.tree(2, 2, 1)
            .addHost("host0 mlx5_1", "leaf1")
            .addHost("host1 mlx5_1", "leaf1")
            .addHost("MT4123 ConnectX6", "leaf0")
            .addHost("MT4123  ConnectX6", "leaf0");

    private HostPaths between(String source, String destination) {
        Topology topology = fabric.topology();
        return HostPaths.between(
                Forwarding.of(topology, ForwardingTables.NONE, RoutingMode.STATIC),
                new Hosts(topology, HostRule.DEFAULT),
                source,
                destination);
    }

    @Test
    void hostsArePairedByRailAndSpreadWithoutTables() {
        HostPaths found = between("HOST0", "host1");
        assertThat(found.followsTables()).isFalse();
        assertThat(found.paths()).hasSize(2).allMatch(path -> path.outcome() == Route.Outcome.DELIVERED);
        assertThat(found.paths().get(0).hops())
                .extracting(HostPaths.Hop::step, HostPaths.Hop::share)
                .containsExactly(
                        tuple(1, 1.0), tuple(2, 0.5), tuple(2, 0.5), tuple(3, 0.5), tuple(3, 0.5), tuple(4, 1.0));
        assertThat(between(fabric.guid("host0 mlx5_1").toString(), "host1 mlx5_1")
                        .paths())
                .containsExactly(found.paths().get(1));
    }

    @ParameterizedTest
    @CsvSource({
        "nobody,No single host",
        "MT4123 ConnectX6,2 nodes are called",
        "leaf0,is a switch",
        "host1,are the same"
    })
    void refusesWhatIsNotOneOtherEnd(String source, String cause) {
        assertThatThrownBy(() -> between(source, "host1"))
                .isInstanceOf(HostPaths.EndException.class)
                .hasMessageContaining(cause);
    }
}
