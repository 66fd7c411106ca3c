package weir.analytics.health;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.fabric.PortId;
import weir.fabric.topology.NodeKind;

/** Keeps one fault for each cable and kind: those that hold now, and each that ever held, at its worst. */
final class FaultLog {
    /** Past this many, the faults that ended longest ago are dropped. */
    private static final int MAX_ENDED = 100_000;

    private static final Comparator<Fault> BY_CLAIM = Fault.BY_HARM
            .thenComparing(fault -> fault.end().kind() == NodeKind.SWITCH)
            .thenComparing(Fault::port, Comparator.reverseOrder());

    private static final Comparator<Fault> WORST_FIRST = Comparator.comparing(Fault::severity)
            .reversed()
            .thenComparing(Fault::kind)
            .thenComparing(Fault::port);

    /** A fault of the first kind says nothing new beside one of the second. */
    private static final Map<Fault.Kind, Fault.Kind> OUTRANKED_BY = Map.of(
            Fault.Kind.RECEIVE_ERRORS,
            Fault.Kind.SYMBOL_ERRORS,
            Fault.Kind.FADING,
            Fault.Kind.SYMBOL_ERRORS,
            Fault.Kind.SWITCH_SILENT,
            Fault.Kind.SWITCH_DOWN,
            Fault.Kind.INACTIVE,
            Fault.Kind.FLAPPING,
            Fault.Kind.VANISHED,
            Fault.Kind.FLAPPING);

    private record Key(Fault.Kind kind, PortId place) {
        static Key of(Fault fault) {
            return new Key(fault.kind(), fault.place());
        }
    }

    private Map<Key, Fault> current = Map.of();
    private final Map<Key, Fault> overall = new LinkedHashMap<>(16, 0.75f, true);

    /** Takes all that holds at one sweep, at either end or both. */
    void record(List<Fault> faults) {
        Map<Key, Fault> next = new HashMap<>();
        for (Fault fault : faults) {
            Key key = Key.of(fault);
            next.merge(key, fault, (a, b) -> spanning(choose(a, b, current.get(key)), a, b));
        }
        next.replaceAll((key, fault) -> {
            Fault before = current.get(key);
            return before == null ? fault : spanning(fault, before, fault);
        });
        current = next;
        next.forEach((key, fault) ->
                overall.merge(key, fault, (a, b) -> spanning(Fault.BY_HARM.compare(a, b) > 0 ? a : b, a, b)));
        while (overall.size() > MAX_ENDED + current.size()) {
            overall.remove(overall.keySet().iterator().next());
        }
    }

    /** A fault stays at its end while that end shows it, since its place is its identity. */
    private static Fault choose(Fault a, Fault b, @Nullable Fault before) {
        if (before != null && a.port().equals(before.port()) != b.port().equals(before.port())) {
            return a.port().equals(before.port()) ? a : b;
        }
        return BY_CLAIM.compare(a, b) >= 0 ? a : b;
    }

    private static Fault spanning(Fault shown, Fault a, Fault b) {
        return shown.during(Math.min(a.firstNanos(), b.firstNanos()), Math.max(a.lastNanos(), b.lastNanos()));
    }

    List<Fault> current() {
        return list(current);
    }

    List<Fault> overall() {
        return list(overall);
    }

    private static List<Fault> list(Map<Key, Fault> faults) {
        return faults.entrySet().stream()
                .filter(entry -> {
                    Fault.Kind higher = OUTRANKED_BY.get(entry.getKey().kind());
                    return higher == null
                            || !faults.containsKey(
                                    new Key(higher, entry.getKey().place()));
                })
                .map(Map.Entry::getValue)
                .sorted(WORST_FIRST)
                .toList();
    }
}
