package weir.monitor.history;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weir.fabric.PortId;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;

/** The error counters of a few ports over consecutive sweeps. */
public final class ErrorCounts {
    private static final List<Counter> COUNTERS = Arrays.stream(Counter.values())
            .filter(counter -> counter.kind() == Counter.Kind.ERROR
                    || counter.kind() == Counter.Kind.TRANSPORT
                    || counter == Counter.LINK_RETRANSMISSIONS
                    || counter == Counter.EFFECTIVE_ERRORS)
            .toList();

    private final Map<PortId, Map<Counter, Count>> byPort = new TreeMap<>();

    /**
     * One counter of one port. Values are unsigned.
     *
     * @param rise since the first reading, or null if there was only one; a lower bound if it was cleared or is stuck
     */
    public record Count(
            PortId port,
            Register register,
            long value,
            @Nullable Long rise,
            boolean cleared) {
        Count then(Register next, long now) {
            if (!next.equals(register)) {
                return new Count(port, next, now, rise, cleared);
            }
            boolean fell = Long.compareUnsigned(now, value) < 0;
            long before = rise == null ? 0 : rise;
            return new Count(port, next, now, before + (fell ? now : now - value), cleared || fell);
        }
    }

    void add(Readings readings, Predicate<PortId> wanted) {
        for (int row = 0; row < readings.size(); row++) {
            if (wanted.test(readings.portId(row))) {
                add(readings, row);
            }
        }
    }

    private void add(Readings readings, int row) {
        PortId port = readings.portId(row);
        Map<Counter, Count> counts = byPort.computeIfAbsent(port, key -> new EnumMap<>(Counter.class));
        for (Counter counter : COUNTERS) {
            Register register = readings.has(row, counter.extended()) ? counter.extended() : counter.basic();
            if (readings.has(row, register)) {
                long value = readings.value(row, register);
                counts.merge(
                        counter,
                        new Count(port, register, value, null, false),
                        (before, now) -> before.then(register, value));
            }
        }
    }

    List<Count> all() {
        return byPort.values().stream()
                .flatMap(counts -> counts.values().stream())
                .toList();
    }
}
