package weir.analytics;

import java.util.List;
import weir.fabric.Guid;
import weir.fabric.PortId;

/**
 * Something that is wrong now. Its kind and place are its identity: while they recur, it is the same trouble.
 *
 * @param kind a word in camel case, such as {@code collidingRoutes} or {@code symbolErrors}
 * @param place port 0 stands for the whole node
 * @param sentence what is wrong, where, and what to do about it
 * @param jobs the ids of the jobs that it slows
 */
public record Finding(String kind, PortId place, Severity severity, String sentence, List<String> jobs) {
    /** The place of a trouble that lies at no node. None has this GUID. */
    public static final PortId WHOLE_FABRIC = new PortId(new Guid(0), 0);

    /** From least to most. */
    public enum Severity {
        /** Worth knowing, but no reason to wake anyone, so it opens no incident. */
        INFO,
        WARNING,
        CRITICAL
    }

    public Finding {
        jobs = List.copyOf(jobs);
    }
}
