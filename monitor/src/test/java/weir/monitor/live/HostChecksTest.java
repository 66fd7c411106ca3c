package weir.monitor.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.analytics.hosts.Fitness.DRAIN;
import static weir.analytics.hosts.Fitness.FIT;
import static weir.analytics.hosts.Fitness.UNKNOWN;
import static weir.analytics.hosts.Fitness.UNPROVEN;
import static weir.monitor.live.ModelledSite.TREE;
import static weir.monitor.live.ModelledSite.hosts;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import weir.advisor.remedies.Remedies;
import weir.advisor.remedies.Remedy;
import weir.analytics.cables.CableEvent;
import weir.analytics.cables.CableEvent.Step;
import weir.analytics.cables.CableRecord;
import weir.analytics.health.CableEnd;
import weir.analytics.hosts.Fitness;
import weir.analytics.report.FabricSettings;
import weir.analytics.report.Report;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.topology.NodeKind;
import weir.monitor.hosts.FabricHosts;
import weir.monitor.hosts.HostCheck;
import weir.monitor.hosts.HostChecks;
import weir.simulator.flow.CableFault;
import weir.simulator.flow.Workload;
import weir.simulator.networks.Cabling;
import weir.store.Store;
import weir.store.TestDatabase;

/** Sixteen hosts on four leaves, of which Weir drains five at most. */
class HostChecksTest {
    private static final HostChecks.Question NOW = new HostChecks.Question(null, null, null);
    private static final PortId ADAPTER = Cabling.port(TREE, "gpu-002 mlx5_0", "leaf-01");
    private static final PortId LEAF_PORT = Cabling.port(TREE, "leaf-01", "gpu-002 mlx5_0");
    private static final long HOUR = 360;

    private final ModelledSite site = new ModelledSite("hall", 1);
    private Store store;
    private InProcessWeir weir;
    private FabricHosts fabricHosts;
    private HostChecks checks;

    @BeforeEach
    void start() throws Exception {
        store = Store.open(TestDatabase.PLAIN.create());
        weir = new InProcessWeir(store, FabricSettings.NONE);
        openHosts();
        sweep(2);
    }

    private void openHosts() {
        fabricHosts = new FabricHosts(store, weir.cables());
        checks = new HostChecks(weir.live, weir.queries, fabricHosts, site::now);
    }

    @AfterEach
    void stop() {
        weir.close();
        store.close();
    }

    @Test
    void congestionAndFaultsFurtherInDrainNobodyAndNoDataIsNoVerdict() {
        site.start("1", Workload.incast("", hosts(5, 9, 13), "gpu-002"), hosts(2, 5, 9, 13));
        site.model.fail(ModelledSite.uplink(1, 1), CableFault.symbolErrors(500));
        site.kill(ModelledSite.spine(3));
        sweep(3);
        assertThat(report().findings()).extracting("kind").contains("symbolErrors", "switchDown");
        assertThat(report().diagnosis().roots()).isNotEmpty();
        assertThat(toDrain()).isEmpty();
        assertThat(List.of("gpu-002", "GPU-002", "gpu-002.hall.example")).allMatch(name -> fitness(name) == FIT);
        assertThatThrownBy(() -> fitness("gpu-02")).hasMessage("Cannot tell: no host 'gpu-02' is known in hall.");

        site.silent.addAll(List.of(ADAPTER.guid(), LEAF_PORT.guid()));
        sweep(7);
        assertThat(fitness("gpu-002")).isEqualTo(UNKNOWN);
        assertThat(fitness("gpu-005")).isEqualTo(FIT);
    }

    @Test
    void errorsThatAgeOutOnAnIdleLinkAreNoProofButNoHostWaitsForEver() {
        site.model.fail(ADAPTER, CableFault.symbolErrors(500));
        sweep(2);
        Instant bad = site.now();
        assertThat(toDrain()).containsExactly("gpu-002");
        assertThat(checks.check("GPU-002", NOW).reason())
                .isEqualTo("gpu-002 has a cable that damages packets (leaf-01 port 2).");

        site.model.fail(ADAPTER, CableFault.NONE);
        site.pause(80);
        assertThat(fitness("gpu-002")).as("stale").isEqualTo(UNKNOWN);
        assertThat(checks.lists(NOW).current()).isFalse();
        assertThat(checks.lists(NOW).drain()).isEmpty();
        sweep(2);
        assertThat(fitness("gpu-002")).isEqualTo(UNPROVEN);
        assertThat(checks.check("gpu-002", new HostChecks.Question(null, null, bad))
                        .fitness())
                .isEqualTo(DRAIN);

        fabricHosts.save();
        weir.restart();
        openHosts();
        sweep(2);
        assertThat(fitness("gpu-002")).isEqualTo(UNPROVEN);
        assertThat(toResume()).isEmpty();
        assertThat(after(HOUR)).isEqualTo(FIT);
        assertThat(toResume()).containsExactly("gpu-002");

        site.model.fail(ADAPTER, CableFault.symbolErrors(500));
        sweep(2);
        site.model.fail(ADAPTER, CableFault.NONE);
        assertThat(after(80)).isEqualTo(UNPROVEN);
        assertThat(after(HOUR)).as("a relapse waits twice as long").isEqualTo(UNPROVEN);
        assertThat(after(HOUR)).isEqualTo(FIT);
    }

    @Test
    void aSlowHostIsProvenByLoadAndLeavesTheListOnceSlurmHasItBack() {
        site.hostStates = Map.of("GPU-002.hall", "draining");
        site.start("1", Workload.ring("", hosts(2, 6, 10)), hosts(2, 6, 10));
        site.model.drain("gpu-002 mlx5_0", 100);
        sweep(4);
        assertThat(names(checks.lists(NOW).drain())).containsExactly("GPU-002.hall");
        assertThat(fitness("gpu-006")).isEqualTo(FIT);

        site.model.drain("gpu-002 mlx5_0", Double.POSITIVE_INFINITY);
        sweep(7);
        assertThat(fitness("gpu-002")).isEqualTo(UNPROVEN);
        sweep(6);
        assertThat(toResume()).containsExactly("GPU-002.hall");
        site.hostStates = Map.of("GPU-002.hall", "idle");
        sweep(1);
        site.hostStates = Map.of("GPU-002.hall", "drained");
        sweep(1);
        assertThat(toResume()).as("someone else drained it this time").isEmpty();
    }

    @Test
    void aHostThatLeavesTheFabricIsDrainedAtOnceThoughItMayOnlyBeRebooting() {
        site.kill(ADAPTER.guid());
        sweep(1);
        assertThat(report().faults()).isEmpty();
        assertThat(names(checks.lists(NOW).drain())).containsExactly("gpu-002");
        assertThat(checks.check("gpu-002.hall", NOW).reason())
                .isEqualTo("gpu-002 has lost all its cables (leaf-01 port 2).");
        assertThat(after(HOUR)).isEqualTo(DRAIN);

        site.cables = TREE;
        sweep(3);
        assertThat(fitness("gpu-002")).isEqualTo(FIT);
    }

    @Test
    void aDeadLeafDrainsItsHostsButHalfTheClusterIsNotDrained() {
        site.kill(Cabling.port(TREE, "leaf-04", "spine-01").guid());
        sweep(2);
        assertThat(toDrain()).isEqualTo(hosts(13, 14, 15, 16));

        site.kill(Cabling.port(TREE, "leaf-03", "spine-01").guid());
        site.model.fail(ADAPTER, CableFault.symbolErrors(500));
        sweep(2);
        assertThat(toDrain()).containsExactly("gpu-002");
        assertThat(names(checks.lists(NOW).unknown())).isEqualTo(hosts(9, 10, 11, 12, 13, 14, 15, 16));
        assertThat(checks.lists(NOW).notes()).singleElement().asString().startsWith("8 hosts of 16 would be drained");

        site.cables = TREE;
        sweep(3);
        assertThat(toResume()).isEqualTo(hosts(13, 14, 15, 16));
    }

    @Test
    void aCableOutOfServiceKeepsItsHostOutUntilItsRepairIsVerifiedOrNeedsAJob() {
        mark(Step.OUT_OF_SERVICE);
        assertThat(toDrain()).as("before the next sweep").containsExactly("gpu-002");
        sweep(1);
        mark(Step.REPAIRED);
        assertThat(after(30)).isEqualTo(DRAIN);
        assertThat(after(HOUR)).isEqualTo(FIT);
        assertThat(checks.check("gpu-002", NOW).reason()).endsWith("needs load to finish its check.");

        mark(Step.CHECK_FAILED);
        assertThat(after(HOUR)).isEqualTo(DRAIN);
        mark(Step.REPAIRED);
        sweep(1);
        mark(Step.VERIFIED);
        sweep(1);
        assertThat(toResume()).containsExactly("gpu-002");
        assertThat(checks.check("gpu-002", NOW).reason()).endsWith("its repair is verified.");
    }

    @Test
    void theWorstOfItsFabricsDecides() {
        ModelledSite storage = new ModelledSite("storage", 2);
        storage.model.fail(ADAPTER, CableFault.symbolErrors(500));
        weir.receive(storage.sweep());
        weir.receive(storage.sweep());
        assertThat(checks.check("gpu-002", NOW).fabrics())
                .extracting(on -> on.fabric() + " " + on.standing().fitness())
                .containsExactly("storage DRAIN", "hall FIT");
        assertThat(checks.check("gpu-002", checks.now(site.id)).fitness()).isEqualTo(FIT);
    }

    private void sweep(int times) {
        for (int sweep = 0; sweep < times; sweep++) {
            fabricHosts.accept(weir.receive(site.sweep()));
        }
    }

    private Fitness after(long intervals) {
        site.pause(intervals);
        sweep(2);
        return fitness("gpu-002");
    }

    private void mark(Step step) {
        CableRecord cable = CableRecord.blank(
                new CableEnd(LEAF_PORT, NodeKind.SWITCH, "leaf-01", null, null, null),
                new CableEnd(ADAPTER, NodeKind.ADAPTER, "gpu-002 mlx5_0", null, null, null));
        weir.cables().mark(site.id, cable, new CableEvent(step, Nanos.of(site.now()), "ada", "", null, null));
    }

    private Fitness fitness(String name) {
        return checks.check(name, NOW).fitness();
    }

    private Report report() {
        return weir.queries.about(site.id).report();
    }

    /** The list, which each host's own answer and the remedies must agree with. */
    private List<String> toDrain() {
        List<String> listed = names(checks.lists(NOW).drain());
        assertThat(listed).allMatch(name -> fitness(name) == DRAIN);
        Report report = report();
        Remedies remedies = Remedies.of(
                report.diagnosis(),
                report.faults(),
                fabricHosts.records(site.id, null),
                report.routingMode(),
                report.settings().hostRule());
        assertThat(remedies.remedies())
                .filteredOn(remedy -> remedy.kind() == Remedy.Kind.DRAIN_HOST)
                .flatMap(Remedy::hosts)
                .containsExactlyInAnyOrderElementsOf(listed);
        return listed;
    }

    private List<String> toResume() {
        return names(checks.lists(NOW).resume());
    }

    private static List<String> names(List<HostCheck.Listed> hosts) {
        return hosts.stream().map(HostCheck.Listed::name).toList();
    }
}
