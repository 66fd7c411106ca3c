package weir.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class AgeClockTest {
    private static final long HOUR = Duration.ofHours(1).toNanos();
    private static final long YEAR = 365 * 24 * HOUR;

    private final AgeClock clock = new AgeClock(YEAR, 0);

    @Test
    void aLeapIsBelievedOnlyAfterADay() {
        assertThat(clock.read(5 * YEAR, HOUR)).isEqualTo(YEAR + HOUR);
        assertThat(clock.read(5 * YEAR + 22 * HOUR, 23 * HOUR)).isEqualTo(YEAR + 23 * HOUR);
        assertThat(clock.read(5 * YEAR + 23 * HOUR, 24 * HOUR)).isEqualTo(5 * YEAR + 23 * HOUR);
    }

    @Test
    void smallStepsAndStepsBackAreFollowedAtOnce() {
        assertThat(clock.read(YEAR + HOUR, 1)).isEqualTo(YEAR + HOUR);
        assertThat(clock.read(HOUR, 2)).isEqualTo(HOUR);
    }
}
