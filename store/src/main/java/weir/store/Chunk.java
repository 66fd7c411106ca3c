package weir.store;

/**
 * The blocks of every fabric in one stretch of time: a chunk of the hypertable, or a native partition.
 *
 * @param table its qualified name, fit for SQL
 * @param toNanos the first time that it does not hold
 */
record Chunk(String table, long fromNanos, long toNanos) {
    boolean holds(long nanos) {
        return fromNanos <= nanos && nanos < toNanos;
    }
}
