package weir.analytics.cables;

import java.util.List;
import java.util.Map;
import weir.analytics.health.Fault;

/**
 * One cable in one sweep, as its check sees it.
 *
 * @param gbps its data rate; NaN if unknown
 * @param utilization of its busier direction since the sweep before; NaN if unknown
 * @param faults those that {@linkplain Fault#blamesCable blame it}
 */
record CableSight(
        long nanos,
        long slotNanos,
        boolean up,
        double gbps,
        double utilization,
        Side near,
        Side far,
        List<Fault> faults) {

    /**
     * @param needed whether the check proves nothing without this end
     * @param values by {@link EndTally#valuesOf}; empty if it did not answer
     */
    record Side(boolean needed, Map<Integer, Long> values) {}

    boolean has(Fault.Kind kind) {
        return faults.stream().anyMatch(fault -> fault.kind() == kind);
    }
}
