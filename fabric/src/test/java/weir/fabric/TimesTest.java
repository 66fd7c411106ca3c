package weir.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.DateTimeException;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
    private static final Instant NOW = Instant.parse("2026-03-15T12:00:00Z");

    @ParameterizedTest
    @CsvSource({
        "now, 2026-03-15T12:00:00Z",
        "-90s, 2026-03-15T11:58:30Z",
        "-1.5H, 2026-03-15T10:30:00Z",
        "-7d, 2026-03-08T12:00:00Z",
        "-2w, 2026-03-01T12:00:00Z",
        "+30m, 2026-03-15T12:30:00Z",
        "2026-03-01T14:30:00+02:00, 2026-03-01T12:30:00Z"
    })
    void aTimeIsAbsoluteOrCountedFromNow(String text, Instant expected) {
        assertThat(Times.time(text, NOW)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-", "-7", "7d", "--7d", "-7y", "yesterday"})
    void aTimeWithoutDirectionOrUnitIsRefused(String text) {
        assertThatThrownBy(() -> Times.time(text, NOW)).isInstanceOf(DateTimeException.class);
    }
}
