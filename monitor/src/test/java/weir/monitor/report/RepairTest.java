package weir.monitor.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.analytics.cables.CableEvent;
import weir.analytics.cables.CableRecord;
import weir.analytics.health.CableEnd;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.topology.NodeKind;
import weir.monitor.TimeRange;

class RepairTest {
    private static final TimeRange ALWAYS = new TimeRange(0, Long.MAX_VALUE);

    /** Its events are at 1, 2, 3 and so on. */
    private static CableRecord cable(String steps) {
        CableRecord cable = CableRecord.blank(end(1), end(2));
        for (String word : steps.split(" ", -1)) {
            int nanos = cable.history().size() + 1;
            CableEvent.Step step = CableEvent.Step.valueOf(word);
            cable = cable.with(
                    new CableEvent(step, nanos, null, "", step == CableEvent.Step.TICKETED ? "T" + nanos : null, null));
        }
        return cable;
    }

    private static CableEnd end(int node) {
        return new CableEnd(new PortId(new Guid(node), 1), NodeKind.SWITCH, "s" + node, null, null, null);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SUSPECT CLEARED                                  | ''
            SUSPECT REPAIRED                                 | UNDER_CHECK
            SUSPECT REPAIRED BACK                            | UNCHECKED
            SUSPECT REPAIRED VERIFIED BACK                   | VERIFIED
            SUSPECT REPAIRED VERIFIED SUSPECT                | FAILED_AGAIN
            SUSPECT REPAIRED CHECK_FAILED REPAIRED VERIFIED  | CHECK_FAILED VERIFIED
            SUSPECT REPLACED REPLACED REPAIRED VERIFIED      | VERIFIED
            SUSPECT REPAIRED REPLACED VERIFIED               | VERIFIED
            SUSPECT REPLACED REPLACED CLEARED                | UNCHECKED
            """)
    void eachPieceOfWorkCountsOnceWithWhatCameOfIt(String steps, String outcomes) {
        assertThat(Repair.of(cable(steps), ALWAYS).stream()
                        .map(each -> each.outcome().name())
                        .collect(Collectors.joining(" ")))
                .isEqualTo(outcomes);
    }

    @Test
    void aRepairHasTheStartAndTheTicketOfItsOwnTrouble() {
        CableRecord cable = cable("SUSPECT TICKETED REPAIRED VERIFIED SUSPECT REPAIRED");

        assertThat(Repair.of(cable, ALWAYS))
                .extracting(Repair::troubleFromNanos, Repair::ticket)
                .containsExactly(tuple(1L, "T2"), tuple(5L, null));
        assertThat(Repair.of(cable, new TimeRange(4, 5))).isEmpty();
    }

    @Test
    void aCableThatWaitedThroughAPeriodIsInItsReport() {
        CableRecord cable = cable("TICKETED COMMENT COMMENT REPAIRED VERIFIED COMMENT");

        assertThat(TroubledCable.of(cable, new TimeRange(2, 3), Map.of())).isPresent();
        assertThat(TroubledCable.of(cable, new TimeRange(6, 9), Map.of())).isEmpty();
    }
}
