package weir.fabric.counters;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A counter at one width. Most counters exist twice on a port, narrow and in 64 bits, and the two can disagree, so
 * both are kept. There is one instance for each register.
 */
public final class Register {
    /** Every {@link #code} is below this, so it can index an array. */
    public static final int CODE_LIMIT =
            2 * (Arrays.stream(Counter.values()).mapToInt(Counter::code).max().orElseThrow() + 1);

    private static final List<Register> BY_CODE = createAll();

    private final Counter counter;
    private final boolean extended;

    private Register(Counter counter, boolean extended) {
        this.counter = counter;
        this.extended = extended;
    }

    private static List<Register> createAll() {
        return Arrays.stream(Counter.values())
                .sorted(Comparator.comparingInt(Counter::code))
                .flatMap(counter -> Stream.of(new Register(counter, false), new Register(counter, true)))
                .toList();
    }

    static Register of(Counter counter, boolean extended) {
        return BY_CODE.get(2 * (counter.code() - 1) + (extended ? 1 : 0));
    }

    /** The register stored under this code, or none if a later Weir defined it. */
    public static Optional<Register> withCode(int code) {
        return code >= 2 && code < CODE_LIMIT ? Optional.of(BY_CODE.get(code - 2)) : Optional.empty();
    }

    /** The number under which the register is stored and sent. */
    public int code() {
        return 2 * counter.code() + (extended ? 1 : 0);
    }

    public Counter counter() {
        return counter;
    }

    public int bits() {
        return extended ? Long.SIZE : counter.basicBits();
    }

    /** Whether the value is the highest that the register holds. Counters stop there; they do not wrap. */
    public boolean isStuck(long value) {
        return value == highest();
    }

    /** Unsigned. */
    public long highest() {
        return -1L >>> (Long.SIZE - bits());
    }

    public boolean holds(long value) {
        return Long.compareUnsigned(value, highest()) <= 0;
    }

    @Override
    public String toString() {
        return counter.label() + "/" + bits();
    }
}
