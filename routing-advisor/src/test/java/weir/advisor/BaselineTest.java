package weir.advisor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.analytics.congestion.Confidence;
import weir.analytics.congestion.Root;
import weir.analytics.congestion.RootKind;
import weir.analytics.verdicts.Stretch;
import weir.analytics.verdicts.Verdict;
import weir.fabric.demand.Demand;
import weir.fabric.jobs.Job;

class BaselineTest {
    private static final Demand DEMAND =
            new Demand.Builder().add(0, 1, 400, "a").build();

    private static Verdict verdict(String job, double stretch, String kinds) {
        List<Root> roots = Stream.of(kinds.split(" "))
                .map(kind -> new Root(
                        List.of(0),
                        RootKind.valueOf(kind),
                        Confidence.HIGH,
                        1,
                        0,
                        List.of(),
                        List.of(),
                        List.of(),
                        Map.of()))
                .toList();
        return new Verdict(
                new Job(job, "", List.of()),
                Verdict.Cause.FABRIC,
                200 / stretch,
                new Stretch(stretch, 0.5, 0, 1, 1, 10),
                roots,
                List.of(),
                List.of());
    }

    private static Score modelled(double stretch) {
        return new Score(stretch, 1 / stretch, Map.of("a", 1 / stretch));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(textBlock = """
            a collision that is mended,        COLLIDING_ROUTES,           2.5, 2,    1, 1,    1
            one that is halved,                COLLIDING_ROUTES,           3,   3,    2, 2,    2
            jobs that seldom meet,             COLLIDING_ROUTES,           1.4, 3,    2, 1.2,  2
            a delay that the model missed,     COLLIDING_ROUTES,           2.5, 1.05, 1, 1,    2.4
            a slow host,                       SLOW_HOST COLLIDING_ROUTES, 2.5, 2,    1, 2.5,  2.5
            an incast,                         MANY_SENDERS,               3,   2,    1, 3,    3
            a slow host behind a collision,    COLLIDING_ROUTES SLOW_HOST, 3,   3,    1, 1,    3
            a lesser collision on a slow host, SLOW_HOST,                  4,   1,    2, 4,    4
            a worse collision,                 COLLIDING_ROUTES,           2.4, 2,    3, 3.6,  3.6
            """)
    void tables(String what, String roots, double measured, double was, double will, double best, double cautious) {
        Baseline baseline = new Baseline(modelled(was), DEMAND, List.of(verdict("a", measured, roots)));
        Score after = baseline.predict(modelled(will));
        assertThat(1 / baseline.now().speedByJob().get("a")).isCloseTo(measured, within(1e-9));
        assertThat(1 / after.bestSpeedByJob().get("a")).as(what).isCloseTo(best, within(1e-9));
        assertThat(1 / after.speedByJob().get("a")).as(what).isCloseTo(cautious, within(1e-9));
    }

    @Test
    void noTablesPromiseMoreThanTheFlowsGiveAndBetterOnesNeverRaiseTheMean() {
        Random random = new Random(1);
        for (int round = 0; round < 2000; round++) {
            double was = Math.max(1, random.nextDouble(4));
            double will = Math.max(1, random.nextDouble(4));
            String root = RootKind.values()[random.nextInt(RootKind.values().length)].name();
            Baseline baseline =
                    new Baseline(modelled(was), DEMAND, List.of(verdict("a", random.nextDouble(1, 5), root)));
            Score after = baseline.predict(modelled(will));
            assertThat(after.speedByJob().get("a")).isPositive().isLessThanOrEqualTo(1 / will + 1e-9);
            assertThat(after.jobSpeed())
                    .isBetween(
                            after.speedByJob().get("a") - 1e-9,
                            after.bestSpeedByJob().get("a") + 1e-9);
            if (will <= was) {
                assertThat(after.jobSpeed())
                        .isGreaterThanOrEqualTo(baseline.now().jobSpeed() - 1e-9);
            }
        }
    }

    @Test
    void aJobWhoseFlowsAreUnknownKeepsItsStretchAndCountsInTheMean() {
        Baseline baseline =
                new Baseline(modelled(1), DEMAND, List.of(verdict("b", 2, "COLLIDING_ROUTES")), List.of("b"));
        assertThat(baseline.now().speedByJob()).isEqualTo(Map.of("a", 1.0, "b", 0.5));
        assertThat(baseline.now().jobSpeed()).isEqualTo(0.75);
    }
}
