package weir.store;

import java.util.Map;
import weir.fabric.FabricId;

/** For some fabrics, the time before which their blocks may go. Those of any other fabric stay. */
record Cuts(Map<FabricId, Long> beforeNanos) {
    static final Cuts NONE = new Cuts(Map.of());

    /** In the order of {@link #nanos}. */
    String[] fabrics() {
        return beforeNanos.keySet().stream().map(FabricId::value).toArray(String[]::new);
    }

    long[] nanos() {
        return beforeNanos.values().stream().mapToLong(Long::longValue).toArray();
    }
}
