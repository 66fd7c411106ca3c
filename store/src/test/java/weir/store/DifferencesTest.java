package weir.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class DifferencesTest {
    @Property(seed = "1", tries = 300)
    void addingUndoesSubtracting(
            @ForAll long seed, @ForAll @IntRange(max = 20) int rows, @ForAll @IntRange(min = 1, max = 6) int columns) {
        Random random = new Random(seed);
        long[] baseline = LongStream.generate(() -> Samples.awkward(random))
                .limit((long) rows * columns)
                .toArray();
        long[] cells = Arrays.stream(baseline)
                .map(cell -> cell + Samples.awkward(random))
                .toArray();

        assertThat(Differences.between(baseline, cells, columns).addTo(baseline))
                .isEqualTo(cells);
    }

    @Test
    void aColumnTakesTheFewestBits() {
        long[] cells = {0, 127, 128, -128, -129, -1, Long.MIN_VALUE};

        assertThat(Differences.between(new long[7], cells, 7).widths()).containsExactly(0, 8, 9, 8, 9, 1, 64);
    }
}
