package weir.simulator.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Register;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Topology;
import weir.simulator.networks.Cabling;
import weir.simulator.networks.FatTree;
import weir.simulator.networks.UpDownTables;

class FlowModelTest {
    private final Topology tree = FatTree.twoLevel(2, 4, 2).build();
    private final FlowModel model = FlowModel.withTables(tree, UpDownTables.of(tree), 1);

    private int link(String from, String to) {
        return tree.link(Cabling.port(tree, from, to));
    }

    private void assertLink(Truth truth, String from, String to, double utilization, double stall) {
        assertThat(truth.utilization(link(from, to))).as("utilization").isCloseTo(utilization, within(1e-9));
        assertThat(truth.stall(link(from, to))).as("stall").isCloseTo(stall, within(1e-9));
    }

    @Test
    void aCollisionSlowsTheWholeRingButOnlyItsFeedersWait() {
        // Hosts 5 and 7 are both reached over the first spine.
        model.start(Workload.ring("ring", List.of("gpu-001", "gpu-005", "gpu-002", "gpu-007"))
                .at(400));
        Truth truth = model.advance(10);
        assertThat(truth.bottlenecks()).containsExactly(link("leaf-01", "spine-01"), link("spine-01", "leaf-02"));
        assertLink(truth, "leaf-01", "spine-01", 1, 0);
        assertLink(truth, "gpu-001 mlx5_0", "leaf-01", 0.5, 0.5);
        assertLink(truth, "gpu-005 mlx5_0", "leaf-02", 0.5, 0);
        assertLink(truth, "leaf-02", "gpu-005 mlx5_0", 0.5, 0);
        assertThat(truth.jobSpeed("ring")).isCloseTo(0.5, within(1e-9));
    }

    @Test
    void underCongestionControlTheFirstFullPortMarksAndNothingWaits() {
        model.control(CongestionControl.COUNTED)
                .start(Workload.ring("ring", List.of("gpu-001", "gpu-005", "gpu-002", "gpu-007"))
                        .at(400));
        Truth truth = model.advance(10);
        assertLink(truth, "gpu-001 mlx5_0", "leaf-01", 0.5, 0);
        assertThat(truth.jobSpeed("ring")).isCloseTo(0.5, within(1e-9));
        assertThat(truth.marked(link("leaf-01", "spine-01"))).isCloseTo(0.1, within(1e-9));
        assertThat(truth.marked(link("spine-01", "leaf-02"))).isZero();

        Register handled = Counter.NOTIFICATIONS_HANDLED.extended();
        assertThat(model.read().value(link("gpu-001 mlx5_0", "leaf-01"), handled))
                .isPositive();
        assertThat(model.read().value(link("gpu-005 mlx5_0", "leaf-02"), handled))
                .isZero();
        assertThat(model.control(CongestionControl.COUNTED_BY_HOSTS).read().registers())
                .contains(handled)
                .doesNotContain(Counter.MARKED_PACKETS.extended());
        assertThat(model.control(CongestionControl.UNCOUNTED).read().registers())
                .doesNotContain(handled);
    }

    @Test
    void adaptiveRoutingSpreadsTheSameRing() {
        Truth truth = FlowModel.adaptive(tree, 1)
                .start(Workload.ring("ring", List.of("gpu-001", "gpu-005", "gpu-002", "gpu-007"))
                        .at(300))
                .advance(10);
        assertThat(truth.bottlenecks()).isEmpty();
        assertLink(truth, "leaf-01", "spine-01", 0.75, 0);
        assertLink(truth, "leaf-01", "spine-02", 0.75, 0);
    }

    @Test
    void anIncastUnderAdaptiveRoutingStallsEveryWayThere() {
        Truth truth = FlowModel.adaptive(tree, 1)
                .start(Workload.incast("in", List.of("gpu-001", "gpu-006"), "gpu-005"))
                .advance(1);
        assertThat(truth.bottlenecks()).containsExactly(link("leaf-02", "gpu-005 mlx5_0"));
        assertLink(truth, "leaf-02", "gpu-005 mlx5_0", 1, 0);
        assertLink(truth, "spine-01", "leaf-02", 0.25, 0.75);
        assertLink(truth, "leaf-01", "spine-02", 0.25, 0.75);
        assertLink(truth, "gpu-006 mlx5_0", "leaf-02", 0.5, 0.5);
    }

    @Test
    void thePortTowardsASlowHostWaitsWithoutBeingFull() {
        model.start(Workload.ring("ring", List.of("gpu-001", "gpu-002"))).drain("gpu-002 mlx5_0", 100);
        Truth truth = model.advance(1);
        assertThat(truth.bottlenecks()).containsExactly(link("leaf-01", "gpu-002 mlx5_0"));
        assertLink(truth, "leaf-01", "gpu-002 mlx5_0", 0.25, 0.75);
        assertThat(model.drain("gpu-002 mlx5_0", Double.POSITIVE_INFINITY)
                        .advance(1)
                        .bottlenecks())
                .isEmpty();
    }

    @Test
    void aHeldJobSendsForLongerAndComputesAsBefore() {
        model.start(Workload.incast("in", List.of("gpu-001", "gpu-002"), "gpu-003")
                .at(400)
                .alternating(1, 1));
        Truth truth = model.advance(3_000);
        assertThat(truth.jobSpeed("in")).isCloseTo(2 / 3.0, within(0.01));
        assertThat(truth.bottleneckShare(link("leaf-01", "gpu-003 mlx5_0"))).isCloseTo(2 / 3.0, within(0.01));
    }

    @Test
    void errorCountersCarryFractionsAndStopAtTheirMaximum() {
        int port = link("leaf-01", "spine-01");
        model.fail(tree.portId(port), new CableFault(0.5, 0.25));
        for (int step = 0; step < 8; step++) {
            model.advance(1);
        }
        assertThat(model.read().value(port, Counter.SYMBOL_ERRORS.basic())).isEqualTo(4);
        assertThat(model.read().value(tree.reverse(port), Counter.SYMBOL_ERRORS.basic()))
                .isZero();
        assertThat(model.read().value(tree.reverse(port), Counter.LINK_DOWNED.basic()))
                .isEqualTo(2);
        model.advance(1e6);
        assertThat(model.read().value(port, Counter.SYMBOL_ERRORS.basic())).isEqualTo(65_535);
        assertThat(model.read().value(port, Counter.LINK_DOWNED.basic())).isEqualTo(255);
    }

    @Test
    void saysWhatIsWrongAndKeepsRunning() {
        model.start(Workload.ring("ring", List.of("gpu-001", "gpu-005")));
        assertThatThrownBy(() -> model.start(Workload.ring("other", List.of("gpu-001", "elm"))))
                .hasMessageContaining("'elm'");
        assertThatThrownBy(() -> Workload.incast("in", List.of("gpu-001"), "gpu-001"))
                .hasMessageContaining("each once");
        assertThatThrownBy(() -> model.reroute(ForwardingTables.NONE))
                .hasMessageContaining("leaf-01 drops the traffic");

        Map<Guid, ForwardingTable> looping = new HashMap<>(UpDownTables.of(tree).bySwitch());
        PortId back = Cabling.port(tree, "spine-01", "leaf-01");
        int lid = tree.node(tree.target(link("leaf-02", "gpu-005 mlx5_0")))
                .lid(1)
                .orElseThrow()
                .value();
        looping.computeIfPresent(
                back.guid(),
                (guid, table) -> table.toBuilder().route(lid, back.port()).build());
        assertThatThrownBy(() -> model.reroute(new ForwardingTables(looping))).hasMessageContaining("loop");
        assertThat(model.advance(1).jobSpeed("ring")).isEqualTo(1);
    }
}
