package weir.guard;

import java.util.List;
import java.util.Optional;
import weir.advisor.AdviceException;
import weir.advisor.check.Checker;
import weir.advisor.check.Safety;
import weir.advisor.stages.Stages;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Topology;

/**
 * The tables to load next, one after another.
 *
 * @param stages never empty: if nothing is to change, the tables that the switches hold
 * @param reachesGoal otherwise they only mend what the switches hold, or keep it
 */
record LoadPlan(List<PortRoutes> stages, boolean reachesGoal) {
    /**
     * @param held on the live topology
     * @param goal on the part of it that routes may use
     * @throws AdviceException if no safe tables exist
     */
    static LoadPlan from(PortRoutes held, PortRoutes goal) {
        Topology live = held.topology();
        requireSafe(live, goal);
        Safety safety = Checker.check(live, held.tables());
        // Hosts that are cut off do not wait for a long way round, nor for the search for one.
        Optional<List<ForwardingTables>> toGoal = safety.unreachable() == 0
                ? Stages.between(live, held.tables(), goal.tables())
                : Optional.of(List.of(goal.tables()))
                        .filter(one -> Checker.isSafeStep(live, held.tables(), goal.tables()));
        if (toGoal.isPresent()) {
            return of(held, toGoal.get(), true);
        }
        PortRoutes nearest = safety.loop().isEmpty() ? held.repairedFor(goal.topology()) : goal;
        requireSafe(live, nearest);
        List<ForwardingTables> stages = safety.isSafe()
                ? Stages.between(live, held.tables(), nearest.tables()).orElse(List.of())
                : Stages.mending(live, held.tables(), nearest.tables());
        return of(held, stages, !stages.isEmpty() && nearest.tables().equals(goal.tables()));
    }

    PortRoutes last() {
        return stages.get(stages.size() - 1);
    }

    private static LoadPlan of(PortRoutes held, List<ForwardingTables> stages, boolean reachesGoal) {
        Topology live = held.topology();
        return new LoadPlan(
                stages.isEmpty()
                        ? List.of(held)
                        : stages.stream()
                                .map(stage -> new PortRoutes(live, stage))
                                .toList(),
                reachesGoal);
    }

    private static void requireSafe(Topology live, PortRoutes routes) {
        Safety safety = Checker.check(live, routes.tables());
        if (!safety.isSafe()) {
            throw new AdviceException("No safe tables were found. " + String.join(" ", safety.examples()));
        }
    }
}
