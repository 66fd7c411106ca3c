package weir.advisor.ugal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import weir.fabric.Guid;
import weir.fabric.demand.MessageTrace;
import weir.fabric.demand.SwitchTraffic;
import weir.fabric.sweep.Slot;
import weir.simulator.shapes.Shape;
import weir.simulator.shapes.Shapes;

class OfferTest {
    private final Shape shape = Shapes.parse("flatfly:4,2");
    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void messagesBecomeTheirMeanRates() {
        MessageTrace messages = new MessageTrace.Builder()
                .add(0, "0", "5", 300)
                .add(500, "3", "6", 100)
                .add(1000, "0", "5", 100)
                .build();

        Offer offer = Offer.of(shape, messages, 8);

        assertThat(offer.load()).isCloseTo(0.4, within(1e-9));
        assertThat(offer.pattern().share(3)).isCloseTo(0.25, within(1e-9));
        assertThat(offer.pattern().share(1)).isZero();
        assertThat(offer.pattern().destination(0, random)).isEqualTo(5);
    }

    @Test
    void messagesOfOneInstantAreRefused() {
        MessageTrace messages = new MessageTrace.Builder().add(7, "0", "5", 300).build();

        assertThatThrownBy(() -> Offer.of(shape, messages, 8)).hasMessageContaining("no rate");
    }

    @Test
    void countsBetweenSwitchesAreSpreadOverTheirTerminals() {
        SwitchTraffic counts =
                new SwitchTraffic(List.of(new Guid(1), new Guid(2)), new Slot(0, 1000), new long[] {0, 600, 0, 0});

        Offer offer = Offer.of(shape.network(), counts, new int[] {3, 1}, 8);

        assertThat(offer.load()).isCloseTo(0.3, within(1e-9));
        assertThat(IntStream.range(0, 8).filter(terminal -> offer.pattern().share(terminal) > 0))
                .containsExactly(6, 7);
        assertThat(IntStream.range(0, 50)
                        .map(draw -> offer.pattern().destination(7, random))
                        .distinct())
                .containsExactlyInAnyOrder(2, 3);
    }
}
