package weir.formats.input;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weir.formats.Warning;

/** Collects warnings. Past {@link #PER_FILE} in one file it only counts them. */
public final class WarningLog {
    public static final int PER_FILE = 20;
    private static final int QUOTED_CHARS = 120;

    private final List<Warning> kept = new ArrayList<>();
    private final Map<String, Long> counts = new LinkedHashMap<>();

    public void add(String file, int line, String message) {
        if (counts.merge(file, 1L, Long::sum) <= PER_FILE) {
            kept.add(new Warning(file, line, message));
        }
    }

    public List<Warning> list() {
        List<Warning> all = new ArrayList<>(kept);
        counts.forEach((file, count) -> {
            if (count > PER_FILE) {
                all.add(new Warning(file, 0, "and " + (count - PER_FILE) + " more warnings"));
            }
        });
        return List.copyOf(all);
    }

    /** A piece of input, short enough for a message. */
    public static String quote(String text) {
        String stripped = text.strip();
        return "'" + (stripped.length() > QUOTED_CHARS ? stripped.substring(0, QUOTED_CHARS) + "..." : stripped) + "'";
    }
}
