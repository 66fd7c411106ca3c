package weir.simulator.messages;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.LongConsumer;
import weir.simulator.flit.PacketSource;

/** What is to happen in later cycles. Actions of one cycle keep the order of adding. O(log n) an action. */
final class Agenda {
    private record Entry(long cycle, long number, LongConsumer action) {}

    private final PriorityQueue<Entry> entries =
            new PriorityQueue<>(Comparator.comparingLong(Entry::cycle).thenComparingLong(Entry::number));
    private long added;
    private long next = PacketSource.NEVER;

    /** @param action is told its cycle */
    void at(long cycle, LongConsumer action) {
        entries.add(new Entry(cycle, added++, action));
        next = Math.min(next, cycle);
    }

    /** The cycle of the first action, or {@link PacketSource#NEVER}. */
    long next() {
        return next;
    }

    void runThrough(long cycle) {
        while (next <= cycle) {
            Entry entry = entries.remove();
            next = entries.isEmpty() ? PacketSource.NEVER : entries.element().cycle();
            entry.action().accept(entry.cycle());
        }
    }
}
