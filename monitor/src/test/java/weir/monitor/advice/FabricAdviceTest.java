package weir.monitor.advice;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.InstantSource;
import java.util.Map;
import org.junit.jupiter.api.Test;
import weir.fabric.Provenance;

class FabricAdviceTest {
    @Test
    void adviceGoesByAgeButTheLastStays() {
        FabricAdvice book = new FabricAdvice(InstantSource.system());
        for (long number = 1; number <= 3; number++) {
            Measurement none = new Measurement(0, 0, 0, Map.of());
            book.begin(
                    number,
                    Advice.running(new Advice.Request(10 * number, Provenance.MEASURED, "", "", null, none, null)));
            book.stop(number, Advice.State.CANCELLED, "It was cancelled.");
        }

        assertThat(book.surplus(Long.MIN_VALUE)).isEmpty();
        assertThat(book.surplus(20)).containsExactly(1L);
        assertThat(book.surplus(Long.MAX_VALUE)).containsExactly(2L, 1L);
    }
}
