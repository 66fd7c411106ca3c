package weir.fabric;

import org.jspecify.annotations.Nullable;

/** A unicast address, given out by the subnet manager. It can change, so it is never an identity. */
public record Lid(int value) implements Comparable<Lid> {
    public static final int MAX_UNICAST = 0xBFFF;

    public Lid {
        if (!isUnicast(value)) {
            throw new IllegalArgumentException("LID " + value + " is outside 1 to " + MAX_UNICAST);
        }
    }

    public static boolean isUnicast(long value) {
        return value >= 1 && value <= MAX_UNICAST;
    }

    /** Null for any other value, such as the 0 of a port that no subnet manager has reached. */
    public static @Nullable Lid ifUnicast(long value) {
        return isUnicast(value) ? new Lid((int) value) : null;
    }

    @Override
    public int compareTo(Lid other) {
        return Integer.compare(value, other.value);
    }

    @Override
    public String toString() {
        return Integer.toString(value);
    }
}
