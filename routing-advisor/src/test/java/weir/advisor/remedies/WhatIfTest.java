package weir.advisor.remedies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static weir.analytics.Scenario.gpus;

import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import weir.advisor.Progress;
import weir.advisor.fresh.FreshTables;
import weir.advisor.general.RouteRepair;
import weir.analytics.Finding;
import weir.analytics.Scenario;
import weir.analytics.health.CableEnd;
import weir.analytics.health.Fault;
import weir.analytics.report.Diagnosis;
import weir.analytics.verdicts.Verdict;
import weir.fabric.PortId;
import weir.fabric.TestFabric;
import weir.fabric.demand.Roles;
import weir.fabric.jobs.HostRule;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Topology;
import weir.simulator.flow.Truth;
import weir.simulator.flow.Workload;
import weir.simulator.networks.Cabling;
import weir.simulator.networks.FatTree;
import weir.simulator.networks.UpDownTables;

class WhatIfTest {
    private static Diagnosis idle(TestFabric fabric) {
        return Scenario.adaptive(fabric.topology()).run(2).diagnose();
    }

    private static WhatIf losing(TestFabric fabric, String from, String to) {
        return WhatIf.of(
                idle(fabric), RoutingMode.ADAPTIVE, HostRule.DEFAULT, Cabling.port(fabric.topology(), from, to));
    }

    private static Prediction predicted(Diagnosis diagnosis, PortId lost) {
        return Objects.requireNonNull(
                WhatIf.of(diagnosis, RoutingMode.STATIC, HostRule.DEFAULT, lost).prediction());
    }

    @Test
    void jobsThatCollideOrHaveASlowHostStartSlowedAndStaySo() {
        Topology tree = FatTree.twoLevel(6, 4, 4).build();
        Scenario scenario = Scenario.withTables(tree, UpDownTables.of(tree), 1)
                .start(Workload.incast("71", gpus(1), "gpu-005").alternating(2, 5), gpus(1, 5))
                .start(Workload.incast("72", gpus(2), "gpu-009").alternating(3, 4), gpus(2, 9))
                .start(Workload.ring("73", gpus(13, 14)), gpus(13, 14));
        scenario.model().drain("gpu-014 mlx5_0", 100);
        Diagnosis diagnosis = scenario.run(20).diagnose();
        Prediction unused = predicted(diagnosis, Cabling.port(tree, "leaf-06", "spine-01"));

        assertThat(diagnosis.verdicts()).hasSize(3);
        for (Verdict verdict : diagnosis.verdicts()) {
            assertThat(unused.before().speedByJob().get(verdict.job().id()))
                    .isLessThan(0.8)
                    .isCloseTo(1 / verdict.stretch().factor(), within(1e-9));
        }
        assertThat(unused.after().speedByJob()).isEqualTo(unused.before().speedByJob());
        assertThat(diagnosis.findings())
                .anyMatch(finding -> finding.figures().stretch() != null
                        && finding.sentence().contains("Job 73 is slowed"));
    }

    private static Scenario rings(Topology topology, ForwardingTables tables) {
        Scenario scenario = Scenario.withTables(topology, tables, 1);
        for (int host = 1; host <= 3; host++) {
            List<String> hosts = gpus(host, host + 4, host + 8, host + 12);
            scenario.start(Workload.ring("r" + host, hosts), hosts);
        }
        return scenario;
    }

    @Test
    void whatRepairedTablesGiveLiesInThePredictedRange() {
        Topology tree = FatTree.twoLevel(4, 4, 4).build();
        ForwardingTables tables = UpDownTables.of(tree);
        Diagnosis diagnosis = rings(tree, tables).run(3).diagnose();
        for (int spine = 1; spine <= 3; spine++) {
            PortId lost = Cabling.port(tree, "leaf-02", "spine-0" + spine);
            Prediction prediction = predicted(diagnosis, lost);
            Topology left = tree.without(List.of(lost));
            Truth truth = rings(
                            left, RouteRepair.of(left, tables, FreshTables.weights(left, Roles.NONE), Progress.UNHEARD))
                    .model()
                    .advance(10);
            assertThat(prediction.after().speedByJob().values()).anyMatch(speed -> speed < 0.6);
            prediction
                    .after()
                    .speedByJob()
                    .forEach((job, cautious) -> assertThat(truth.jobSpeed(job))
                            .isBetween(
                                    cautious - 0.06,
                                    prediction.after().bestSpeedByJob().get(job) + 0.06));
        }
    }

    @Test
    void aSplitIsFlaggedInWhicheverPartItHappens() {
        TestFabric fabric =
                TestFabric.tree(2, 2, 2).addSwitch("a").addSwitch("b").cable("a", "b");
        fabric.addHost("x", "a").addHost("y", "a").addHost("z", "b");
        WhatIf apart = losing(fabric, "a", "b");
        assertThat(apart.sentence()).contains("would be split", "to b.", "cuts off 1 adapter");
        assertThat(apart.hosts()).containsExactly("z");
        assertThat(losing(fabric, "leaf0", "spine0").split()).isNull();

        WhatIf leaf = WhatIf.of(idle(fabric), RoutingMode.ADAPTIVE, HostRule.DEFAULT, fabric.port("leaf0", 0));
        assertThat(leaf.split()).isNull();
        assertThat(leaf.hosts()).containsExactly("host0", "host1");
    }

    @Test
    void soIsOneThatLeavesTwoLeavesNoSpineInCommon() {
        TestFabric fabric = TestFabric.tree(2, 1, 2).addSwitch("one").addSwitch("two");
        fabric.cable("one", "spine0").cable("two", "spine0").cable("two", "spine1");
        fabric.addHost("x", "one").addHost("y", "two");
        assertThat(losing(fabric, "two", "spine0").sentence()).contains("would be split", "two and one");

        CableEnd end = new CableEnd(fabric.port("two", 1), NodeKind.SWITCH, "", null, null, null);
        Fault flaps =
                new Fault(Fault.Kind.FLAPPING, end, null, Fault.Figures.NONE, null, 0, 0, Finding.Severity.CRITICAL);
        Remedies found = Remedies.of(idle(fabric), List.of(flaps), RoutingMode.ADAPTIVE, HostRule.DEFAULT);
        assertThat(found.remedies()).isEmpty();
        assertThat(found.notes()).anyMatch(note -> note.contains("must stay"));
    }

    @Test
    void hostsOnASpineDoNotTurnItsDownlinksIntoUplinks() {
        TestFabric fabric = TestFabric.tree(4, 2, 4).addHost("a", "spine0").addHost("b", "spine0");
        assertThat(losing(fabric, "leaf0", "spine0").sentence())
                .endsWith("leaf0 keeps 3 of 4 uplinks, 600 of 800 Gb/s (75%).");
    }

    @Test
    void aTrunkCountsForTheSwitchThatHangsOnItAndASelfCableForNone() {
        TestFabric fabric = TestFabric.tree(4, 2, 8).addSwitch("small").addHost("x", "small");
        fabric.cable("small", "leaf0").cable("small", "leaf0").cable("small", "small");
        assertThat(losing(fabric, "small", "leaf0").sentence())
                .endsWith("small keeps 1 of 2 uplinks, 200 of 400 Gb/s (50%).");
    }
}
