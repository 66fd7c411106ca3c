package weir.advisor.check;

import java.util.List;
import weir.advisor.AdviceException;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.TableWalk;
import weir.fabric.topology.Topology;

/**
 * Judges the static routes of forwarding tables, in time linear in their entries. Deadlock is judged by Dally and
 * Seitz's rule: routes on one virtual lane are free of it if the graph of which link waits for which has no cycle.
 */
public final class Checker {
    private Checker() {}

    /** A switch without a table delivers nothing. A route that meets an unknown entry is left out of the counts. */
    public static Safety check(Topology topology, ForwardingTables tables) {
        return new Survey(topology, tables).safety();
    }

    /** What can go wrong while any of the switches hold the old tables and the rest the new. */
    public static Transition transition(Topology topology, ForwardingTables before, ForwardingTables after) {
        return new Changeover(topology, new TableWalk(topology, before), new TableWalk(topology, after)).transition();
    }

    /** Whether the change has no hazard, or none but a credit loop that the old tables have by themselves. */
    public static boolean isSafeStep(Topology topology, ForwardingTables before, ForwardingTables after) {
        return transition(topology, before, after).hazards().stream().allMatch(Transition.OLD_LOOP::equals);
    }

    /** @throws AdviceException unless each switch has a table, each table a switch, and both have the same LIDs */
    public static void requireFit(Topology topology, ForwardingTables tables) {
        List<String> misfits = TableMismatches.of(topology, tables);
        if (!misfits.isEmpty()) {
            throw new AdviceException("The tables do not fit the topology. " + String.join(" ", misfits));
        }
    }
}
