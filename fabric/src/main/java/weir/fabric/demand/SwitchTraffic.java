package weir.fabric.demand;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.sweep.Slot;

/**
 * The exact traffic between switches, as only a simulation can count it: the bytes that entered the network at one
 * switch, bound for the hosts of another or of the same. Immutable, with 8 bytes for each pair.
 */
public final class SwitchTraffic {
    public static final int MAX_SWITCHES = 4096;

    private final List<Guid> switches;
    private final Slot span;
    private final long[] bytes;

    /** @param bytes row by row, with a row for each source */
    public SwitchTraffic(List<Guid> switches, Slot span, long[] bytes) {
        if (switches.size() > MAX_SWITCHES || bytes.length != switches.size() * switches.size()) {
            throw new IllegalArgumentException(
                    bytes.length + " values are no traffic matrix of " + switches.size() + " switches");
        }
        this.switches = List.copyOf(switches);
        this.span = span;
        this.bytes = bytes.clone();
    }

    /** In a simulation's trace, a switch's place in this list is its router's number. */
    public List<Guid> switches() {
        return switches;
    }

    /** The time in which the bytes were counted. */
    public Slot span() {
        return span;
    }

    public long bytes(int source, int destination) {
        return bytes[source * switches.size() + Objects.checkIndex(destination, switches.size())];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SwitchTraffic that
                && switches.equals(that.switches)
                && span.equals(that.span)
                && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return 31 * span.hashCode() + Arrays.hashCode(bytes);
    }
}
