package weir.monitor.advice;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What the guard beside one subnet manager last said.
 *
 * @param name its host's
 * @param advice the number of the approved advice that it is working on
 */
public record GuardReport(String name, @Nullable Long advice, State state, String detail, Instant at) {
    /** What it is doing. */
    public enum State {
        /** OpenSM's own engine routes, and nothing is approved. */
        IDLE,
        LOADING,
        /** The switches are confirmed to hold the advice. */
        HOLDING,
        /** They hold it, with routes moved around dead or drained links, or to new hosts. */
        REPAIRED,
        /** Its OpenSM is not the master. */
        STANDBY,
        /** Advice is approved, but OpenSM's own engine routes for now. */
        HANDED_BACK,
        /** It will not load this advice. */
        REFUSED,
        /** It cannot read the fabric, or OpenSM does not load the file. */
        FAILED;

        boolean holdsAdvice() {
            return this == HOLDING || this == REPAIRED;
        }

        boolean steersRoutes() {
            return this == LOADING || holdsAdvice();
        }

        boolean leavesRoutesToOpenSm() {
            return this == IDLE || this == HANDED_BACK;
        }
    }
}
