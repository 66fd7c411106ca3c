package weir.analytics.frame;

import java.nio.ByteBuffer;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.sweep.Digest;

/**
 * The ports of one {@link RolledBlock}: those of a switch and of the adapters cabled to it.
 *
 * @param gbps each link's data rate, or NaN
 * @param waitBytes the wait unit that each port reported, or 0
 */
@SuppressWarnings("ArrayRecordComponent")
public record RolledPorts(Guid anchor, long[] guids, int[] ports, double[] gbps, int[] waitBytes) {
    public int size() {
        return guids.length;
    }

    public PortId portId(int row) {
        return new PortId(new Guid(guids[row]), ports[row]);
    }

    /** Equal for equal contents, and only for them. */
    public Digest digest() {
        ByteBuffer all = ByteBuffer.allocate(Long.BYTES * (1 + 3 * size())).putLong(anchor.value());
        for (int row = 0; row < size(); row++) {
            all.putLong(guids[row]).putInt(ports[row]).putDouble(gbps[row]).putInt(waitBytes[row]);
        }
        return Digest.of(all.array());
    }
}
