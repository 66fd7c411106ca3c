package weir.analytics.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static weir.analytics.Scenario.gpus;

import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.analytics.Scenario;
import weir.analytics.congestion.Confidence;
import weir.analytics.congestion.Root;
import weir.analytics.congestion.RootKind;
import weir.analytics.verdicts.Verdict;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.topology.Topology;
import weir.simulator.flow.CongestionControl;
import weir.simulator.flow.Workload;
import weir.simulator.networks.Cabling;
import weir.simulator.networks.FatTree;
import weir.simulator.networks.UpDownTables;

class StretchTest {
    /** The n-th host of any leaf is reached through the n-th spine. */
    private final Topology tree = FatTree.twoLevel(4, 4, 4).build();

    private final int uplink = tree.link(Cabling.port(tree, "leaf-01", "spine-01"));

    /** Two of the ring's six flows meet on the first leaf's first uplink. Job "free" leaves that leaf by another. */
    private Scenario collision(CongestionControl control, UnaryOperator<Workload> rhythm) {
        Scenario scenario = Scenario.withTables(tree, UpDownTables.of(tree), 1)
                .start(rhythm.apply(Workload.ring("ring", gpus(1, 5, 6, 2, 9, 10))), gpus(1, 5, 6, 2, 9, 10))
                .start(Workload.ring("free", gpus(4, 15)).alternating(4, 3), gpus(4, 15));
        scenario.model().control(control);
        return scenario.run(12);
    }

    private static FabricState withoutTables(FabricState state) {
        return new FabricState(state.topology(), ForwardingTables.NONE, state.jobs());
    }

    private static Workload inBursts(Workload workload) {
        return workload.alternating(5, 1.5);
    }

    private static Verdict verdict(Diagnosis diagnosis, String job) {
        return diagnosis.verdicts().stream()
                .filter(verdict -> verdict.job().id().equals(job))
                .findFirst()
                .orElseThrow();
    }

    @ParameterizedTest
    @CsvSource({
        "OFF,              STATIC, true,  HIGH",
        "OFF,              STATIC, false, LOW",
        "COUNTED,          STATIC, true,  HIGH",
        "COUNTED,          STATIC, false, HIGH",
        "COUNTED,          ECMP,   false, HIGH",
        "COUNTED_BY_HOSTS, STATIC, true,  MEDIUM",
        "UNCOUNTED,        ECMP,   false, LOW"
    })
    void oneSharedLinkDoublesAWholeJobsTimeHoweverItsSendersAreHeld(
            CongestionControl control, RoutingMode mode, boolean withTables, Confidence confidence) {
        Diagnosis diagnosis = collision(control, StretchTest::inBursts)
                .diagnose(withTables ? state -> state : StretchTest::withoutTables, mode);

        Verdict ring = verdict(diagnosis, "ring");
        assertThat(ring.stretch().factor()).isCloseTo(2, within(0.05));
        assertThat(ring.cause()).isEqualTo(Verdict.Cause.FABRIC);
        assertThat(ring.roots()).isEqualTo(diagnosis.roots());
        assertThat(ring.roots())
                .extracting(Root::link, Root::kind, Root::confidence, Root::jobs)
                .containsExactly(tuple(uplink, RootKind.COLLIDING_ROUTES, confidence, List.of("ring")));
        assertThat(verdict(diagnosis, "free").cause()).isEqualTo(Verdict.Cause.NO_SIGN);
        assertThat(verdict(diagnosis, "free").stretch().factor()).isOne();
    }

    @Test
    void theVictimsOfAPortThatMarksAreTheFlowsThatCrossIt() {
        Diagnosis diagnosis =
                collision(CongestionControl.COUNTED, StretchTest::inBursts).diagnose();

        assertThat(diagnosis.roots()).singleElement().satisfies(root -> {
            assertThat(root.victims())
                    .map(link -> tree.node(tree.source(link)).name())
                    .containsExactly("gpu-001 mlx5_0", "gpu-002 mlx5_0");
            assertThat(root.lostGbps()).isCloseTo(verdict(diagnosis, "ring").sentGbps(), within(20.0));
        });
    }

    @Test
    void aFullLinkSharedBySlowSendersIsAGuessAndSaysSo() {
        Diagnosis diagnosis =
                collision(CongestionControl.UNCOUNTED, always -> always).diagnose();

        assertThat(diagnosis.roots())
                .extracting(Root::link, Root::confidence)
                .containsExactly(tuple(uplink, Confidence.LOW));
        assertThat(verdict(diagnosis, "ring").sentence(tree)).startsWith("Probably slowed 2");
    }

    @Test
    void aSlowHostCostsItsJobAsMuchUnderCongestionControl() {
        Scenario scenario = Scenario.withTables(tree, UpDownTables.of(tree), 1)
                .start(inBursts(Workload.ring("ring", gpus(2, 6, 10, 14))), gpus(2, 6, 10, 14));
        scenario.model().drain("gpu-010 mlx5_0", 160).control(CongestionControl.COUNTED);

        Diagnosis diagnosis = scenario.run(12).diagnose();

        assertThat(verdict(diagnosis, "ring").stretch().factor()).isCloseTo(2.5, within(0.05));
        assertThat(diagnosis.roots()).singleElement().satisfies(root -> {
            assertThat(root.kind()).isEqualTo(RootKind.SLOW_HOST);
            assertThat(root.jobs()).containsExactly("ring");
            assertThat(root.lostGbps())
                    .isCloseTo(1.5 * verdict(diagnosis, "ring").sentGbps(), within(20.0));
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void linksThatOnlyPassASlowHostsStallOnAreNoRoots(boolean adaptive) {
        Scenario scenario = adaptive ? Scenario.adaptive(tree) : Scenario.withTables(tree, UpDownTables.of(tree), 1);
        scenario.start(inBursts(Workload.ring("ring", gpus(2, 6, 10, 14))), gpus(2, 6, 10, 14))
                .model()
                .drain("gpu-010 mlx5_0", 160);

        Diagnosis diagnosis = scenario.run(12).diagnose(StretchTest::withoutTables);

        assertThat(diagnosis.roots()).extracting(Root::kind).containsExactly(RootKind.SLOW_HOST);
        assertThat(verdict(diagnosis, "ring").cause()).isEqualTo(Verdict.Cause.HOST);
        assertThat(verdict(diagnosis, "ring").stretch().factor()).isCloseTo(2.5, within(0.05));
    }
}
