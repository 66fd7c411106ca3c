package weir.store;

import java.util.Map;
import weir.fabric.FabricId;

/** For some fabrics, the time before which their blocks may go. Those of any other fabric stay. */
record RetentionCutoffs(Map<FabricId, Long> beforeNanos) {
    static final RetentionCutoffs NONE = new RetentionCutoffs(Map.of());

    /** In the order of {@link #nanos}. */
    String[] fabrics() {
        return beforeNanos.keySet().stream().map(FabricId::value).toArray(String[]::new);
    }

    long[] nanos() {
        return beforeNanos.values().stream().mapToLong(Long::longValue).toArray();
    }
}
