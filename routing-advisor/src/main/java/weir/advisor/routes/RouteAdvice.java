package weir.advisor.routes;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.advisor.LinkLoads;
import weir.advisor.Score;
import weir.advisor.check.Safety;
import weir.advisor.check.Transition;
import weir.fabric.Guid;
import weir.fabric.routing.ForwardingTables;

/**
 * Forwarding tables that have passed the checker, and what to expect of them.
 *
 * @param tables complete; those in force if the advice is to change nothing
 * @param previous the tables to go back to: those in force, with the entries that a dump left out filled in; empty if
 *     none were given
 * @param changes each changed entry, unless the tables are fresh
 * @param before null without tables in force
 * @param notes what the operator should know, the conclusion first
 * @param transition of the change made in its stages; null without tables in force
 */
public record RouteAdvice(
        Outcome outcome,
        Basis basis,
        ForwardingTables tables,
        ForwardingTables previous,
        long changedEntries,
        List<Change> changes,
        @Nullable Score before,
        Score after,
        Safety safety,
        @Nullable Transition transition,
        List<String> notes,
        LinkLoads loads) {
    /** What the advice comes to. */
    public enum Outcome {
        FRESH_TABLES,
        REBALANCED,
        NOTHING_TO_GAIN,
        /** The bottleneck is a host's own link. */
        ROUTING_CANNOT_HELP,
        /** The demand could not be told from the counters. */
        CANNOT_TELL;

        public boolean changesTables() {
            return this == FRESH_TABLES || this == REBALANCED;
        }
    }

    /** The traffic that the scores are for. */
    public enum Basis {
        GIVEN_DEMAND,
        ESTIMATED_DEMAND,
        /** Every adapter of the main role sending to every other. */
        ASSUMED_ALL_TO_ALL
    }

    /** A switch sends a LID by another port. */
    public record Change(Guid guid, int lid, int fromPort, int toPort, String reason) {}
}
