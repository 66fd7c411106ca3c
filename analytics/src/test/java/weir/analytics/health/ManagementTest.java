package weir.analytics.health;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.fabric.management.SubnetManager.Role.MASTER;
import static weir.fabric.management.SubnetManager.Role.SILENT;
import static weir.fabric.management.SubnetManager.Role.STANDBY;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.TestFabric;
import weir.fabric.management.Management;
import weir.fabric.management.RoutingEngine;
import weir.fabric.management.SubnetManager;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkState;
import weir.fabric.topology.NodeKind;

class ManagementTest {
    private final Bench bench = new Bench(withSharp(), HealthSettings.DEFAULT);

    private static TestFabric withSharp() {
        TestFabric fabric = TestFabric.tree(3, 4, 3);
        IntStream.range(0, 4)
                .forEach(i -> fabric.add("sharp" + i, NodeKind.AGGREGATION_NODE).cable("leaf" + i, "sharp" + i));
        return fabric;
    }

    /** The managers run on spine0, spine1 and so on. */
    private Bench managers(SubnetManager.Role... roles) {
        bench.management = Management.of(
                IntStream.range(0, roles.length)
                        .mapToObj(i -> new SubnetManager(bench.fabric.guid("spine" + i), null, roles[i], 1, 0L))
                        .toList(),
                true);
        return bench;
    }

    private Bench routing(String inForce, String... failed) {
        bench.management = new Management(
                managers(MASTER).management.managers(),
                true,
                new RoutingEngine(List.of(), List.of(failed), inForce),
                null,
                0);
        return bench;
    }

    private List<String> now() {
        Bench.brief(bench.watch.current());
        return bench.watch.current().stream()
                .map(fault -> fault.severity() + " " + fault.kind())
                .toList();
    }

    private String cause() {
        return FaultText.of(bench.watch.current().get(0)).cause();
    }

    private List<PortId> sharp(int... numbers) {
        return IntStream.of(numbers).mapToObj(i -> bench.port("sharp" + i, 1)).toList();
    }

    @Test
    void aSiteThatNeverHadAStandbyOrNeverAskedHasNoFault() {
        bench.sweep(3);
        assertThat(managers(MASTER).sweep(3).overall()).isEmpty();
    }

    @Test
    void anOrdinaryFailoverIsOneWarningAndTheMissingStandbyFollowsLater() {
        managers(MASTER, STANDBY).sweep(1);
        managers(SILENT, STANDBY).sweep(4);
        assertThat(now()).containsExactly("INFO NO_MASTER");

        managers(SILENT, MASTER).sweep(1);
        assertThat(now()).containsExactly("WARNING FAILOVER", "INFO STANDBY_LOST");
        assertThat(cause()).isEqualTo("The subnet manager on spine1 took over from the one on spine0.");

        bench.sweep(30).restartWeir().sweep(29);
        assertThat(now()).containsExactly("WARNING FAILOVER", "INFO STANDBY_LOST");
        bench.sweep(1);
        assertThat(now()).containsExactly("WARNING STANDBY_LOST");
        assertThat(cause()).contains("spine0");
        assertThat(managers(STANDBY, MASTER).sweep(1).current()).isEmpty();
    }

    @Test
    void changesOfMasterInARowAreOneFault() {
        managers(MASTER, STANDBY).sweep(1);
        managers(STANDBY, MASTER).sweep(5);
        managers(MASTER, STANDBY).sweep(1);

        assertThat(now()).containsExactly("WARNING FAILOVER");
        assertThat(cause()).contains("spine0 took over from the one on spine1", "2 times");
    }

    @Test
    void aStandbyThatDoesNotTakeOverLeavesNoMaster() {
        managers(MASTER, STANDBY).sweep(1);
        managers(SILENT, STANDBY).sweep(7);

        assertThat(now()).containsExactly("CRITICAL NO_MASTER");
        assertThat(cause()).contains("The last was on spine0", "spine1 has not taken over");
    }

    @Test
    void noMasterHoldsWhileNobodyCanAskAndOverARestart() {
        managers(MASTER).sweep(1);
        managers(SILENT).sweep(1).restartWeir();
        bench.management = Management.unknownBecause("The port is down.");
        bench.sweep(100);
        assertThat(now()).containsExactly("CRITICAL NO_MASTER");

        bench.management = Management.of(List.of(SubnetManager.namedAt(new Lid(1))), false);
        bench.sweep(1);
        assertThat(now()).containsExactly("CRITICAL NO_MASTER");

        assertThat(managers(MASTER).sweep(1).current()).isEmpty();
    }

    @Test
    void aCollectorThatCannotAskRaisesNothing() {
        managers(MASTER, STANDBY).sweep(1).management = Management.unknownBecause("The port is down.");

        assertThat(bench.sweep(100).overall()).isEmpty();
    }

    @Test
    void linksThatWaitForAMasterAreCountedInItsFault() {
        managers(MASTER).sweep(1);
        List<PortId> ports = List.of(bench.port("leaf0", 1), bench.port("leaf1", 4));
        List<Cable> waiting = ports.stream()
                .map(port -> bench.whole.cable(bench.whole.link(port)).in(LinkState.INITIALIZE))
                .toList();
        managers(SILENT).recable(ports, waiting).sweep(100);
        assertThat(now()).containsExactly("CRITICAL NO_MASTER");
        assertThat(cause()).contains("2 links wait");

        assertThat(managers(MASTER).sweep(11).current()).isEmpty();
        bench.sweep(1);
        assertThat(now()).containsExactly("WARNING INACTIVE", "WARNING INACTIVE");
    }

    @Test
    void twoMastersAreNamed() {
        managers(MASTER, MASTER).sweep(1);

        assertThat(now()).containsExactly("CRITICAL SEVERAL_MASTERS");
        assertThat(cause()).contains("spine0, spine1");
    }

    @Test
    void aLostStandbyIsRememberedOverARestart() {
        managers(MASTER, STANDBY, STANDBY).sweep(1);
        assertThat(managers(MASTER, SILENT, STANDBY).sweep(1).current()).isEmpty();

        managers(MASTER).sweep(1).restartWeir().sweep(1000);

        assertThat(now()).containsExactly("WARNING STANDBY_LOST");
        assertThat(cause()).contains("spine2");
    }

    @Test
    void aFallBackLastsAndAChangeOfEngineIsAnEvent() {
        routing("ftree", "file").sweep(1);
        routing("file").sweep(1);
        assertThat(routing("ftree", "file").sweep(1).overall()).isEmpty();

        routing("minhop", "file", "ftree").sweep(100);
        assertThat(now()).containsExactly("WARNING ENGINE_FELL_BACK");
        assertThat(cause()).contains("ftree has failed", "routes with minhop");
        assertThat(routing("ftree").sweep(1).current()).isEmpty();

        routing("updn").sweep(1);
        assertThat(cause()).contains("from ftree to updn");
        assertThat(bench.sweep(60).current()).isEmpty();
    }

    @Test
    void aggregationNodesThatLeaveAreOneFaultUntilTheLastIsBack() {
        bench.sweep(1).unplug(sharp(0, 1, 2, 3)).sweep(1);
        assertThat(now()).containsExactly("WARNING AGGREGATION_NODES_GONE");
        assertThat(cause()).startsWith("4 of 4 SHARP aggregation nodes have left");

        bench.restartWeir().sweep(5).unplug(sharp(2)).sweep(1);
        assertThat(cause()).isEqualTo("1 of 4 SHARP aggregation nodes has left the fabric, in leaf2.");
        assertThat(bench.unplug(List.of()).sweep(1).current()).isEmpty();
    }

    @Test
    void anAggregationNodeGoesWithItsSwitchAndMayComeBackAfterIt() {
        bench.sweep(1).unplug(bench.ports(bench.fabric.guid("leaf1"))).sweep(100);
        bench.unplug(sharp(1)).sweep(3).unplug(List.of()).sweep(1);

        assertThat(bench.overall()).containsExactly("switchDown leaf1/0");
    }
}
