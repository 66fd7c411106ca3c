package weir.guard;

import org.jspecify.annotations.Nullable;

/**
 * What a guard has to say.
 *
 * @param advice the server's number for the tables that this is about
 */
public record GuardStatus(@Nullable Long advice, State state, String detail) {
    /** The names, in camel case, are public. */
    public enum State {
        /** OpenSM's own engine routes, and nothing else is wanted. */
        IDLE,
        LOADING,
        /** The switches were read, and hold the advice. */
        HOLDING,
        /** They hold it with some routes moved. */
        REPAIRED,
        /** The tables are in place, but another subnet manager is the master. */
        STANDBY,
        /** Tables are wanted, but OpenSM's own engine routes for now. */
        HANDED_BACK,
        /** The advice will not be loaded. */
        REFUSED,
        /** The fabric cannot be read, or OpenSM does not load the file. */
        FAILED
    }
}
