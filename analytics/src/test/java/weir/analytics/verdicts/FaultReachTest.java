package weir.analytics.verdicts;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.analytics.Scenario.gpus;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import weir.analytics.Finding;
import weir.analytics.Scenario;
import weir.analytics.demand.DemandEstimate;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Window;
import weir.analytics.health.CableEnd;
import weir.analytics.health.Fault;
import weir.analytics.health.FaultDetail;
import weir.analytics.report.Diagnosis;
import weir.analytics.report.Diagnostician;
import weir.fabric.PortId;
import weir.fabric.counters.Readings;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;
import weir.simulator.flow.Workload;
import weir.simulator.networks.Cabling;
import weir.simulator.networks.FatTree;
import weir.simulator.networks.UpDownTables;

class FaultReachTest {
    /** Four leaves of four hosts, and four spines. The n-th host of any leaf is reached through the n-th spine. */
    private final Topology tree = FatTree.twoLevel(4, 4, 4).build();

    private Scenario threeRings(Scenario scenario) {
        return scenario.start(Workload.ring("first", gpus(1, 5)).alternating(2, 5), gpus(1, 5))
                .start(Workload.ring("second", gpus(2, 10)).alternating(3, 4), gpus(2, 10))
                .start(Workload.ring("local", gpus(3, 4)).alternating(4, 3), gpus(3, 4))
                .run(12);
    }

    private List<Frame> routed() {
        return threeRings(Scenario.withTables(tree, UpDownTables.of(tree), 1)).frames();
    }

    private static CableEnd end(Topology topology, PortId port) {
        Node node = topology.node(port.guid()).orElseThrow();
        return new CableEnd(port, node.kind(), node.name(), null, null, null);
    }

    private static Fault onCable(Topology topology, Fault.Kind kind, PortId port) {
        PortId far = topology.portId(topology.reverse(topology.link(port)));
        return new Fault(
                kind,
                end(topology, port),
                end(topology, far),
                Fault.Figures.NONE,
                null,
                0,
                Long.MAX_VALUE,
                Finding.Severity.CRITICAL);
    }

    private Fault between(String one, String other) {
        return onCable(tree, Fault.Kind.VANISHED, Cabling.port(tree, one, other));
    }

    private static Fault dead(Topology topology, int node) {
        return new Fault(
                Fault.Kind.SWITCH_DOWN,
                end(topology, new PortId(topology.node(node).guid(), 0)),
                null,
                new Fault.Figures(4, 0, 0, 0, 0),
                FaultDetail.Surroundings.of(topology, node, new Hosts(topology, HostRule.DEFAULT)::hostOf),
                0,
                Long.MAX_VALUE,
                Finding.Severity.CRITICAL);
    }

    private static List<Frame> without(List<Frame> frames, Predicate<PortId> gone) {
        Topology before = frames.get(0).topology();
        Topology after = before.without(IntStream.range(0, before.linkCount())
                .mapToObj(before::portId)
                .filter(gone)
                .toList());
        return frames.stream()
                .map(frame -> Frame.unknown(new Sweep(
                        new Slot(frame.endNanos(), frame.endNanos() - frame.startNanos()),
                        frame.state().with(after),
                        new Readings.Builder().build(),
                        List.of())))
                .toList();
    }

    private static Diagnosis diagnose(List<Frame> frames, RoutingMode mode, boolean withFlows, Fault fault) {
        Diagnostician diagnostician = new Diagnostician(HostRule.DEFAULT);
        DemandEstimate demand = withFlows ? diagnostician.estimate(frames, mode) : DemandEstimate.none(Topology.EMPTY);
        return diagnostician.diagnose(new Window(frames), mode, demand, List.of(), List.of(fault));
    }

    private static List<String> touched(List<Frame> frames, RoutingMode mode, Fault fault) {
        List<String> jobs = diagnose(frames, mode, false, fault).jobsByFault().apply(fault);
        assertThat(diagnose(frames, mode, true, fault).jobsByFault().apply(fault))
                .isEqualTo(jobs);
        return jobs;
    }

    @Test
    void aCableBetweenSwitchesTouchesTheJobsThatAreRoutedOverIt() {
        List<Frame> frames = routed();
        assertThat(touched(frames, RoutingMode.STATIC, between("leaf-01", "spine-01")))
                .containsExactly("first");
        assertThat(touched(frames, RoutingMode.STATIC, between("spine-02", "leaf-03")))
                .containsExactly("second");
        assertThat(touched(frames, RoutingMode.STATIC, between("leaf-01", "spine-03")))
                .isEmpty();
        assertThat(touched(frames, RoutingMode.STATIC, between("leaf-04", "spine-01")))
                .isEmpty();
    }

    @Test
    void underAdaptiveRoutingItTouchesEveryJobThatLeavesItsLeaf() {
        List<Frame> frames = threeRings(Scenario.adaptive(tree)).frames();
        assertThat(touched(frames, RoutingMode.ADAPTIVE, between("leaf-01", "spine-03")))
                .containsExactly("first", "second");
        assertThat(touched(frames, RoutingMode.ADAPTIVE, between("spine-01", "leaf-03")))
                .containsExactly("second");
    }

    @Test
    void aHostsCableTouchesItsJobAlsoOnceItIsGoneAndTheVerdictNamesIt() {
        PortId port =
                tree.portId(new Hosts(tree, HostRule.DEFAULT).uplinks("gpu-003").get(0));
        Fault fault = onCable(tree, Fault.Kind.VANISHED, port);
        assertThat(touched(without(routed(), port::equals), RoutingMode.STATIC, fault))
                .containsExactly("local");
        assertThat(diagnose(routed(), RoutingMode.STATIC, true, fault).verdicts())
                .filteredOn(verdict -> !verdict.faults().isEmpty())
                .singleElement()
                .satisfies(verdict -> assertThat(verdict.sentence(tree))
                        .contains(
                                "It met a fault: the cable from gpu-003 mlx5_0 port 1 to leaf-01 port 3 (vanished)."));
        assertThat(touched(routed(), RoutingMode.STATIC, onCable(tree, Fault.Kind.STUCK_COUNTER, port)))
                .isEmpty();
    }

    @Test
    void aJobThatRanBeforeOrAfterAFaultDidNotMeetIt() {
        List<Frame> frames = Scenario.withTables(tree, UpDownTables.of(tree), 1)
                .start(Workload.ring("before", gpus(1, 5)), gpus(1, 5))
                .run(3)
                .stop("before")
                .start(Workload.ring("during", gpus(1, 5)), gpus(1, 5))
                .run(3)
                .stop("during")
                .start(Workload.ring("after", gpus(1, 5)), gpus(1, 5))
                .run(3)
                .frames();
        Fault fault = between("leaf-01", "spine-01")
                .during(frames.get(3).endNanos(), frames.get(5).endNanos());
        assertThat(touched(frames, RoutingMode.STATIC, fault)).containsExactly("during");
    }

    @Test
    void aDeadSwitchTouchesTheJobsWhoseShortestPathsLedThroughIt() {
        Topology deep = FatTree.threeLevel(3, 2, 2, 2, 2).build();
        Hosts hosts = new Hosts(deep, HostRule.DEFAULT);
        List<String> names = hosts.named("gpu");
        Random random = new Random(5);
        Scenario scenario = Scenario.adaptive(deep);
        Map<String, List<String>> jobs = new TreeMap<>();
        for (int job = 0; job < 12; job++) {
            List<String> own = random.ints(0, names.size())
                    .distinct()
                    .limit(2 + job % 2)
                    .mapToObj(names::get)
                    .toList();
            jobs.put("job" + job, own);
            scenario.start(Workload.ring("job" + job, own), own);
        }
        List<Frame> frames = scenario.run(1).frames();
        Forwarding routes = Forwarding.of(deep, ForwardingTables.NONE, RoutingMode.ADAPTIVE);
        deep.switches().all().map(deep.switches()::node).forEach(node -> {
            List<String> expected = jobs.keySet().stream()
                    .filter(job -> {
                        List<Integer> ports = jobs.getOrDefault(job, List.of()).stream()
                                .map(host -> hosts.uplinks(host).get(0))
                                .toList();
                        return ports.stream()
                                .anyMatch(from -> ports.stream()
                                        .flatMapToInt(to -> Arrays.stream(routes.between(deep.target(from), to)
                                                .links()))
                                        .anyMatch(link -> deep.source(link) == node));
                    })
                    .toList();
            Fault fault = dead(deep, node);
            List<Frame> later =
                    without(frames, port -> port.guid().equals(fault.port().guid()));
            assertThat(touched(later, RoutingMode.ADAPTIVE, fault))
                    .as(fault.end().name())
                    .isEqualTo(expected);
        });
    }
}
