package weir.analytics.health;

import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.LinkMapping;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;
import weir.fabric.topology.Topology;

/**
 * One error counter on every link. Each reading is compared with the last one of the same register, however long ago.
 * The narrow and the 64-bit register are followed apart, since either may be stuck or dead, and the one that rose more
 * is believed. A fall is a clearing, and only sets a new base.
 */
final class ErrorTrack {
    /** No link makes this many errors between two readings: the register holds nonsense. */
    private static final long MAX_RISE = 1L << 40;

    private static final long NEVER = 0;

    /** Picks the rises that are not held against a cable. */
    interface Excuse {
        Excuse NONE = (link, from) -> false;

        boolean covers(int link, long fromClock);
    }

    private final long keepNanos;
    private final List<History> histories;
    private long[] firstRead = new long[0];

    ErrorTrack(Counter counter, Duration keep) {
        keepNanos = keep.toNanos();
        histories = List.of(new History(counter.basic()), new History(counter.extended()));
    }

    void remap(LinkMapping mapping) {
        firstRead = mapping.carry(firstRead, new long[mapping.size()]);
        histories.forEach(history -> history.remap(mapping));
    }

    /** @param links the link of each row, or {@link Topology#ABSENT} */
    void read(SweepContext scene, Readings readings, int[] links, Excuse excuse) {
        for (History history : histories) {
            history.forgetUpTo(scene.clock() - keepNanos);
            if (readings.registers().contains(history.register)) {
                history.read(scene, readings, links, excuse);
            }
        }
    }

    /** The links on which the counter rose within the time kept. */
    IntStream risen() {
        BitSet all = new BitSet();
        histories.forEach(history -> all.or(history.risen));
        return all.stream();
    }

    Optional<CounterRises> tally(int link) {
        CounterRises narrow = histories.get(0).tallies[link];
        CounterRises wide = histories.get(1).tallies[link];
        return Optional.ofNullable(narrow == null || (wide != null && wide.total() > narrow.total()) ? wide : narrow);
    }

    boolean roseNear(int link, long start, long end, long margin) {
        CounterRises tally = tally(link).orElse(null);
        return tally != null && tally.roseNear(start, end, margin);
    }

    /** The time that the link's tally covers: the time kept, less if it was first read since, more after a gap. */
    long coveredNanos(int link, CounterRises tally, long clock) {
        return clock - Math.min(tally.first().from(), Math.max(firstRead[link], clock - keepNanos));
    }

    /** When the counter last rose within the time kept; else long ago. */
    long lastRise(int link) {
        return tally(link).map(tally -> tally.last().to()).orElse(NEVER);
    }

    /** When a register that was able to rise was last read. */
    long lastRead(int link) {
        return histories.stream()
                .filter(history -> !history.register.isStuck(history.values[link]))
                .mapToLong(history -> history.readAt[link])
                .max()
                .orElse(NEVER);
    }

    /** Drops the link's rises, and takes it as first read now. */
    void forget(int link, long clock) {
        for (History history : histories) {
            history.tallies[link] = null;
            history.risen.clear(link);
        }
        firstRead[link] = clock;
    }

    /** Whether the counter was able to rise for all the time kept, and did not. */
    boolean stoodStill(int link) {
        return tally(link).isEmpty()
                && histories.stream().noneMatch(history -> history.register.isStuck(history.values[link]))
                && histories.stream().anyMatch(history -> history.readAt[link] - firstRead[link] >= keepNanos);
    }

    private final class History {
        private final Register register;
        private final BitSet risen = new BitSet();
        private long[] values = new long[0];
        private long[] readAt = new long[0];
        private @Nullable CounterRises[] tallies = new CounterRises[0];

        History(Register register) {
            this.register = register;
        }

        void remap(LinkMapping mapping) {
            values = mapping.carry(values, new long[mapping.size()]);
            readAt = mapping.carry(readAt, new long[mapping.size()]);
            tallies = mapping.carry(tallies, new CounterRises[mapping.size()]);
            risen.clear();
            IntStream.range(0, tallies.length)
                    .filter(link -> tallies[link] != null)
                    .forEach(risen::set);
        }

        void forgetUpTo(long clock) {
            for (int link = risen.nextSetBit(0); link >= 0; link = risen.nextSetBit(link + 1)) {
                CounterRises tally = Objects.requireNonNull(tallies[link]);
                tally.forgetUpTo(clock);
                if (tally.total() == 0) {
                    tallies[link] = null;
                    risen.clear(link);
                }
            }
        }

        void read(SweepContext scene, Readings readings, int[] links, Excuse excuse) {
            for (int row = 0; row < links.length; row++) {
                int link = links[row];
                if (link == Topology.ABSENT || !readings.has(row, register)) {
                    continue;
                }
                long value = readings.value(row, register);
                long rise = value - values[link];
                long from = readAt[link];
                if (firstRead[link] == NEVER) {
                    firstRead[link] = scene.clock();
                }
                // From 2^63 up, a value is a count that went below zero.
                boolean sane = values[link] >= 0 && rise < MAX_RISE;
                if (rise > 0 && sane && from != NEVER && from < scene.clock() && !excuse.covers(link, from)) {
                    add(link, new CounterRises.Rise(from, scene.clock(), scene.wallNanos(), rise));
                }
                values[link] = value;
                readAt[link] = scene.clock();
            }
        }

        private void add(int link, CounterRises.Rise rise) {
            CounterRises tally = Objects.requireNonNullElseGet(tallies[link], CounterRises::new);
            tally.add(rise, keepNanos);
            tallies[link] = tally;
            risen.set(link);
        }
    }
}
