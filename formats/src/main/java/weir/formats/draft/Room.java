package weir.formats.draft;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.formats.UnusableInputException;

/** The memory that one read may fill. Readers take room for a thing before they keep it. */
public final class Room {
    /** A thing, and an estimate of its bytes at their peak: when what was read is put together and reported. */
    public enum Item {
        NODE("nodes", 1024),
        CABLE("cables", 1024),
        HOST("host names", 128),
        PORT("ports", 256),
        TABLE_ENTRY("table entries", 4),
        COUNTED_PORT("ports with counters", 4096),
        VALUE("values", 12),
        SWEEP("sweeps", 4096),
        ROW("rows", 512),
        SIGNAL("readings of signals", 1536),
        TELEMETRY_ROW("rows of telemetry", 3072);

        private final String plural;
        private final int bytes;

        Item(String plural, int bytes) {
            this.plural = plural;
            this.bytes = bytes;
        }
    }

    private final long bytes;
    private final long[] held = new long[Item.values().length];
    private long taken;

    public Room(long bytes) {
        this.bytes = bytes;
    }

    public static Room unlimited() {
        return new Room(Long.MAX_VALUE);
    }

    /** How many more of these would fit. */
    public long left(Item item) {
        return (bytes - taken) / item.bytes;
    }

    public void take(Item item) {
        take(item, 1);
    }

    void takeIf(boolean isNew, Item item) {
        take(item, isNew ? 1 : 0);
    }

    /** @throws UnusableInputException if they do not fit */
    public void take(Item item, long count) {
        if (count > left(item)) {
            throw refusal(item, count);
        }
        count(item, count);
    }

    public void release(Item item, long count) {
        count(item, -count);
    }

    @SuppressWarnings("EnumOrdinal") // This runs for every row, and an EnumMap would box the count.
    private void count(Item item, long count) {
        held[item.ordinal()] += count;
        taken += count * item.bytes;
    }

    @SuppressWarnings("EnumOrdinal")
    private UnusableInputException refusal(Item wanted, long count) {
        String contents = Stream.of(Item.values())
                .filter(item -> item == wanted || held[item.ordinal()] > 0)
                .map(item -> (held[item.ordinal()] + (item == wanted ? count : 0)) + " " + item.plural)
                .collect(Collectors.joining(", "));
        return UnusableInputException.pastLimit("past the limit of " + (bytes >> 20) + " MiB of memory, at " + contents
                + "; give only the files that are needed, or give Weir more with -Xmx in WEIR_JAVA_OPTIONS");
    }
}
