package weir.store;

import weir.fabric.Nanos;

/** The length of a rollup. One holds the frames that end after its start, up to and including its end. */
public enum Resolution {
    MINUTE(60, 360, "rollup_minute"),
    HOUR(3600, 168, "rollup_hour");

    private final int seconds;
    private final int perPartition;
    private final String table;

    Resolution(int seconds, int perPartition, String table) {
        this.seconds = seconds;
        this.perPartition = perPartition;
        this.table = table;
    }

    public long nanos() {
        return seconds * Nanos.PER_SECOND;
    }

    /** The start of the rollup that holds a frame with this end. */
    public long startOf(long frameEndNanos) {
        return Math.floorDiv(frameEndNanos - 1, nanos()) * nanos();
    }

    /** Rollups are dropped by whole partitions of this length: six hours of minutes, or a week of hours. */
    public long partitionNanos() {
        return perPartition * nanos();
    }

    int seconds() {
        return seconds;
    }

    String table() {
        return table;
    }

    static Resolution ofSeconds(int seconds) {
        return seconds == MINUTE.seconds ? MINUTE : HOUR;
    }
}
