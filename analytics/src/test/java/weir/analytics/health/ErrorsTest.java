package weir.analytics.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static weir.analytics.health.Bench.DISCARDS;
import static weir.analytics.health.Bench.DOWNS;
import static weir.analytics.health.Bench.SYMBOLS;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import weir.analytics.Finding;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PlanarFabric;
import weir.fabric.PortId;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Register;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.jobs.HostRule;
import weir.fabric.plan.CablingPlan;
import weir.fabric.topology.Node;

class ErrorsTest {
    private final Bench bench = new Bench();
    private final PortId trunk = bench.port("leaf1", 4);
    private final PortId hostPort = bench.port("leaf0", 2);

    @Test
    void risingErrorsGiveARateAndEndWithTheWindow() {
        bench.sweep(2)
                .add(trunk, SYMBOLS, 80)
                .add(trunk, Counter.RCV_ERRORS.basic(), 30)
                .sweep(1);

        assertThat(bench.watch.current()).singleElement().satisfies(fault -> {
            assertThat(fault.figures().bitErrorRate()).isCloseTo(80 / (200e9 * 20), withinPercentage(0.01));
            assertThat(fault.severity()).isEqualTo(Finding.Severity.CRITICAL);
            assertThat(fault.firstNanos()).isEqualTo(bench.wallNanos);
            assertThat(FaultText.of(fault).sentence())
                    .startsWith("The cable from leaf1 port 4 to spine0 port 2 had 80 symbol errors in 20 seconds");
        });
        assertThat(bench.sweep(71).current()).containsExactly("symbolErrors leaf1/4");
        assertThat(bench.sweep(1).current()).isEmpty();
        assertThat(bench.overall()).containsExactly("symbolErrors leaf1/4");
    }

    @Test
    void straysAndRatesBelowTheLimitAreNoFault() {
        assertThat(bench.sweep(1).add(trunk, SYMBOLS, 10).sweep(1).overall()).isEmpty();

        Bench lenient = new Bench(
                bench.fabric, new HealthSettings(1e-10, Duration.ofHours(1), CablingPlan.NONE, HostRule.DEFAULT));
        assertThat(lenient.sweep(1).add(trunk, SYMBOLS, 190).sweep(1).overall()).isEmpty();
        assertThat(lenient.add(trunk, SYMBOLS, 220).sweep(1).overall()).hasSize(1);
    }

    @Test
    void errorsReadNowAndThenAreSpreadOverTheGap() {
        bench.sweep(1).readsErrors = false;
        bench.add(trunk, SYMBOLS, 500).sweep(99).readsErrors = true;

        assertThat(bench.sweep(1).watch.current().get(0).figures().seconds()).isEqualTo(1000);
    }

    @Test
    void aFaultStaysAtItsEndWhenTheOtherEndGetsWorse() {
        bench.sweep(1)
                .add(trunk, SYMBOLS, 50)
                .sweep(1)
                .add(bench.peer(trunk), SYMBOLS, 900)
                .sweep(1);

        assertThat(bench.current()).containsExactly("symbolErrors leaf1/4");
    }

    @Test
    void eitherTwinShowsErrorsThatTheOtherHides() {
        Register wide = Counter.SYMBOL_ERRORS.extended();
        bench.add(trunk, SYMBOLS, 65535)
                .add(trunk, wide, 70_000)
                .add(hostPort, wide, 0)
                .sweep(1);
        assertThat(bench.current()).containsExactly("stuckCounter leaf1/4");

        bench.add(trunk, wide, 60).add(hostPort, SYMBOLS, 60).sweep(1);
        assertThat(bench.current())
                .containsExactly(
                        "symbolErrors leaf0/2",
                        "symbolErrors leaf1/4",
                        "stuckCounter leaf1/4",
                        "contradictedCounter leaf0/2");
    }

    @Test
    void aCountBelowZeroIsContradictedAndNoRise() {
        Register wide = Counter.SYMBOL_ERRORS.extended();
        bench.add(trunk, wide, 0)
                .sweep(1)
                .add(trunk, wide, -25)
                .sweep(1)
                .add(trunk, wide, 90)
                .sweep(1);

        assertThat(bench.overall()).containsExactly("contradictedCounter leaf1/4");
    }

    @Test
    void aGaugeCountsUntilTheErrorsAreSeenToHaveStopped() {
        bench.diagnostics = new Diagnostics(Map.of(
                trunk, new PortDiagnostics(Map.of(Gauge.SYMBOL_BER, 3e-13), null, null, "QX71"),
                hostPort,
                        new PortDiagnostics(Map.of(Gauge.RAW_BER, 1e-7, Gauge.SYMBOL_BER, 1e-200), null, null, null)));

        assertThat(bench.sweep(1).watch.current())
                .singleElement()
                .satisfies(fault ->
                        assertThat(FaultText.of(fault).sentence()).contains("leaf1 port 4 (serial QX71)", "3.0e-13"));
        assertThat(bench.sweep(72).current()).isEmpty();
    }

    @Test
    void discardsAndDamagedPacketsHaveKindsOfTheirOwn() {
        Register damaged = Counter.RCV_ERRORS.basic();
        bench.add(trunk, damaged, 0)
                .sweep(1)
                .add(hostPort, DISCARDS, 101)
                .add(trunk, damaged, 40)
                .sweep(1);

        assertThat(bench.current()).containsExactly("receiveErrors leaf1/4", "discards leaf0/2");
    }

    @Test
    void flappingIsHeldFromTheLastDown() {
        assertThat(bench.sweep(1).flap(trunk).sweep(200).current()).isEmpty();
        assertThat(bench.flap(trunk).sweep(360).current()).containsExactly("flapping spine0/2");
        assertThat(bench.sweep(1).current()).isEmpty();
    }

    @Test
    void aClearedSwitchDoesNotHideAFlappingCable() {
        bench.sweep(3)
                .flap(trunk)
                .clear(bench.peer(trunk).guid())
                .sweep(3)
                .flap(trunk)
                .sweep(1);

        assertThat(bench.current()).containsExactly("flapping leaf1/4");
    }

    @Test
    void aCableFlapsAcrossTopologiesThatLackIt() {
        bench.sweep(1)
                .flap(trunk)
                .unplug(List.of(trunk))
                .sweep(1)
                .flap(trunk)
                .unplug(List.of())
                .sweep(1);

        assertThat(bench.overall()).containsExactly("flapping spine0/2");
    }

    @Test
    void aHostsCableFlapsIfTheHostStayedUp() {
        assertThat(bench.sweep(1)
                        .flap(hostPort)
                        .sweep(2)
                        .flap(hostPort)
                        .sweep(1)
                        .current())
                .hasSize(1);
        assertThat(bench.watch.current().get(0).port()).isEqualTo(hostPort);
    }

    @Test
    void aHostThatIsNotReadMayRebootTwice() {
        bench.silent.add(bench.peer(hostPort).guid());

        assertThat(bench.sweep(1).add(hostPort, DOWNS, 4).sweep(1).current()).isEmpty();
        assertThat(bench.add(hostPort, DOWNS, 1).sweep(1).current()).containsExactly("flapping leaf0/2");
    }

    @Property(seed = "1", tries = 60)
    void benignEventsBlameNoCableAndHideNoBadOne(@ForAll long seed) {
        Random random = new Random(seed);
        Bench run = new Bench();
        List<Node> hosts =
                run.whole.nodes().stream().filter(node -> !node.isSwitch()).toList();
        List<Node> switches = run.whole.nodes().stream().filter(Node::isSwitch).toList();
        PortId scarred = run.whole.portId(random.nextInt(run.whole.linkCount()));
        run.add(scarred, SYMBOLS, 31_000)
                .add(scarred, DOWNS, 90)
                .add(scarred, DISCARDS, 5000)
                .sweep(3);
        for (int event = 0; event < 12; event++) {
            Guid host = hosts.get(random.nextInt(hosts.size())).guid();
            Guid aSwitch = switches.get(random.nextInt(switches.size())).guid();
            switch (random.nextInt(7)) {
                case 0 -> run.clear(aSwitch);
                case 1 -> {
                    run.silent.add(aSwitch);
                    run.sweep(1 + random.nextInt(4)).silent.clear();
                }
                case 2 -> run.restart(host, 1 + random.nextInt(30));
                case 3 -> run.unplug(run.ports(host)).restart(host, 1 + random.nextInt(30));
                case 4 -> run.wallNanos -= random.nextInt(4000) * Nanos.PER_SECOND;
                case 5 -> run.restart(aSwitch, 1);
                default -> run.add(run.whole.portId(random.nextInt(run.whole.linkCount())), SYMBOLS, 1);
            }
            run.sweep(2 + random.nextInt(5));
        }
        assertThat(run.overall()).isEmpty();

        run.sweep(5).add(scarred, SYMBOLS, 400).sweep(1);
        assertThat(run.watch.current()).extracting(Fault::port).containsExactly(scarred);
    }

    @Test
    void unusableSettingsAreRefused() {
        assertThatThrownBy(
                        () -> new HealthSettings(Double.NaN, Duration.ofHours(1), CablingPlan.NONE, HostRule.DEFAULT))
                .hasMessageContaining("NaN");
        assertThatThrownBy(() -> new HealthSettings(1e-9, Duration.ZERO, CablingPlan.NONE, HostRule.DEFAULT))
                .hasMessageContaining("hold time");
    }

    @Test
    void theLanesOfOneCableGoingDownTogetherAreNoRestart() {
        Bench lanes = new Bench(PlanarFabric.of(bench.whole, 4)).sweep(2);
        assertThat(lanes.current()).isEmpty();

        for (int down = 0; down < 4; down++) {
            lanes.ports(bench.fabric.guid("host0 mlx5_0")).forEach(lanes::flap);
            lanes.sweep(6);
        }

        assertThat(lanes.current()).hasSize(4).allMatch(fault -> fault.startsWith("flapping leaf0"));
    }
}
