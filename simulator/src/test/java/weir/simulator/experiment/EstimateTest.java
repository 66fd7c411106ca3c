package weir.simulator.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EstimateTest {
    @ParameterizedTest
    @ValueSource(ints = {2, 5, 6, 10, 40})
    void theIntervalHoldsTheTrueMeanNineteenTimesInTwenty(int samples) {
        SplittableRandom random = new SplittableRandom(samples);

        long held = Stream.generate(() -> Estimate.of(DoubleStream.generate(() -> random.nextGaussian(7, 3))
                        .limit(samples)
                        .toArray()))
                .limit(10_000)
                .filter(estimate -> estimate.low() <= 7 && 7 <= estimate.high())
                .count();

        assertThat(held).isBetween(9_420L, 9_580L);
    }

    @Test
    void oneSampleHasNoMargin() {
        assertThat(Estimate.of(3)).isEqualTo(new Estimate(3, Double.NaN));
    }
}
