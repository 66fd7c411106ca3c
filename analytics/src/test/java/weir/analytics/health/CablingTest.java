package weir.analytics.health;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import weir.analytics.Finding.Severity;
import weir.analytics.report.FabricSettings;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.TestFabric;
import weir.fabric.counters.Readings;
import weir.fabric.plan.CablingPlan;
import weir.fabric.plan.PlannedCable;
import weir.fabric.plan.PlannedEnd;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.LinkState;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Topology;

class CablingTest {
    private static final LinkRate HALF = LinkRate.parse("2xHDR");

    private final Bench bench = new Bench();
    private final PortId trunk = bench.port("leaf1", 4);

    private static List<Fault> inspect(TestFabric fabric, PlannedCable... plan) {
        HealthWatch watch = new HealthWatch(FabricSettings.NONE
                .withSheets(null, new CablingPlan(List.of(plan)))
                .health());
        watch.accept(new Sweep(new Slot(0, 1), FabricState.of(fabric.topology()), Readings.EMPTY, List.of()));
        return watch.current();
    }

    private static void host(TestFabric fabric, String name, String leaf, LinkRate rate) {
        fabric.add(name, NodeKind.ADAPTER).cable(leaf, name, rate);
    }

    private static PlannedCable planned(String a, int aPort, String b, int bPort, String rate) {
        return new PlannedCable(
                new PlannedEnd(a, null, Integer.toString(aPort), "rack K" + a.length()),
                new PlannedEnd(b, null, Integer.toString(bPort), ""),
                LinkRate.parse(rate),
                LinkRate.parse(rate).gbps());
    }

    @Test
    void aTopologyAloneShowsLinksBelowTheirLike() {
        TestFabric fabric = TestFabric.tree(3, 4, 3).cable("leaf2", "spine1", HALF);
        host(fabric, "host77 mlx5_0", "leaf0", LinkRate.parse("4xEDR"));

        assertThat(Bench.brief(inspect(fabric))).containsExactly("degraded spine1/5", "degraded leaf0/7");
    }

    @Test
    void slowerClassesAreNoFault() {
        TestFabric fabric = TestFabric.tree(3, 4, 3).addSwitch("old");
        for (int i = 0; i < 3; i++) {
            fabric.cable("old", "spine" + i, LinkRate.parse("4xEDR"));
            host(fabric, "host" + i + " mlx5_7", "leaf" + i, HALF);
        }
        host(fabric, "host90 mlx5_0", "old", LinkRate.parse("4xEDR"));
        host(fabric, "login1 mlx5_0", "leaf0", LinkRate.parse("4xFDR"));
        fabric.add("sharp", NodeKind.AGGREGATION_NODE).cable("leaf3", "sharp", LinkRate.parse("1xSDR"));

        assertThat(inspect(fabric)).isEmpty();
    }

    @Test
    void aLinkWithoutALikeIsDegradedOnceItWasFaster() {
        Bench lone = new Bench(TestFabric.tree(1, 1, 1), HealthSettings.DEFAULT);
        PortId port = lone.port("leaf0", 1);

        assertThat(lone.sweep(1).slow(port, "4xEDR").sweep(1).watch.current())
                .singleElement()
                .satisfies(fault -> assertThat(FaultText.of(fault).sentence())
                        .contains("runs at 4xEDR, but it ran at 4xHDR before"));
        assertThat(lone.slow(port, "4xHDR").sweep(1).current()).isEmpty();
    }

    @Test
    void aVanishedCableKeepsItsEndsUntilItIsBack() {
        bench.sweep(1).unplug(List.of(trunk)).sweep(3);

        assertThat(bench.watch.current())
                .singleElement()
                .satisfies(fault -> assertThat(FaultText.of(fault).sentence())
                        .contains("spine0 port 2 to leaf1 port 4 has vanished"));
        assertThat(bench.unplug(List.of()).sweep(1).current()).isEmpty();
    }

    @Test
    void anUnknownTopologyLosesNothing() {
        bench.sweep(1).topology = Topology.EMPTY;

        assertThat(bench.sweep(2).overall()).isEmpty();
    }

    @Test
    void aDeadSwitchIsOneFault() {
        bench.sweep(1).unplug(bench.ports(trunk.guid())).sweep(200);

        assertThat(bench.overall()).containsExactly("switchDown leaf1/0");
    }

    @Test
    void aDeadSwitchIsOneFaultWhileTheTopologyStillListsIt() {
        bench.sweep(1);
        for (PortId port : bench.ports(trunk.guid())) {
            bench.add(bench.peer(port), Bench.DOWNS, 1);
        }
        bench.silent.add(trunk.guid());
        for (int sweep = 0; sweep < 400; sweep++) {
            bench.add(bench.peer(trunk), Bench.DISCARDS, 50).sweep(1);
        }

        assertThat(bench.current()).containsExactly("switchDown leaf1/0");
        assertThat(bench.overall()).containsExactly("switchDown leaf1/0");
    }

    @Test
    void aSwitchThatOnlyStopsAnsweringIsSilent() {
        bench.sweep(1).silent.add(trunk.guid());

        assertThat(bench.sweep(11).current()).isEmpty();
        assertThat(bench.sweep(1).current()).containsExactly("switchSilent leaf1/0");
    }

    @Test
    void aHostIsDownOnlyAfterTheTimeToRebootAndLosesACableIfItHasOthers() {
        Bench rails = new Bench(TestFabric.tree(3, 4, 3).addHost("host0 mlx5_1", "leaf1"), HealthSettings.DEFAULT);
        rails.sweep(1).unplug(List.of(rails.port("leaf0", 1), rails.port("leaf0", 2)));

        assertThat(rails.sweep(10).current()).containsExactly("vanished leaf0/1");
        assertThat(rails.sweep(90).current()).containsExactly("vanished leaf0/1", "hostDown host1 mlx5_0/0");
    }

    @Test
    void aMovedCableIsNotAlsoVanishedAndMayMoveBack() {
        PortId adapter = bench.port("host0 mlx5_0", 1);
        bench.sweep(1).recable(List.of(adapter), List.of(new Cable(adapter, bench.port("leaf2", 9), TestFabric.HDR)));

        assertThat(bench.sweep(20).watch.current())
                .singleElement()
                .satisfies(fault -> assertThat(FaultText.of(fault).sentence())
                        .contains("leaf2 port 9, and no longer to leaf0 port 1"));
        assertThat(bench.unplug(List.of()).sweep(1).current()).isEmpty();
    }

    @Test
    void aReplacedAdapterIsNoFault() {
        Node fresh = new Node(new Guid(0x77), NodeKind.ADAPTER, "host0 mlx5_0", 1, null, List.of());
        Topology without =
                bench.sweep(1).unplug(List.of(bench.port("leaf0", 1))).sweep(5).topology;
        Cable cable = new Cable(new PortId(fresh.guid(), 1), bench.port("leaf0", 1), TestFabric.HDR);
        bench.topology = new Topology(
                Stream.concat(without.nodes().stream(), Stream.of(fresh)).toList(),
                Stream.concat(without.cables().stream(), Stream.of(cable)).toList());

        assertThat(bench.sweep(100).overall()).isEmpty();
    }

    @Test
    void cablesAreComparedWithThePlan() {
        List<Fault> faults = inspect(
                bench.fabric,
                planned("leaf0", 4, "spine0", 1, "4xNDR"),
                planned("leaf1", 4, "spine0", 9, ""),
                planned("leaf1", 10, "spine0", 10, ""),
                planned("leaf0", 11, "spine8", 1, ""),
                planned("leaf1", 11, "spine8", 2, ""),
                planned("host1", 1, "leaf1", 12, ""),
                planned("nowhere", 1, "nothing", 1, ""));

        assertThat(Bench.brief(faults))
                .containsExactly(
                        "degraded spine0/1",
                        "miscabled host1 mlx5_0/1",
                        "miscabled leaf1/4",
                        "missing leaf0/11",
                        "missing leaf1/10",
                        "planUnmatched spine0/0");
        assertThat(FaultText.of(faults.get(2)).sentence())
                .contains("leaf1 port 4 (rack K5)", "should lead to spine0 port 9");
    }

    @Test
    void aCableBetweenPlannedNodesShouldBeInThePlan() {
        List<Fault> faults =
                inspect(TestFabric.tree(1, 1, 1).cable("leaf0", "spine0"), planned("leaf0", 2, "spine0", 1, ""));

        assertThat(Bench.brief(faults)).containsExactly("unplanned spine0/2");
    }

    private Cable trunkAt(LinkRate rate, LinkRate couldBe, LinkState state) {
        return new Cable(trunk, bench.peer(trunk), rate, couldBe, state);
    }

    @Test
    void aLinkThatWaitsForTheSubnetManagerIsAFaultUntilItIsActive() {
        bench.recable(List.of(trunk), List.of(trunkAt(HALF, LinkRate.UNKNOWN, LinkState.ARMED)))
                .sweep(1);

        assertThat(bench.current()).containsExactly("inactive spine0/2");
        assertThat(FaultText.of(bench.watch.current().get(0)).cause()).contains("its state is Armed");
        assertThat(bench.unplug(List.of()).sweep(1).current()).isEmpty();
    }

    @Test
    void aSwitchWhoseLinksAllWaitIsNotDown() {
        List<PortId> ports = bench.ports(bench.peer(trunk).guid());
        List<Cable> waiting = ports.stream()
                .map(port -> bench.whole.cable(bench.whole.link(port)).in(LinkState.INITIALIZE))
                .toList();

        assertThat(bench.sweep(1).recable(ports, waiting).sweep(9).current())
                .hasSize(4)
                .allMatch(fault -> fault.startsWith("inactive"));
    }

    @Test
    void aLinkBelowWhatBothEndsCanDoNeedsNoLike() {
        TestFabric fabric = TestFabric.tree(1, 1, 1);
        Bench lone = new Bench(fabric, HealthSettings.DEFAULT);
        PortId port = lone.port("leaf0", 1);
        Cable slow = new Cable(port, lone.peer(port), HALF, LinkRate.parse("4xHDR"), LinkState.ACTIVE);

        assertThat(lone.recable(List.of(port), List.of(slow)).sweep(1).watch.current())
                .singleElement()
                .satisfies(fault -> {
                    assertThat(fault.severity()).isEqualTo(Severity.WARNING);
                    assertThat(fault.figures().expectedGbps()).isEqualTo(200);
                });
    }

    @Test
    void aWholeClassBelowWhatItsEndsCanDoIsOnlyNoted() {
        bench.topology = new Topology(
                bench.whole.nodes(),
                bench.whole.cables().stream()
                        .map(cable -> new Cable(cable.a(), cable.b(), HALF, LinkRate.parse("4xHDR"), LinkState.ACTIVE))
                        .toList());

        assertThat(bench.sweep(1).watch.current()).hasSize(24).allMatch(fault -> fault.severity() == Severity.INFO);
    }
}
