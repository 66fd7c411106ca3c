package weir.analytics.health;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.function.Predicate;

/** The recent rises of one register on one port. Rises close in time are joined, so it stays small at any sweep rate. */
final class CounterRises {
    private static final int PARTS = 48;

    /** The register rose by {@code count} between two readings, on the scene's clock. The wall time is of the later. */
    record Rise(long from, long to, long wallNanos, long count) {
        boolean isNear(long start, long end, long margin) {
            return from - margin < end && start <= to + margin;
        }
    }

    private final Deque<Rise> rises = new ArrayDeque<>(2);
    private long total;

    void add(Rise rise, long keepNanos) {
        Rise last = rises.peekLast();
        if (last != null && rise.to() - last.from() <= keepNanos / PARTS) {
            rises.removeLast();
            rises.add(new Rise(last.from(), rise.to(), rise.wallNanos(), last.count() + rise.count()));
        } else {
            rises.add(rise);
        }
        total += rise.count();
    }

    void forgetUpTo(long clock) {
        while (!rises.isEmpty() && first().to() <= clock) {
            total -= rises.removeFirst().count();
        }
    }

    /** A copy that lacks some rises. */
    CounterRises without(Predicate<Rise> excused) {
        CounterRises rest = new CounterRises();
        rises.stream().filter(excused.negate()).forEach(rest.rises::add);
        rest.total = rest.rises.stream().mapToLong(Rise::count).sum();
        return rest;
    }

    /** The longest time between two rises. */
    long longestPause() {
        long longest = 0;
        long reached = first().from();
        for (Rise rise : rises) {
            longest = Math.max(longest, rise.from() - reached);
            reached = rise.to();
        }
        return longest;
    }

    long total() {
        return total;
    }

    Collection<Rise> rises() {
        return rises;
    }

    Rise first() {
        return rises.getFirst();
    }

    Rise last() {
        return rises.getLast();
    }

    boolean roseNear(long start, long end, long margin) {
        for (Rise rise : rises) {
            if (rise.isNear(start, end, margin)) {
                return true;
            }
        }
        return false;
    }
}
