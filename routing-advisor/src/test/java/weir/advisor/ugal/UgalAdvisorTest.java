package weir.advisor.ugal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.advisor.Progress;
import weir.advisor.ugal.UgalAdvice.Setting;
import weir.fabric.tpr.Thresholds;
import weir.simulator.experiment.Outcome;
import weir.simulator.experiment.Schedule;
import weir.simulator.experiment.Setup;
import weir.simulator.flit.RouterModel;
import weir.simulator.flit.Routing;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.RoutingChoice;
import weir.simulator.routing.Routings;
import weir.simulator.shapes.Shape;
import weir.simulator.shapes.Shapes;
import weir.simulator.traffic.Patterns;

class UgalAdvisorTest {
    private static final long UNSEEN_SEED = 4711;

    @ParameterizedTest
    @CsvSource(
            delimiter = ' ',
            value = {"flatfly:3x3,4 shift 0.3", "cascade:4x2,4 nlc:50,50 0.45", "dragonfly:2,2,1 next-group 0.2"})
    void theThresholdIsNearTheBestOfASweepAndTheTableNoWorseThanThePublished(
            String network, String traffic, double load) {
        UgalRequest request = request(network, traffic, load);

        UgalAdvice advice = UgalAdvisor.advise(request, Progress.UNHEARD);

        double bestOfSweep = IntStream.rangeClosed(-14, 14)
                .map(step -> (int) Math.round(Math.sinh(step / 2.0)))
                .parallel()
                .mapToDouble(threshold -> latency(request, request.with(threshold)))
                .min()
                .orElseThrow();
        assertThat(bestOfSweep).isFinite();
        assertThat(latency(request, request.with(advice.threshold()))).isLessThan(1.03 * bestOfSweep);
        assertThat(latency(request, request.with(advice.table())))
                .isLessThanOrEqualTo(latency(request, request.with(Thresholds.published(request.portFlits()))));
        assertThat(advice.recommended()).isNotEqualTo(Setting.IN_FORCE);
        assertThat(Objects.requireNonNull(advice.after().latency()).mean())
                .isCloseTo(
                        latency(
                                request,
                                advice.recommended() == Setting.BEST_TABLE
                                        ? request.with(advice.table())
                                        : request.with(advice.threshold())),
                        withinPercentage(3));
    }

    @Test
    void withNothingToGainItSaysSoAndAlwaysAlike() {
        UgalRequest usual = request("flatfly:3,2", "uniform", 0.3);
        UgalRequest request = inForce(usual, usual.with(Thresholds.ALWAYS_MINIMAL));

        UgalAdvice advice = UgalAdvisor.advise(request, Progress.UNHEARD);

        assertThat(advice.summary()).contains("Keep the setting in force", "within the noise");
        assertThat(advice.after()).isEqualTo(advice.before());
        assertThat(UgalAdvisor.advise(request, Progress.UNHEARD)).isEqualTo(advice);
    }

    @Test
    void buffersThatAreStillFillingAreNotTakenForSaturation() {
        UgalRequest request = request("dragonfly:2,4,2", "next-group", 0.16);

        UgalAdvice advice = UgalAdvisor.advise(request, Progress.UNHEARD);

        assertThat(advice.measured().values()).allMatch(each -> each.saturatedRuns() == 0);
    }

    @Test
    void beyondSaturationThroughputDecides() {
        UgalRequest request = inForce(request("flatfly:4,4", "shift", 1), RoutingChoice.of(Algorithm.MIN));

        UgalAdvice advice = UgalAdvisor.advise(request, Progress.UNHEARD);

        assertThat(advice.before().accepted().mean()).isBetween(0.24, 0.26);
        assertThat(advice.after().accepted().mean()).isGreaterThan(0.4);
        assertThat(advice.after().latency()).isNull();
        assertThat(advice.summary()).contains("throughput +", "saturates at this load all the same");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "dragonfly:8,16,8; 0.9; would take too long",
                "mesh:2; 0.3; no detours",
                "butterfly:2,4; 0.3; no detour",
                "flatfly:4x4,4; 0.000001; too little traffic"
            })
    void whatCannotBeAdvisedIsRefusedBeforeAnyRun(String network, double load, String reason) {
        assertThatThrownBy(() -> UgalAdvisor.check(request(network, "uniform", load)))
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ' ',
            value = {"cascade QUICK", "cascade NORMAL", "dragonfly:4,8,4 QUICK", "dragonfly:4,8,4 NORMAL"})
    void theLargeNetworksAreTakenAtFullLoad(String network, SimulationBudget effort) {
        Shape shape = Shapes.parse(network);

        RunSchedule plan = RunSchedule.of(request(shape, "uniform", 1, effort));

        assertThat(plan.full().measured()).isGreaterThan(plan.screening().measured());
    }

    @Test
    void anInterruptCancels() {
        Progress interrupting = (step, done) -> Thread.currentThread().interrupt();

        assertThatThrownBy(() -> UgalAdvisor.advise(request("flatfly:3x3,4", "shift", 0.3), interrupting))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void aValueIsGivenOnlyWhereItTranslates() {
        assertThat(settings("flatfly:4x4,4", -6))
                .containsExactly(
                        "--routing ugal-l --threshold -6",
                        "--routing tpr --regions=64,64,48,-4,-20,-40,-48,-64,vlb",
                        "int threshold = -6;",
                        "MPICH_GNI_ROUTING_MODE=ADAPTIVE_0");
        assertThat(settings("dragonfly:2,4,2", 600))
                .endsWith("int adaptive_threshold = 200;", "MPICH_GNI_ROUTING_MODE=ADAPTIVE_3");
        assertThat(settings("fattree:4,2", 8)).hasSize(2);
    }

    private static List<String> settings(String network, int threshold) {
        return Uses.of(request(network, "uniform", 0.3), threshold, Thresholds.PUBLISHED).stream()
                .map(Use::setting)
                .filter(Objects::nonNull)
                .toList();
    }

    private static UgalRequest request(String network, String traffic, double load) {
        Shape shape = Shapes.parse(network);
        return request(shape, traffic, load, SimulationBudget.QUICK);
    }

    private static UgalRequest inForce(UgalRequest usual, RoutingChoice setting) {
        return new UgalRequest(
                usual.shape(), usual.model(), 1, usual.pattern(), usual.load(), setting, 1, SimulationBudget.QUICK);
    }

    private static double latency(UgalRequest request, RoutingChoice setting) {
        Routing routing = new Routings(request.shape()).build(setting, request.model());
        int cycles = (int) (20_000 / request.flitsPerCycle());
        Outcome outcome = new Setup(request.shape(), routing, request.model(), request.pattern(), 1)
                .trial(request.load(), new Schedule(cycles / 2, cycles), UNSEEN_SEED)
                .run();
        return outcome.latency() == null
                ? Double.POSITIVE_INFINITY
                : outcome.latency().mean();
    }

    /** With the network's usual routers, packets of one flit, and UGAL-L at its default threshold in force. */
    private static UgalRequest request(Shape shape, String traffic, double load, SimulationBudget effort) {
        RouterModel model = new Routings(shape).defaultModel(Algorithm.UGAL_L);
        RoutingChoice inForce = RoutingChoice.of(Algorithm.UGAL_L);
        return new UgalRequest(shape, model, 1, Patterns.parse(traffic, shape, 1), load, inForce, 1, effort);
    }
}
