package weir.analytics.health;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weir.analytics.Finding.Severity;
import weir.fabric.PortId;

/** Follows the faults of one fabric from sweep to sweep. A fault that stays as it is changes no span. */
public final class OpenFaultSpans {
    private record Key(Fault.Kind kind, PortId port, Severity severity, boolean stopped) {}

    private Map<Key, FaultSpan> open = Map.of();
    private long lastNanos;

    /** Takes what holds at the next sweep, and gives the spans that began, changed or ended. */
    public List<FaultSpan> next(long sweepNanos, List<Fault> faults) {
        Map<Key, FaultSpan> ended = new HashMap<>(open);
        List<FaultSpan> changed = new ArrayList<>();
        open = new HashMap<>();
        for (Fault fault : faults) {
            Key key = new Key(fault.kind(), fault.port(), fault.severity(), fault.hasStopped());
            FaultSpan before = ended.remove(key);
            Fault worst = before != null && Fault.BY_HARM.compare(before.worst(), fault) > 0 ? before.worst() : fault;
            FaultSpan span = new FaultSpan(
                    worst.during(
                            fault.firstNanos(), fault.lastNanos() < sweepNanos ? fault.lastNanos() : FaultSpan.OPEN),
                    before == null ? sweepNanos : before.startNanos(),
                    FaultSpan.OPEN);
            open.put(key, span);
            if (!span.equals(before)) {
                changed.add(span);
            }
        }
        ended.values().forEach(span -> changed.add(span.within(span.startNanos(), lastNanos)));
        lastNanos = sweepNanos;
        return changed;
    }
}
