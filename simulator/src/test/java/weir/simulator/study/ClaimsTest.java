package weir.simulator.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.simulator.experiment.Curve;
import weir.simulator.experiment.Estimate;
import weir.simulator.experiment.Outcome;
import weir.simulator.routing.Algorithm;
import weir.simulator.study.Claim.Verdict;
import weir.simulator.study.CounterTable.Counts;

class ClaimsTest {
    private static final List<Double> LOADS = List.of(0.2, 0.4, 0.6, 0.8);

    @ParameterizedTest
    @CsvSource({"9,REPRODUCED,24", "10.09,REPRODUCED,24", "10.2,NOT_REPRODUCED,8"})
    void bestLatencyAllowsATieAndSkipsLoadsThatNoneCarries(double tprLatency, Verdict verdict, int held) {
        Claim finding = find("TPR has the best latency", study(mix -> tprLatency, mix -> 0.7));

        assertThat(finding)
                .extracting(Claim::verdict, Claim::held, Claim::tried)
                .containsExactly(verdict, held, 24);
    }

    @Test
    void saturatingWhereARivalDoesNotIsALoss() {
        Claim finding = find("TPR has the best latency", study(mix -> 9, mix -> mix == Mix.SHIFT ? 0.3 : 0.5));

        assertThat(finding.verdict()).isEqualTo(Verdict.PARTLY);
        assertThat(finding.exceptions()).containsExactly("shift at 0.400: tpr saturated, min 10.00 cycles");
    }

    @ParameterizedTest
    @CsvSource({"0,REPRODUCED", "1,REPRODUCED", "2,PARTLY", "5,NOT_REPRODUCED"})
    void almostEveryPatternIsAllButOneAndATieIsNoImprovement(int ties, Verdict verdict) {
        Study study = study(mix -> 10, mix -> mix.ordinal() < ties ? 0.5 : 0.9);

        assertThat(find("TPR improves UGAL-L", study).verdict()).isEqualTo(verdict);
    }

    @Test
    void aVariantMustBeClearlyFasterWithTpr() {
        Study study = with(
                List.of(
                        series(Mix.SHIFT, Algorithm.PIGGYBACK, 10, 0.5),
                        series(Mix.SHIFT, Algorithm.PIGGYBACK_TPR, 9, 0.5),
                        series(Mix.SHIFT, Algorithm.PROGRESSIVE, 10, 0.5),
                        series(Mix.SHIFT, Algorithm.PROGRESSIVE_TPR, 9.95, 0.5)),
                List.of());

        assertThat(find("TPR improves piggyback", study).verdict()).isEqualTo(Verdict.REPRODUCED);
        assertThat(find("TPR improves progressive", study).verdict()).isEqualTo(Verdict.NOT_REPRODUCED);
        assertThat(find("TPR improves reservation", study).verdict()).isEqualTo(Verdict.NOT_TESTED);
    }

    @Test
    void namesTheCountThatMisses() {
        Counts measured = new Counts(0.9, 2.5);
        Study study = with(
                List.of(),
                List.of(new CounterTable.Row(Mix.UNIFORM, 0.1, new Counts(1, 2), Algorithm.MIN, measured, measured)));

        assertThat(find("DestC", study).exceptions()).containsExactly("uniform at 0.10: Port_thr is 2.50, not 2.00");
    }

    private static Claim find(String start, Study study) {
        return Claims.judge(study).stream()
                .filter(finding -> finding.claim().startsWith(start))
                .findFirst()
                .orElseThrow();
    }

    private static Study with(List<LoadSeries> variants, List<CounterTable.Row> counters) {
        return new Study(Map.of(), List.of(), variants, counters);
    }

    /** TPR's rivals all take 10 cycles, up to a load of 0.5. */
    private static Study study(ToDoubleFunction<Mix> tprLatency, ToDoubleFunction<Mix> tprLimit) {
        Map<Mix, List<Double>> loads = new EnumMap<>(Mix.class);
        List<LoadSeries> series = new ArrayList<>();
        for (Mix mix : Mix.values()) {
            loads.put(mix, LOADS);
            for (Algorithm routing : Study.ROUTINGS) {
                series.add(
                        routing == Algorithm.TPR
                                ? series(mix, routing, tprLatency.applyAsDouble(mix), tprLimit.applyAsDouble(mix))
                                : series(mix, routing, 10, 0.5));
            }
        }
        return new Study(loads, series, List.of(), List.of());
    }

    /** The same latency at every load up to the limit, and one saturated run past it. */
    private static LoadSeries series(Mix mix, Algorithm routing, double latency, double limit) {
        List<Curve.Point> points = LOADS.stream()
                .filter(load -> load < limit + 0.2)
                .map(load -> new Curve.Point(load, outcome(load, load > limit ? null : new Estimate(latency, 0.05))))
                .toList();
        return new LoadSeries(mix, routing, new Curve(points));
    }

    private static Outcome outcome(double load, @Nullable Estimate latency) {
        return new Outcome(load, new Estimate(load, 0), latency == null, latency, Double.NaN, 2, 1000, 100);
    }
}
