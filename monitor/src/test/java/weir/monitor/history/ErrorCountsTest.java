package weir.monitor.history;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Register;

class ErrorCountsTest {
    private static final PortId PORT = new PortId(Guid.parse("0x1"), 1);
    private static final Register SYMBOLS = Counter.SYMBOL_ERRORS.basic();

    @Test
    void aRiseGoesOnAcrossAClearing() {
        ErrorCounts.Count count = new ErrorCounts.Count(PORT, SYMBOLS, 10, null, false)
                .then(SYMBOLS, 15)
                .then(SYMBOLS, 2);

        assertThat(count).isEqualTo(new ErrorCounts.Count(PORT, SYMBOLS, 2, 7L, true));
    }

    @Test
    void readingsOfDifferentWidthsAreNotCompared() {
        Register wide = Counter.SYMBOL_ERRORS.extended();

        assertThat(new ErrorCounts.Count(PORT, SYMBOLS, 10, null, false).then(wide, 70_000))
                .isEqualTo(new ErrorCounts.Count(PORT, wide, 70_000, null, false));
    }
}
