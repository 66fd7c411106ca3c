package weir.simulator.flit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Events of later cycles, in a ring of days that grows to the longest delay. Adding and draining cost O(1) an event. */
final class Calendar<T> {
    private final Deque<List<T>> spare = new ArrayDeque<>();
    private @Nullable List<T>[] ring = newRing(16);
    private long today;
    private int busyDays;

    /** The cycle must lie after the one last drained. */
    void add(long cycle, T event) {
        if (cycle - today >= ring.length) {
            widen(cycle);
        }
        int slot = slot(cycle, ring);
        List<T> day = ring[slot];
        if (day == null) {
            day = spare.isEmpty() ? new ArrayList<>() : spare.pop();
            ring[slot] = day;
            busyDays++;
        }
        day.add(event);
    }

    /** Hands over a cycle's events in the order of adding. Cycles may be left out only while the calendar is empty. */
    void drain(long cycle, Consumer<T> action) {
        today = cycle;
        List<T> day = ring[slot(cycle, ring)];
        if (day == null) {
            return;
        }
        ring[slot(cycle, ring)] = null;
        busyDays--;
        for (int i = 0; i < day.size(); i++) {
            action.accept(day.get(i));
        }
        day.clear();
        spare.push(day);
    }

    boolean isEmpty() {
        return busyDays == 0;
    }

    private void widen(long cycle) {
        @Nullable List<T>[] wider = newRing(2 * Integer.highestOneBit(Math.toIntExact(cycle - today)));
        for (long day = today; day < today + ring.length; day++) {
            wider[slot(day, wider)] = ring[slot(day, ring)];
        }
        ring = wider;
    }

    private static int slot(long cycle, @Nullable Object[] ring) {
        return (int) cycle & (ring.length - 1);
    }

    @SuppressWarnings("unchecked")
    private static <T> @Nullable List<T>[] newRing(int days) {
        return (List<T>[]) new List<?>[days];
    }
}
