package weir.advisor.check;

import java.util.List;
import weir.fabric.PortId;

/**
 * Whether tables deliver everything without deadlock, with all traffic on one virtual lane.
 *
 * @param unreachable ordered pairs of hosts' ports without a route that delivers
 * @param looping those of them whose packets circle for ever
 * @param loop the links of one credit loop in the traffic between hosts, in order; empty if there is none
 * @param unreachableAnywhere pairs of a switch and any LID, switches' and aggregation nodes' included
 * @param creditLoopAnywhere with the traffic from and to switches counted too
 * @param examples a few of the undelivered pairs, each as a sentence that says where the route ends
 * @param unchecked the destinations whose routes are not all known: a dump left out their LID, or they have none
 */
public record Safety(
        long unreachable,
        long looping,
        List<PortId> loop,
        long unreachableAnywhere,
        boolean creditLoopAnywhere,
        List<String> examples,
        List<String> unchecked) {
    /** Which traffic it takes to close a credit loop, the mildest first. */
    public enum CreditLoop {
        NONE,
        /** Only once the traffic from and to switches and aggregation nodes counts too. */
        WITH_SWITCHES,
        BETWEEN_HOSTS
    }

    public CreditLoop creditLoop() {
        if (!loop.isEmpty()) {
            return CreditLoop.BETWEEN_HOSTS;
        }
        return creditLoopAnywhere ? CreditLoop.WITH_SWITCHES : CreditLoop.NONE;
    }

    public boolean isSafe() {
        return unreachable == 0 && loop.isEmpty();
    }
}
