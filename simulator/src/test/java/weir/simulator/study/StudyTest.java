package weir.simulator.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.fabric.tpr.RegionBounds;
import weir.simulator.SimulationException;
import weir.simulator.experiment.Outcome;
import weir.simulator.experiment.Schedule;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.RoutingChoice;
import weir.simulator.shapes.Shapes;

class StudyTest {
    private static final Testbed FULL = testbed("cascade");

    @Test
    void runsEveryRoutingOnEveryPatternOfASmallGroup() {
        Study study = Study.run(
                testbed("cascade:4x2,4"), new Study.Settings(2, RegionBounds.DEFAULT, new Schedule(100, 100), 1));

        assertThat(study.series()).hasSize(40);
        assertThat(study.series(Mix.SHIFT, Algorithm.MIN).sustained()).isBetween(0.2, 0.28);
        assertThat(study.series(Mix.SHIFT, Algorithm.TPR).carriesMoreThan(study.series(Mix.SHIFT, Algorithm.MIN)))
                .isTrue();
        assertThat(Claims.judge(study))
                .filteredOn(finding -> finding.verdict() == Claim.Verdict.NOT_TESTED)
                .extracting(Claim::claim)
                .satisfiesExactly(
                        claim -> assertThat(claim).contains("full group"),
                        claim -> assertThat(claim).contains("reservation"));
    }

    @Test
    void refusesANetworkThatIsNoCascade() {
        assertThatThrownBy(() -> testbed("flatfly:4x4,4"))
                .isInstanceOf(SimulationException.class)
                .hasMessageContaining("Cascade group");
    }

    /** The row links limit these to 1/18, 8/18 and 16/18, of which an overloaded network falls a little short. */
    @ParameterizedTest
    @CsvSource({"SHIFT,MIN,0.08,0.054,0.062", "SHIFT,VALIANT,0.46,0.41,0.45", "UNIFORM,MIN,0.93,0.85,0.895"})
    void theFullGroupAcceptsWhatItsRowLinksCarry(Mix mix, Algorithm routing, double load, double least, double most) {
        Outcome outcome = FULL.trial(mix, RoutingChoice.of(routing), load, new Schedule(120, 50), 1)
                .run();

        assertThat(outcome.accepted().mean()).isBetween(least, most);
    }

    /** A router's 18 terminals make 900 packets a window at full load, and 30 ports share those that it forwards. */
    @ParameterizedTest
    @CsvSource({"UNIFORM,MIN,9.375,23.44", "SHIFT,VALIANT,900,76.25"})
    void countersGrowWithTheLoadAsThePathsPredict(Mix mix, Algorithm routing, double destC, double portThr) {
        double load = 0.2;

        CounterTable.Counts counts = CounterTable.count(FULL, mix, RoutingChoice.of(routing), load, 100, 1);

        assertThat(counts.destC()).isCloseTo(destC * load, withinPercentage(2));
        assertThat(counts.portThr()).isCloseTo(portThr * load, withinPercentage(2));
    }

    private static Testbed testbed(String network) {
        return new Testbed(Shapes.parse(network), (step, done) -> {});
    }
}
