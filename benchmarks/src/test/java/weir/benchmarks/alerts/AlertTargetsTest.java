package weir.benchmarks.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.analytics.Finding.Severity;
import weir.analytics.congestion.Root;
import weir.analytics.congestion.RootKind;
import weir.analytics.incidents.Incident;
import weir.analytics.report.FabricSettings;
import weir.analytics.report.PeriodAnalysis;
import weir.benchmarks.alerts.BusyCluster.Traffic;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.fabric.counters.ReadTime;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.simulator.flow.CongestionControl;
import weir.simulator.flow.FlowModel;
import weir.simulator.flow.Workload;
import weir.simulator.networks.FatTree;
import weir.simulator.networks.UpDownTables;

/** Short forms of what the alerts benchmark counts. */
class AlertTargetsTest {
    private static final int SWEEPS_PER_ESTIMATE = 300;

    /** Long enough for each trouble to go and come back. */
    @ParameterizedTest
    @CsvSource({"4, OFF", "5, COUNTED"})
    void theDemoGivesOneAlertForEachThingThatItBreaks(long seed, CongestionControl control) {
        DemoAlerts demo = DemoAlerts.of(seed, control, Duration.ofMinutes(9), SWEEPS_PER_ESTIMATE);

        assertThat(demo.missed()).isEmpty();
        assertThat(demo.surplus()).isEmpty();
        assertThat(demo.alerts())
                .filteredOn(alert -> alert.worst().severity() == Severity.CRITICAL)
                .extracting(alert -> alert.worst().kind())
                .containsExactlyInAnyOrder("symbolErrors", "collidingRoutes", "tooLittleCapacity");
    }

    /** The static ones run until a job at line rate has filled links that it does not overload. */
    @ParameterizedTest
    @CsvSource({"STATIC, true, 1, 230", "STATIC, false, 2, 340", "ADAPTIVE, true, 3, 120", "ADAPTIVE, false, 4, 120"})
    void aHealthyBusyFabricGivesNone(RoutingMode mode, boolean listsJobs, long seed, int sweeps) {
        BusyCluster cluster = new BusyCluster(Traffic.HEALTHY, mode, listsJobs, seed);
        AlertLog log = new AlertLog(mode, SWEEPS_PER_ESTIMATE);
        Stream.generate(cluster::next).limit(sweeps).forEach(log::accept);

        assertThat(cluster.jobsStarted()).isGreaterThan(8);
        assertThat(log.alerts()).isEmpty();
    }

    @Test
    void ringsThatComeAndGoAreNeverIncastAndTheirCollisionsAreOneIncident() {
        BusyCluster cluster = new BusyCluster(Traffic.COLLIDING_RINGS, RoutingMode.STATIC, true, 1);
        AlertLog log = new AlertLog(RoutingMode.STATIC, SWEEPS_PER_ESTIMATE);
        PeriodAnalysis period = new PeriodAnalysis(FabricSettings.routed(RoutingMode.STATIC, null));
        List<Root> roots = new ArrayList<>();
        Stream.generate(cluster::next).limit(120).forEach(sweep -> {
            roots.addAll(log.accept(sweep).diagnosis().roots());
            period.accept(sweep);
        });
        roots.addAll(period.report(Provenance.SIMULATED, List.of()).diagnosis().roots());

        assertThat(roots).extracting(Root::kind).doesNotContain(RootKind.MANY_SENDERS, RootKind.SLOW_HOST);
        assertThat(log.incidents())
                .singleElement()
                .satisfies(incident -> assertThat(incident.places()).hasSizeGreaterThan(12));
    }

    @Test
    void aDeadSpineIsOneIncidentWithTheCongestionThatItCauses() {
        Topology whole = FatTree.twoLevel(4, 4, 4).build();
        int spine =
                whole.target(whole.links(whole.switches().node(whole.switches().leaves()[0]))
                        .filter(whole::isTrunk)
                        .findFirst()
                        .orElseThrow());
        Topology without = new Topology(
                whole.nodes().stream()
                        .filter(node -> !node.equals(whole.node(spine)))
                        .toList(),
                whole.without(whole.links(spine).mapToObj(whole::portId).toList())
                        .cables());
        // Every hop of the ring leaves its leaf, so it needs all four spines.
        List<String> ring = IntStream.range(0, 16)
                .mapToObj(rank -> "gpu-%03d".formatted(rank % 4 * 4 + rank / 4 + 1))
                .toList();
        AlertLog log = new AlertLog(RoutingMode.STATIC, 10);
        List<List<Incident>> after = new ArrayList<>();
        long step = 10 * Nanos.PER_SECOND;
        long nanos = 0;
        for (Topology topology : List.of(whole, without)) {
            ForwardingTables tables = UpDownTables.of(topology);
            FlowModel model = FlowModel.withTables(topology, tables, 1).start(Workload.ring("7", ring));
            FabricState state = new FabricState(topology, tables, new JobList(List.of(new Job("7", "", ring))));
            for (int sweep = 0; sweep < 30; sweep++, nanos += step) {
                model.advance(10);
                log.accept(new Sweep(new Slot(nanos, step), state, model.read(ReadTime.wall(nanos)), List.of()));
            }
            after.add(List.copyOf(log.incidents()));
        }

        assertThat(after.get(0)).isEmpty();
        assertThat(log.alerts()).hasSize(1);
        assertThat(after.get(1)).singleElement().satisfies(incident -> {
            assertThat(incident.worst().kind()).isEqualTo("switchDown");
            assertThat(incident.worst().jobs()).containsExactly("7");
            assertThat(incident.worst().figures().stretch()).isGreaterThan(1.5);
        });
    }
}
