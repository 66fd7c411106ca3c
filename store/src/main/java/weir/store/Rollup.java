package weir.store;

import weir.fabric.FabricId;
import weir.fabric.Provenance;
import weir.fabric.sweep.Digest;

/**
 * One minute or hour of a fabric, without its ports.
 *
 * @param firstNanos the start of its first frame
 * @param lastNanos the end of its last frame
 * @param readings how many port readings it was made from
 * @param provenance of its last frame
 * @param topology the version of its last frame's cables, for {@link Rollups#topology}
 */
public record Rollup(Key key, long firstNanos, long lastNanos, long readings, Provenance provenance, Digest topology) {
    public record Key(FabricId fabric, Resolution resolution, long startNanos) {
        public long endNanos() {
            return startNanos + resolution.nanos();
        }
    }
}
