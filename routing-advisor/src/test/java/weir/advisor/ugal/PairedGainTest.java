package weir.advisor.ugal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import weir.simulator.experiment.Estimate;
import weir.simulator.experiment.Outcome;

class PairedGainTest {
    @Test
    void pairingFindsAGainFarSmallerThanTheSpreadBetweenSeeds() {
        PairedGain gain = PairedGain.of(latencies(90, 100, 110), latencies(89, 98.9, 109.1));

        assertThat(gain.confirmed()).isTrue();
        assertThat(gain.share().mean()).isCloseTo(0.01, within(1e-9));
        assertThat(PairedGain.of(latencies(89, 98.9, 109.1), latencies(90, 100, 110))
                        .isLoss())
                .isTrue();
    }

    @Test
    void aBetterMeanIsNotEnough() {
        PairedGain gain = PairedGain.of(latencies(100, 100, 100), latencies(90, 101, 99));

        assertThat(gain.confirmed()).isFalse();
        assertThat(gain.isLoss()).isFalse();
    }

    @Test
    void carryingTheLoadIsAGainAndSaturatingOnceIsNone() {
        double saturated = Double.NaN;

        assertThat(PairedGain.of(latencies(saturated, saturated, saturated), latencies(500, 500, 500))
                        .confirmed())
                .isTrue();
        assertThat(PairedGain.of(latencies(500, 500, 500), latencies(10, 10, saturated))
                        .confirmed())
                .isFalse();
    }

    private static SeededRuns latencies(double... cycles) {
        return new SeededRuns(
                Arrays.stream(cycles)
                        .mapToObj(each -> new Outcome(
                                0.5,
                                Estimate.of(0.5),
                                Double.isNaN(each),
                                Double.isNaN(each) ? null : Estimate.of(each),
                                each,
                                2,
                                1,
                                1))
                        .toList(),
                List.of());
    }
}
