package weir.monitor.report;

import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.accounts.Loss;
import weir.analytics.cables.CableEvent;
import weir.analytics.cables.CableRecord;
import weir.analytics.health.Fault;
import weir.fabric.PortId;
import weir.monitor.TimeRange;

/**
 * A cable that had a fault, or was being worked on, at some time of a period.
 *
 * @param cable as it stood at the period's end
 * @param fault the worst in the period, counting the one that it came in with
 */
public record TroubledCable(CableRecord cable, @Nullable Fault fault, Loss loss) {
    public static final Comparator<TroubledCable> WORST_FIRST = Comparator.comparingDouble(
                    (TroubledCable each) -> each.loss.mostGpuHours())
            .thenComparing(each -> each.fault == null ? Finding.Severity.INFO : each.fault.severity())
            .thenComparingInt(each -> each.cable.failures())
            .thenComparing(TroubledCable::fault, Comparator.nullsFirst(Fault.BY_HARM))
            .reversed()
            .thenComparing(each -> each.cable.end().port());

    /** @param losses by either end of a cable */
    static Optional<TroubledCable> of(CableRecord whole, TimeRange period, Map<PortId, Loss> losses) {
        CableRecord before = whole.asOf(period.fromNanos());
        CableRecord after = whole.asOf(period.toNanos());
        Optional<Fault> brought =
                before.state().isOpen() ? faults(before.history().stream()).reduce((a, b) -> b) : Optional.empty();
        Fault worst = Stream.concat(
                        brought.stream(), faults(whole.during(period.fromNanos(), period.toNanos()).stream()))
                .max(Fault.BY_HARM)
                .orElse(null);
        Loss loss = losses.getOrDefault(whole.end().port(), Loss.NONE)
                .plus(losses.getOrDefault(whole.peer().port(), Loss.NONE));
        return worst != null
                        || loss.mostGpuHours() > 0
                        || before.state().isOpen()
                        || after.state().isOpen()
                ? Optional.of(new TroubledCable(after, worst, loss))
                : Optional.empty();
    }

    private static Stream<Fault> faults(Stream<CableEvent> events) {
        return events.map(CableEvent::fault).filter(Objects::nonNull);
    }
}
