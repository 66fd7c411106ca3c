package weir.ingest.tools;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A subnet's M_Key. It also allows changes to the fabric, so it never prints itself. */
public record ManagementKey(long value) {
    public static final ManagementKey NONE = new ManagementKey(0);

    private static final Pattern KEY = Pattern.compile("(?i)0x([0-9a-f]{1,16})|(\\d{1,19})");

    /** @throws IllegalArgumentException without the text, if it is neither blank nor a key */
    public static ManagementKey parse(String text) {
        if (text.isBlank()) {
            return NONE;
        }
        Matcher key = KEY.matcher(text.strip());
        if (!key.matches()) {
            throw new IllegalArgumentException(
                    "WEIR_MANAGEMENT_KEY must be a decimal number, or 0x and up to 16 hex digits");
        }
        return new ManagementKey(
                key.group(1) != null ? Long.parseUnsignedLong(key.group(1), 16) : Long.parseUnsignedLong(key.group(2)));
    }

    public boolean isSet() {
        return value != 0;
    }

    /** The key as a configuration file for the tools, which read it after the machine's own. */
    String configuration() {
        return "m_key=0x" + Long.toHexString(value) + "\n";
    }

    @Override
    public String toString() {
        return isSet() ? "(hidden)" : "(none)";
    }
}
