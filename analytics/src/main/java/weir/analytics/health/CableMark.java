package weir.analytics.health;

import java.time.Duration;
import weir.fabric.PortId;

/** What is being done about a cable, as far as that bears on its faults. It holds from the first sweep after its time. */
public record CableMark(PortId end, PortId peer, long nanos, Work work) {
    /** After a repair, a link gets this long to train, counted from when it is up. */
    public static final Duration SETTLING = Duration.ofMinutes(2);

    /** Each holds until the cable's next mark. */
    public enum Work {
        NONE,
        /** Someone will come and reseat it, though it may be in use. */
        EXPECTED,
        /** Nothing relies on it, so what hands do to it is only worth knowing. */
        OUT_OF_SERVICE,
        /** Its errors and downs so far no longer count. */
        DONE
    }
}
