package weir.fabric;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A 64-bit InfiniBand identifier of a node, port or system. It orders as an unsigned number. */
public record Guid(long value) implements Comparable<Guid> {
    /** Reads hex in either case, with or without {@code 0x}, leading zeros or sysfs's colons. */
    public static Guid parse(String text) {
        String digits = text.strip().replace(":", "");
        int start = digits.regionMatches(true, 0, "0x", 0, 2) ? 2 : 0;
        try {
            if (start < digits.length()) {
                return new Guid(HexFormat.fromHexDigitsToLong(digits, start, digits.length()));
            }
        } catch (IllegalArgumentException notHex) {
            // Reported below.
        }
        throw new IllegalArgumentException("'" + text + "' is not a GUID: expected up to 16 hex digits");
    }

    /** A device that was given no GUID shows zeros, which tell it from no other. */
    public static @Nullable Guid unlessZero(@Nullable Guid guid) {
        return guid == null || guid.value == 0 ? null : guid;
    }

    // Written out because a record's own are slow until compiled, and short commands hash millions of these.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Guid that && value == that.value;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(value * 0x9E3779B97F4A7C15L);
    }

    @Override
    public int compareTo(Guid other) {
        return Long.compareUnsigned(value, other.value);
    }

    @Override
    public String toString() {
        return "0x" + HexFormat.of().toHexDigits(value);
    }
}
