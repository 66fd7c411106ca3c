package weir.simulator.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.simulator.SimulationException;
import weir.simulator.flit.Network;
import weir.simulator.flit.RouterModel;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.RoutingChoice;
import weir.simulator.routing.Routings;
import weir.simulator.shapes.Shapes;
import weir.simulator.traffic.Patterns;

/** On four fully linked routers with four terminals each, where one link carries a shift up to a load of 1/4. */
class LoadSweepTest {
    private static final Schedule SHORT = new Schedule(300, 1500);

    @ParameterizedTest
    @CsvSource({"shift, 0.25", "incast, 0.0667"})
    void anAutomaticSweepFindsWhatTheBusiestLinkAllows(String traffic, double bound) {
        Curve curve = sweep(traffic, "sweep").run(new Parallel(1), (sweep, point, done) -> {});

        Curve.Saturation gap = curve.saturation().orElseThrow();
        assertThat(gap.saturated()).isCloseTo(bound, within(0.08 * bound));
        assertThat(gap.sustained()).isBetween((1 - LoadSweep.RESOLUTION) * gap.saturated(), gap.saturated());
        assertThat(curve.points())
                .filteredOn(point -> point.load() < 0.8 * bound)
                .hasSizeGreaterThanOrEqualTo(3);
        assertThat(curve.points()).allMatch(point -> point.load() <= 0.3);
    }

    @Test
    void theCurvesDoNotDependOnTheThreadsAndEachPointIsReported() {
        List<LoadSweep> sweeps = List.of(sweep("shift", "0.1:0.5:0.1"), sweep("uniform", "0.1,0.2"));
        List<Curve.Point> heard = new ArrayList<>();

        List<Curve> curves = LoadSweep.runAll(sweeps, new Parallel(6), (sweep, point, done) -> heard.add(point));

        assertThat(curves).isEqualTo(LoadSweep.runAll(sweeps, new Parallel(1), (sweep, point, done) -> {}));
        assertThat(curves.stream().flatMap(curve -> curve.points().stream()))
                .containsExactlyInAnyOrderElementsOf(heard);
        assertThat(curves.get(1).saturation()).isEmpty();
    }

    @Test
    void aListOfLoadsIsRunPastSaturation() {
        Curve curve = sweep("shift", "0.6,0.1,0.4").run(new Parallel(2), (sweep, point, done) -> {});

        assertThat(curve.points()).extracting(Curve.Point::load).containsExactly(0.1, 0.4, 0.6);
        assertThat(curve.saturation()).contains(new Curve.Saturation(0.1, 0.4));
        assertThat(curve.throughput()).isCloseTo(0.25, within(0.005));
    }

    @Property(tries = 8, seed = "1")
    void aRunIsSaturatedOnlyPastTheBoundAndThenHasNoLatency(@ForAll long seed) {
        Outcome below = setup("shift").trial(0.2, SHORT, seed).run();
        Outcome above = setup("shift").trial(0.28, SHORT, seed).run();

        assertThat(below.saturated()).isFalse();
        assertThat(below.latency()).isNotNull();
        assertThat(below.accepted().mean()).isCloseTo(0.2, within(0.012));
        assertThat(above.saturated()).isTrue();
        assertThat(above.latency()).isNull();
    }

    @Property(tries = 30, seed = "2")
    void aFewPacketsAreNotMistakenForSaturation(@ForAll long seed) {
        assertThat(setup("uniform").trial(0.0005, SHORT, seed).run().saturated())
                .isFalse();
    }

    @Test
    void trialsComeBackInTheirOwnOrder() {
        List<Trial> trials =
                Stream.of(0.05, 0.2, 0.1).map(sweep("uniform", "sweep")::trial).toList();
        List<Double> progress = new ArrayList<>();

        assertThat(new Parallel(2)
                        .all(
                                trials.stream()
                                        .<Callable<Outcome>>map(trial -> trial::run)
                                        .toList(),
                                progress::add))
                .extracting(Outcome::offered)
                .containsExactly(0.05, 0.2, 0.1);
        assertThat(progress).isSorted().endsWith(1.0);
    }

    @Test
    void anInterruptStopsTheCallerAndItsRun() throws InterruptedException {
        Trial endless = setup("uniform").trial(0.5, new Schedule(Schedule.MAX_CYCLES, Schedule.MAX_CYCLES), 1);
        Thread caller = Thread.currentThread();
        CountDownLatch stopped = new CountDownLatch(1);
        Callable<Outcome> task = () -> {
            caller.interrupt();
            try {
                return endless.run();
            } finally {
                stopped.countDown();
            }
        };

        assertThatThrownBy(() -> new Parallel(1).all(List.of(task), done -> {}))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(stopped.await(10, TimeUnit.SECONDS)).isTrue();
    }

    @Test
    void runsThatWouldFillTheMemoryGoOneAtATime() {
        Network network = Shapes.parse("torus:64x64").network();
        RouterModel deep = RouterModel.REFERENCE.withBuffers(16, RouterModel.MAX_BUFFER_FLITS);

        assertThat(new Parallel(4).fitting(network, deep).threads()).isEqualTo(1);
        assertThat(new Parallel(4)
                        .fitting(Shapes.parse("mesh:4x4").network(), RouterModel.REFERENCE)
                        .threads())
                .isEqualTo(4);
    }

    @Test
    void aRangeHasItsLastLoadAndNoRoundingErrors() {
        assertThat(OfferedLoads.parse("0.1:0.4:0.1").values()).containsExactly(0.1, 0.2, 0.3, 0.4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0", "1.5", "NaN", "0.1,", "0.1:0.5", "0.5:0.1:0.1", "0.1:0.5:0", "0.1:1:1e-9"})
    void impossibleLoadsAreRefused(String text) {
        assertThatThrownBy(() -> OfferedLoads.parse(text)).isInstanceOf(SimulationException.class);
    }

    private static LoadSweep sweep(String traffic, String loads) {
        return new LoadSweep(setup(traffic), OfferedLoads.parse(loads), load -> SHORT, 1);
    }

    private static Setup setup(String traffic) {
        Routings routings = new Routings(Shapes.parse("flatfly:4,4"));
        RouterModel model = RouterModel.REFERENCE;
        return new Setup(
                routings.shape(),
                routings.build(RoutingChoice.of(Algorithm.MIN), model),
                model,
                Patterns.parse(traffic, routings.shape(), 1),
                1);
    }
}
