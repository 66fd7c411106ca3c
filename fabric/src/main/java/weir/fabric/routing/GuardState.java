package weir.fabric.routing;

/** What a guard is doing. The names, in camel case, are public. */
public enum GuardState {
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

    public boolean holdsAdvice() {
        return this == HOLDING || this == REPAIRED;
    }

    public boolean steersRoutes() {
        return this == LOADING || holdsAdvice();
    }

    public boolean leavesRoutesToOpenSm() {
        return this == IDLE || this == HANDED_BACK;
    }
}
