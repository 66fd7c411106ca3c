package weir.fabric;

import java.util.regex.Pattern;

/** The chosen, lasting name of a fabric. Its alphabet is safe in addresses, message keys and file names. */
public record FabricId(String value) implements Comparable<FabricId> {
    public static final String PATTERN = "[A-Za-z0-9][A-Za-z0-9._-]{0,63}";
    private static final Pattern VALID = Pattern.compile(PATTERN);

    public FabricId {
        if (!VALID.matcher(value).matches()) {
            throw new IllegalArgumentException("'" + value + "' is not a fabric id: use up to 64 letters, digits, "
                    + "dots, hyphens and underscores, starting with a letter or digit");
        }
    }

    @Override
    public int compareTo(FabricId other) {
        return value.compareTo(other.value);
    }

    @Override
    public String toString() {
        return value;
    }
}
