package weir.formats.ibdiagnet;

import java.util.Locale;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.fabric.counters.Register;
import weir.formats.draft.PortValues;
import weir.formats.profiles.CounterProfile;

/** How ibdiagnet writes numbers, names and what it does not know. */
final class Values {
    private static final Set<String> UNKNOWN = Set.of("", "-1", "-2", "n/a", "na", "err", "error", "nan");

    private Values() {}

    static boolean isUnknown(String text) {
        return text.length() <= "error".length() && UNKNOWN.contains(text.toLowerCase(Locale.ROOT));
    }

    /** An unsigned number, in decimal or with {@code 0x}. */
    static OptionalLong number(String text) {
        if (isUnknown(text)) {
            return OptionalLong.empty();
        }
        long value = text.regionMatches(true, 0, "0x", 0, 2)
                ? Long.parseUnsignedLong(text.substring(2), 16)
                : Long.parseUnsignedLong(text);
        // The marks -1 and -2 also come out as unsigned 64-bit numbers.
        return value == -1 || value == -2 ? OptionalLong.empty() : OptionalLong.of(value);
    }

    /** A name without what its spellings differ in: letter case, spaces and underscores. */
    static String key(String name) {
        StringBuilder key = new StringBuilder(name.length());
        for (int at = 0; at < name.length(); at++) {
            if (Character.isLetterOrDigit(name.charAt(at))) {
                key.append(Character.toLowerCase(name.charAt(at)));
            }
        }
        return key.toString();
    }

    static @Nullable Register register(String name) {
        return CounterProfile.IBDIAGNET
                .find(name)
                .map(meaning -> meaning.wide()
                        ? meaning.counter().extended()
                        : meaning.counter().basic())
                .orElse(null);
    }

    /** Leaves the register unknown where ibdiagnet marks it as one that the port lacks or did not answer for. */
    static void put(PortValues values, Register register, String text) {
        OptionalLong value = text.equalsIgnoreCase("overflow") ? OptionalLong.of(register.highest()) : number(text);
        if (value.isPresent() && register.holds(value.getAsLong())) {
            values.put(register, value.getAsLong());
        }
    }
}
