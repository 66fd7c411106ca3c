package weir.fabric.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobTest {
    private static final Instant NINE = Instant.parse("2026-03-02T09:00:00Z");

    private static Job job(String state, Integer start, Integer end) {
        return new Job(
                "7",
                "",
                List.of("fir1"),
                "",
                state,
                start == null ? null : NINE.plusSeconds(start),
                end == null ? null : NINE.plusSeconds(end));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            # state, start, end, ran in the first minute, holds its hosts at its end
            '',               ,   , true,  true
            RUNNING,         5,   , true,  true
            RUNNING,        90,   , false, false
            SIGNALING,        ,   , true,  true
            RESIZING,        5, 30, true,  false
            SUSPENDED,       5,   , false, true
            STOPPED,          ,   , false, true
            CONFIGURING,     5,   , false, true
            COMPLETING,       ,   , false, true
            COMPLETING,      5, 30, true,  true
            COMPLETED,        ,   , false, false
            COMPLETED,       5,   , false, false
            COMPLETED,        , 90, false, false
            CANCELLED by 12, 5, 90, true,  true
            REQUEUED,      -90, -5, false, false
            REQUEUE_HOLD,     ,   , false, false
            PENDING,          ,   , false, false
            """)
    void itsStateAndTimesSayWhetherItRan(String state, Integer start, Integer end, boolean ran, boolean holds) {
        assertThat(job(state, start, end).ranBetween(NINE, NINE.plusSeconds(60)))
                .isEqualTo(ran);
        assertThat(job(state, start, end).holdsHostsAt(NINE.plusSeconds(60))).isEqualTo(holds);
    }
}
