package weir.advisor.remedies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static weir.analytics.Scenario.gpus;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import weir.analytics.Finding;
import weir.analytics.Scenario;
import weir.analytics.health.CableEnd;
import weir.analytics.health.Fault;
import weir.analytics.health.HealthSettings;
import weir.analytics.health.HealthWatch;
import weir.analytics.report.Diagnosis;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.counters.Readings;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.JobList;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Topology;
import weir.simulator.flow.Truth;
import weir.simulator.flow.Workload;
import weir.simulator.networks.Cabling;
import weir.simulator.networks.FatTree;
import weir.simulator.networks.UpDownTables;

/** Each remedy is found from the flow model's counters, and then followed in the model. */
class RemediesTest {
    private static final LinkRate SLOW = LinkRate.parse("1xNDR");

    /** Counters show what a steady job got. What it wanted is inferred, and that is off by up to a fifth. */
    private static final double ESTIMATE_ERROR = 0.12;

    private final Topology tree = FatTree.twoLevel(4, 4, 4).build();
    private final PortId uplink = Cabling.port(tree, "leaf-01", "spine-01");

    private static Scenario on(Topology topology) {
        return Scenario.withTables(topology, UpDownTables.of(topology), 1);
    }

    private static Scenario withRings(Topology topology) {
        Scenario scenario = Scenario.adaptive(topology);
        for (int host = 1; host <= 2; host++) {
            List<String> hosts = gpus(host, host + 4, host + 8, host + 12);
            scenario.start(Workload.ring("r" + host, hosts), hosts);
        }
        return scenario;
    }

    private static double speed(Scenario scenario, String job) {
        return scenario.model().advance(10).jobSpeed(job);
    }

    /** What the health watch makes of these cables, one sweep each. */
    private static List<Fault> faults(Topology... history) {
        HealthWatch watch = new HealthWatch(HealthSettings.DEFAULT);
        for (int sweep = 0; sweep < history.length; sweep++) {
            Slot slot = new Slot(sweep * 600L * Nanos.PER_SECOND, 600 * Nanos.PER_SECOND);
            watch.accept(new Sweep(slot, FabricState.of(history[sweep]), Readings.EMPTY, List.of()));
        }
        return watch.current();
    }

    private Fault flapping(PortId port) {
        CableEnd end = new CableEnd(port, NodeKind.SWITCH, "", null, null, null);
        CableEnd peer = new CableEnd(tree.portId(tree.reverse(tree.link(port))), NodeKind.SWITCH, "", null, null, null);
        return new Fault(Fault.Kind.FLAPPING, end, peer, Fault.Figures.NONE, null, 0, 0, Finding.Severity.CRITICAL);
    }

    private static Diagnosis idle(Topology topology) {
        return Scenario.adaptive(topology).run(2).diagnose();
    }

    private static Remedies adaptive(Diagnosis diagnosis, List<Fault> faults) {
        return Remedies.of(diagnosis, faults, RoutingMode.ADAPTIVE, HostRule.DEFAULT);
    }

    private static Remedies fixed(Diagnosis diagnosis) {
        return Remedies.of(diagnosis, List.of(), RoutingMode.STATIC, HostRule.DEFAULT);
    }

    private Scenario collision() {
        return on(tree).start(Workload.incast("71", gpus(1), "gpu-005").alternating(2, 5), gpus(1, 5))
                .start(Workload.incast("72", gpus(2), "gpu-009").alternating(3, 4), gpus(2, 9))
                .run(20);
    }

    @Test
    void aHealthyFabricNeedsNothing() {
        Remedies found = adaptive(withRings(tree).run(3).diagnose(), faults(tree));
        assertThat(found.remedies()).isEmpty();
        assertThat(found.repairs()).isEmpty();
    }

    @Test
    void takingASlowLinkOutGivesThePredictedSpeed() {
        Topology worn = Cabling.withRate(tree, uplink, SLOW);
        Scenario scenario = withRings(worn).run(3);
        Remedy remedy = adaptive(scenario.diagnose(), faults(worn)).remedies().get(0);
        Prediction prediction = Objects.requireNonNull(remedy.prediction());

        PortId at = remedy.place();
        assertThat(remedy.commands())
                .containsExactly(
                        "weir guard drain " + at + " && ibportstate -G " + at.guid() + " " + at.port() + " disable");
        assertThat(remedy.wayBack())
                .containsExactly(
                        "ibportstate -G " + at.guid() + " " + at.port() + " enable && weir guard undrain " + at);
        assertThat(remedy.remains()).isEqualTo("leaf-01 keeps 3 of 4 uplinks, 1200 of 1300 Gb/s (92%).");
        assertThat(prediction.gain()).isGreaterThan(0.2);
        assertThat(speed(scenario, "r1")).isCloseTo(prediction.before().jobSpeed(), within(ESTIMATE_ERROR));
        assertThat(speed(withRings(worn.without(List.of(at))), "r1"))
                .isCloseTo(prediction.after().jobSpeed(), within(0.05));
    }

    @Test
    void aSlowLinkThatStillAddsCapacityStays() {
        Topology thin = FatTree.twoLevel(6, 4, 2).build();
        Topology worn = Cabling.withRate(thin, Cabling.port(thin, "leaf-01", "spine-01"), LinkRate.parse("2xNDR"));
        Remedies found = adaptive(idle(worn), faults(thin, worn));
        assertThat(found.remedies()).isEmpty();
        assertThat(found.notes()).anyMatch(note -> note.contains("would not help"));
        assertThat(found.repairs())
                .extracting(CableRepair::gbps, CableRepair::repairedGbps)
                .containsExactly(tuple(200.0, 400.0));
    }

    @Test
    void soDoesOneWhoseFlowsWouldOnlyCollideElsewhere() {
        Topology worn = Cabling.withRate(tree, uplink, LinkRate.parse("2xNDR"));
        Scenario scenario = Scenario.withTables(worn, UpDownTables.of(tree), 1);
        for (int host = 1; host <= 4; host++) {
            List<String> hosts = gpus(host, host + 4, host + 8, host + 12);
            scenario.start(Workload.ring("r" + host, hosts).alternating(host, 5 - host), hosts);
        }
        Remedies found = Remedies.of(scenario.run(20).diagnose(), faults(worn), RoutingMode.STATIC, HostRule.DEFAULT);
        assertThat(found.remedies()).isEmpty();
        Prediction mended = Objects.requireNonNull(found.repairs().get(0).prediction());
        assertThat(mended.before().speedByJob().values()).anyMatch(speed -> speed < 0.6);
        assertThat(mended.after().jobSpeed()).isCloseTo(1, within(0.02));
    }

    @Test
    void failingLinksGoOnlyWhileHalfOfTheUplinksRemain() {
        List<Fault> all = IntStream.rangeClosed(1, 4)
                .mapToObj(spine -> flapping(Cabling.port(tree, "leaf-01", "spine-0" + spine)))
                .toList();
        Remedies found = adaptive(idle(tree), all);
        assertThat(found.remedies()).hasSize(2);
        assertThat(found.notes())
                .filteredOn(note -> note.contains("too little would remain"))
                .hasSize(2);
    }

    @Test
    void theOnlyWayToALeafStays() {
        Topology thin = FatTree.twoLevel(2, 2, 1).build();
        Remedies found = adaptive(idle(thin), List.of(flapping(Cabling.port(thin, "leaf-01", "spine-01"))));
        assertThat(found.remedies()).isEmpty();
        assertThat(found.notes()).anyMatch(note -> note.contains("would be split"));
    }

    @Test
    void hostsThatAreSlowOrBadlyCabledAreDrained() {
        Scenario scenario = on(tree).start(Workload.ring("ring", gpus(6, 10, 14)), gpus(6, 10, 14));
        scenario.model().drain("gpu-010 mlx5_0", 100);
        List<Fault> faults = List.of(flapping(Cabling.port(tree, "gpu-003 mlx5_0", "leaf-01")));
        List<Remedy> remedies = Remedies.of(scenario.run(3).diagnose(), faults, RoutingMode.STATIC, HostRule.DEFAULT)
                .remedies();
        assertThat(remedies).flatMap(Remedy::hosts).containsExactly("gpu-003", "gpu-010");
        assertThat(remedies.get(1).commands())
                .containsExactly(
                        "scontrol update NodeName=gpu-010 State=DRAIN 'Reason=InfiniBand: takes data too slowly'");
        assertThat(remedies.get(1).wayBack()).containsExactly("scontrol update NodeName=gpu-010 State=RESUME");
        assertThat(remedies.get(1).remains()).contains("14 hosts");
    }

    @Test
    void movingOneOfTwoCollidingJobsFreesBoth() {
        List<Remedy> remedies = fixed(collision().diagnose()).remedies();
        assertThat(remedies).extracting(Remedy::kind).containsExactly(Remedy.Kind.MOVE_JOB);
        Remedy move = remedies.get(0);
        Prediction prediction = Objects.requireNonNull(move.prediction());
        List<String> stays = "71".equals(move.job()) ? gpus(2, 9) : gpus(1, 5);
        assertThat(move.hosts()).hasSize(2).doesNotContainAnyElementsOf(stays);
        assertThat(move.commands().get(1))
                .isEqualTo("scontrol update JobId=" + move.job() + " ReqNodeList=" + String.join(",", move.hosts()));
        assertThat(prediction.before().jobSpeed()).isLessThan(0.7);

        Truth after = on(tree).start(
                        Workload.incast(
                                "moved",
                                move.hosts().subList(0, 1),
                                move.hosts().get(1)),
                        move.hosts())
                .start(Workload.incast("other", stays.subList(0, 1), stays.get(1)), stays)
                .model()
                .advance(10);
        assertThat(after.jobSpeed("moved")).isCloseTo(prediction.after().jobSpeed(), within(0.02));
        assertThat(after.jobSpeed("other")).isCloseTo(1, within(0.02));
    }

    @Test
    void whereStatesAreKnownOnlyIdleHostsAreFree() {
        Map<String, String> states =
                Map.of("gpu-003", "drained", "gpu-015", "idle", "gpu-016", "idle", "gpu-004", "idle*");
        Diagnosis some = collision()
                .diagnose(state -> state.with(new JobList(state.jobs().jobs(), states)));
        assertThat(fixed(some).remedies())
                .flatMap(Remedy::hosts)
                .containsAnyElementsOf(gpus(15, 16))
                .isSubsetOf(gpus(1, 2, 5, 9, 15, 16));

        Diagnosis none = collision()
                .diagnose(state -> state.with(new JobList(state.jobs().jobs(), Map.of("gpu-003", "down"))));
        assertThat(fixed(none).remedies()).isEmpty();
        assertThat(fixed(none).notes()).anyMatch(note -> note.startsWith("No free hosts"));
    }

    @Test
    void theRepairThatSpeedsJobsComesBeforeOneThatOnlyAddsCapacity() {
        PortId unused = Cabling.port(tree, "leaf-04", "spine-02");
        Topology worn = Cabling.withRate(tree, uplink, SLOW).without(List.of(unused));
        Diagnosis diagnosis = Scenario.adaptive(worn)
                .start(Workload.ring("a", gpus(1, 5)), gpus(1, 5))
                .start(Workload.ring("b", gpus(2, 6)), gpus(2, 6))
                .run(3)
                .diagnose();
        List<CableRepair> repairs =
                adaptive(diagnosis, faults(tree, worn, worn)).repairs();
        assertThat(repairs)
                .extracting(CableRepair::gbps, CableRepair::repairedGbps)
                .containsExactly(tuple(100.0, 400.0), tuple(0.0, 400.0));
        assertThat(Objects.requireNonNull(repairs.get(0).prediction()).gain()).isGreaterThan(0.2);
    }

    @Test
    void losingASpineCostsWhatTheModelShows() {
        Topology thin = FatTree.twoLevel(4, 4, 2).build();
        int[] cables = Cabling.linksFrom(thin, "spine-01");
        WhatIf loss = WhatIf.of(
                withRings(thin).run(3).diagnose(),
                RoutingMode.ADAPTIVE,
                HostRule.DEFAULT,
                new PortId(thin.portId(cables[0]).guid(), 0));
        Topology without =
                thin.without(Arrays.stream(cables).mapToObj(thin::portId).toList());
        assertThat(loss.cutOff()).isEmpty();
        assertThat(Objects.requireNonNull(loss.uplinks()).share()).isEqualTo(0.5);
        assertThat(Objects.requireNonNull(loss.prediction()).after().jobSpeed())
                .isLessThan(0.7)
                .isCloseTo(speed(withRings(without), "r1"), within(ESTIMATE_ERROR));
    }

    @Test
    void losingALeafCutsItsHostsOffAndStopsTheirJobs() {
        WhatIf loss = WhatIf.of(
                withRings(tree).run(3).diagnose(),
                RoutingMode.ADAPTIVE,
                HostRule.DEFAULT,
                new PortId(uplink.guid(), 0));
        assertThat(loss.hosts()).isEqualTo(gpus(1, 2, 3, 4));
        assertThat(Objects.requireNonNull(loss.prediction()).after().speedByJob())
                .isEqualTo(Map.of("r1", 0.0, "r2", 0.0));
        assertThatThrownBy(() ->
                        WhatIf.of(idle(tree), RoutingMode.ADAPTIVE, HostRule.DEFAULT, new PortId(uplink.guid(), 200)))
                .hasMessage("leaf-01 has no cable at port 200.");
    }
}
