package weir.analytics.incidents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import weir.analytics.Finding;
import weir.analytics.Finding.Severity;
import weir.analytics.Wording;
import weir.analytics.health.CableEnd;
import weir.analytics.health.Fault;
import weir.analytics.health.FaultDetail;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.jobs.HostRule;
import weir.fabric.sweep.Slot;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;
import weir.simulator.networks.Cabling;
import weir.simulator.networks.FatTree;

/** Which findings make one incident. */
class CausesTest {
    private static final long STEP = 10 * Nanos.PER_SECOND;
    private static final double LARGE_LOSS = 3.2;
    private static final Topology TREE =
            FatTree.twoLevel(8, 8, 8).adaptersPerHost(2).build();

    private final Map<List<Object>, Incident> incidents = new LinkedHashMap<>();
    private final List<Fault> faults = new ArrayList<>();
    private IncidentTracker tracker = new IncidentTracker(Hysteresis.DEFAULT, List.of(), Long.MIN_VALUE);
    private Topology topology = TREE;
    private long sweep;

    private static PortId uplink(int leaf, int spine) {
        return Cabling.port(TREE, "leaf-0" + leaf, "spine-0" + spine);
    }

    private static PortId farEnd(PortId port) {
        return TREE.portId(TREE.reverse(TREE.link(port)));
    }

    private static Finding root(String kind, PortId place, double lostGpus, String... jobs) {
        Finding.Figures figures = new Finding.Figures(0.9, null, 100.0, null, null, null, lostGpus);
        return new Finding(kind, place, Severity.WARNING, figures, "A root.", List.of(jobs));
    }

    private static Finding[] collisions(int count, double lostGpus) {
        return IntStream.range(0, count)
                .mapToObj(i -> root("collidingRoutes", uplink(i % 8 + 1, i / 8 + 1), lostGpus, "job" + i % 2))
                .toArray(Finding[]::new);
    }

    private void fault(Fault.Kind kind, PortId port, Severity severity, FaultDetail detail) {
        faults.add(new Fault(kind, end(port), end(farEnd(port)), Fault.Figures.NONE, detail, 0, 0, severity));
    }

    private static CableEnd end(PortId port) {
        Node node = TREE.node(port.guid()).orElseThrow();
        return new CableEnd(port, node.kind(), node.name(), null, null, null);
    }

    private void lose(PortId port) {
        topology = topology.without(List.of(port));
        fault(Fault.Kind.VANISHED, port, Severity.WARNING, null);
    }

    private Collection<Incident> run(int sweeps, Finding... roots) {
        List<Finding> findings = Stream.concat(
                        Stream.of(roots),
                        faults.stream()
                                .map(fault -> new Finding(
                                        Wording.word(fault.kind()),
                                        fault.port(),
                                        fault.severity(),
                                        "A fault.",
                                        List.of())))
                .toList();
        List<Symptom> symptoms = new Causes(topology, HostRule.DEFAULT).of(findings, faults, LARGE_LOSS);
        for (int i = 0; i < sweeps; i++) {
            tracker.next(new Slot(sweep++ * STEP, STEP), symptoms, place -> true)
                    .forEach(incident ->
                            incidents.put(List.of(incident.cause(), incident.port(), incident.startNanos()), incident));
        }
        return incidents.values();
    }

    @Test
    void thirteenCollisionsAreOneIncidentWhoseLossesAddUp() {
        assertThat(run(9, collisions(13, 0.2))).singleElement().satisfies(incident -> {
            assertThat(incident.places()).hasSize(13);
            assertThat(incident.worst().severity()).isEqualTo(Severity.WARNING);
            assertThat(incident.worst().sentence()).isEqualTo("A root. The same cause also shows on 12 more links.");
            assertThat(incident.worst().jobs()).containsExactly("job0", "job1");
        });
        assertThat(run(8, collisions(13, 0.3))).allMatch(it -> it.worst().severity() == Severity.WARNING);
        assertThat(run(1, collisions(13, 0.3)))
                .extracting(it -> it.worst().severity())
                .containsExactly(Severity.CRITICAL);
    }

    @Test
    void aBurstOpensNothingThoughItFillsAWholeWindow() {
        for (int i = 0; i < 5; i++) {
            run(8, collisions(2, 50));
            run(9);
        }
        assertThat(incidents).isEmpty();
    }

    @Test
    void aTroubleThatComesBackOnOtherLinksIsOneIncidentUntilItStaysAway() {
        for (int leaf = 1; leaf <= 8; leaf++) {
            run(10, root("collidingRoutes", uplink(leaf, 1), leaf / 10.0));
            run(59);
        }
        assertThat(incidents.values())
                .extracting(Incident::port, Incident::open)
                .containsExactly(tuple(uplink(1, 1), true));
        assertThat(run(1)).extracting(Incident::open).containsExactly(false);
    }

    @Test
    void aBadCableIsOneIncidentFromBothEndsAndApartFromCollisionsOnIt() {
        PortId port = uplink(1, 1);
        fault(Fault.Kind.DEGRADED, port, Severity.WARNING, null);
        fault(Fault.Kind.FLAPPING, farEnd(port), Severity.CRITICAL, null);

        assertThat(run(9, root("slowLink", port, 1, "7"), root("collidingRoutes", farEnd(port), 1)))
                .extracting(
                        Incident::kinds,
                        it -> it.places().size(),
                        it -> it.worst().jobs())
                .containsExactly(
                        tuple(List.of("flapping", "degraded", "slowLink"), 1, List.of("7")),
                        tuple(List.of("collidingRoutes"), 1, List.of()));
    }

    @Test
    void aCableThatIsBeingWorkedOnAlertsNobodyThoughItIsSlow() {
        FaultDetail slow = new FaultDetail.Rates("2xNDR", "4xNDR", FaultDetail.Baseline.PAST);
        fault(Fault.Kind.DEGRADED, uplink(1, 1), Severity.INFO, slow);

        assertThat(run(20, root("slowLink", farEnd(uplink(1, 1)), 9))).isEmpty();
    }

    @Test
    void aLeafThatLosesItsUplinksOneByOneIsOneIncident() {
        Finding[] full = {root("tooLittleCapacity", uplink(1, 8), 1), root("collidingRoutes", farEnd(uplink(1, 7)), 1)};
        for (int spine = 1; spine <= 4; spine++) {
            lose(uplink(1, spine));
            run(20, full);
        }
        assertThat(incidents.values()).singleElement().satisfies(incident -> {
            assertThat(incident.kinds()).containsExactly("vanished", "tooLittleCapacity");
            assertThat(incident.places().get(0).farName()).isEqualTo("spine-01");
        });
    }

    @Test
    void anOversubscribedLevelIsOneIncident() {
        topology = TREE.without(IntStream.range(0, 32)
                .mapToObj(i -> uplink(i % 8 + 1, i / 8 + 1))
                .toList());

        assertThat(run(9, root("tooLittleCapacity", uplink(1, 8), 1), root("tooLittleCapacity", uplink(5, 7), 1)))
                .singleElement()
                .satisfies(incident -> assertThat(incident.places()).hasSize(2));
    }

    @Test
    void eachSlowHostIsOneIncidentForAllItsAdapters() {
        Finding[] slow = Stream.of("gpu-001 mlx5_0", "gpu-001 mlx5_1", "gpu-002 mlx5_0")
                .map(name -> IntStream.range(0, TREE.linkCount())
                        .filter(link -> TREE.node(TREE.target(link)).name().equals(name))
                        .findFirst()
                        .orElseThrow())
                .map(link -> root("slowHost", TREE.portId(link), 1))
                .toArray(Finding[]::new);

        assertThat(run(9, slow))
                .extracting(it -> it.places().get(0).host(), it -> it.places().size())
                .containsExactly(tuple("gpu-001", 2), tuple("gpu-002", 1));
    }

    private void kill(PortId ofSwitch) {
        int node = TREE.indexOf(ofSwitch.guid());
        Fault.Figures cables =
                new Fault.Figures((double) TREE.links(node).count(), Double.NaN, Double.NaN, Double.NaN, Double.NaN);
        FaultDetail around = FaultDetail.Surroundings.of(TREE, node, any -> Optional.empty());
        faults.add(new Fault(
                Fault.Kind.SWITCH_DOWN,
                end(new PortId(ofSwitch.guid(), 0)),
                null,
                cables,
                around,
                0,
                0,
                Severity.CRITICAL));
    }

    @Test
    void aDeadLeafAccountsForNoCongestionElsewhere() {
        kill(uplink(8, 1));
        assertThat(run(20, collisions(1, 1)))
                .extracting(it -> it.worst().kind())
                .containsExactly("switchDown", "collidingRoutes");
    }

    @Test
    void congestionThatOutlivesADeadSpineIsAnotherIncident() {
        kill(farEnd(uplink(1, 8)));
        fault(Fault.Kind.DISCARDS, uplink(2, 8), Severity.WARNING, null);
        assertThat(run(20, collisions(5, 1))).hasSize(1);

        faults.clear();
        assertThat(run(70, collisions(5, 1)))
                .extracting(it -> it.worst().kind(), Incident::open)
                .containsExactly(tuple("switchDown", false), tuple("collidingRoutes", true));
    }

    @Test
    void incidentsThatWereStoredForEachLinkGoOnAndEachEndsWithItsOwnFinding() {
        Finding[] three = collisions(3, 0.1);
        List<Incident> stored = Stream.of(three)
                .map(one -> new Incident("congestion", one, one, List.of(one.kind()), List.of(), -STEP, -STEP, true))
                .toList();
        tracker = new IncidentTracker(Hysteresis.DEFAULT, stored, -STEP);

        assertThat(run(100, three))
                .hasSize(3)
                .allMatch(it -> it.open() && it.startNanos() == -STEP && it.lastSeenNanos() == 99 * STEP);
        assertThat(run(60, three[0], three[1])).extracting(Incident::open).containsExactly(true, true, false);
        assertThat(run(60)).hasSize(3).noneMatch(Incident::open);
    }
}
