package weir.store;

import java.util.stream.IntStream;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;

/**
 * What the database has left for a recording.
 *
 * @param chunkNanos the span of each chunk that a recording's counters are put in
 * @param freeChunks how many more there may be
 */
public record UploadRoom(long budgetBytes, long usedBytes, long freeBytes, long chunkNanos, int freeChunks) {
    static final int BYTES_A_SWEEP = 600;
    private static final int BYTES_A_COUNTER = 3;

    /** An estimate, without its documents. */
    public static long storedBytes(Sweep sweep) {
        Topology topology = sweep.state().topology();
        long ports = sweep.readings().size();
        long switches = IntStream.range(0, topology.nodeCount())
                .filter(topology::isSwitch)
                .count();
        long blocks = switches == 0 ? ports : Math.min(ports, switches);
        int bytesAPort = Math.max(
                RawData.BYTES_A_PORT,
                BYTES_A_COUNTER * sweep.readings().registers().size());
        return BYTES_A_SWEEP + blocks * RawData.BYTES_A_BLOCK + ports * bytesAPort;
    }
}
