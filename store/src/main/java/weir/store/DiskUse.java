package weir.store;

import java.util.OptionalLong;

/**
 * What the disk budget is spent on, in bytes.
 *
 * @param rawBytes the blocks of raw counters
 * @param tableBytes every table with its indexes, the blocks included
 * @param besideBytes what lies beside the tables: the embedded database's log and the embedded Kafka
 * @param oldestRawNanos the oldest slot whose counters a monitored fabric still has
 */
public record DiskUse(long budgetBytes, long rawBytes, long tableBytes, long besideBytes, OptionalLong oldestRawNanos) {
    public long usedBytes() {
        return tableBytes + besideBytes;
    }
}
