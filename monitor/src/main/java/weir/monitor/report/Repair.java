package weir.monitor.report;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.analytics.cables.CableEvent;
import weir.analytics.cables.CableRecord;
import weir.analytics.health.Fault;
import weir.monitor.TimeRange;

/**
 * One piece of work on a cable, read from its history.
 *
 * @param work the operator's mark; or the change of serial number, where nobody marked that
 * @param fault the latest before it in the same trouble
 * @param troubleFromNanos when that trouble began; null if the work is the first that is known of it
 */
public record Repair(
        CableRecord cable,
        CableEvent work,
        @Nullable Fault fault,
        @Nullable Long troubleFromNanos,
        @Nullable String ticket,
        RepairOutcome outcome) {
    /** What came of it. The names, in camel case, are public. */
    public enum RepairOutcome {
        /** It passed its check under load. */
        VERIFIED,
        CHECK_FAILED,
        UNDER_CHECK,
        /** No check was made, or none came to its end. */
        UNCHECKED,
        /** It passed or was not checked, and the cable has had a fault since. */
        FAILED_AGAIN
    }

    /** Oldest first. */
    static List<Repair> of(CableRecord cable, TimeRange period) {
        List<CableEvent> history = cable.history();
        List<Repair> repairs = new ArrayList<>();
        Fault fault = null;
        Long troubleFrom = null;
        String ticket = null;
        for (int index = 0; index < history.size(); index++) {
            CableEvent event = history.get(index);
            ticket = event.ticket() == null ? ticket : event.ticket();
            if (period.contains(event.nanos()) && isWork(history, index)) {
                repairs.add(new Repair(
                        cable,
                        event,
                        fault,
                        troubleFrom,
                        ticket,
                        outcome(event, history.subList(index + 1, history.size()))));
            }
            switch (event.step()) {
                case SUSPECT, OUT_OF_SERVICE, DRAINED, TICKETED, CHECK_FAILED -> {
                    fault = event.fault() == null ? fault : event.fault();
                    troubleFrom = troubleFrom == null ? Long.valueOf(event.nanos()) : troubleFrom;
                }
                case CLEARED, VERIFIED, BACK -> {
                    fault = null;
                    troubleFrom = null;
                    ticket = null;
                }
                default -> {}
            }
        }
        return repairs;
    }

    /** A new serial number next to a mark is that mark's work. */
    private static boolean isWork(List<CableEvent> history, int index) {
        CableEvent.Step step = history.get(index).step();
        return step == CableEvent.Step.REPAIRED
                || (step == CableEvent.Step.REPLACED
                        && nextTurn(history, index, 1) != CableEvent.Step.REPAIRED
                        && nextTurn(history, index, -1) != CableEvent.Step.REPAIRED
                        && (index == 0 || history.get(index - 1).step() != CableEvent.Step.REPLACED));
    }

    private static CableEvent.@Nullable Step nextTurn(List<CableEvent> history, int index, int direction) {
        for (int at = index + direction; at >= 0 && at < history.size(); at += direction) {
            switch (history.get(at).step()) {
                case REPAIRED, VERIFIED, CHECK_FAILED, BACK, SUSPECT -> {
                    return history.get(at).step();
                }
                default -> {}
            }
        }
        return null;
    }

    private static RepairOutcome outcome(CableEvent work, List<CableEvent> later) {
        RepairOutcome outcome =
                work.step() == CableEvent.Step.REPAIRED ? RepairOutcome.UNDER_CHECK : RepairOutcome.UNCHECKED;
        for (CableEvent event : later) {
            boolean checking = outcome == RepairOutcome.UNDER_CHECK;
            switch (event.step()) {
                case CHECK_FAILED -> {
                    return RepairOutcome.CHECK_FAILED;
                }
                case REPAIRED -> {
                    return checking ? RepairOutcome.UNCHECKED : outcome;
                }
                case SUSPECT -> {
                    if (!checking) {
                        return RepairOutcome.FAILED_AGAIN;
                    }
                }
                case VERIFIED -> outcome = RepairOutcome.VERIFIED;
                case BACK, OUT_OF_SERVICE -> outcome = checking ? RepairOutcome.UNCHECKED : outcome;
                default -> {}
            }
        }
        return outcome;
    }
}
