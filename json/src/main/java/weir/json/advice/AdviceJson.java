package weir.json.advice;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.advisor.LinkLoads;
import weir.advisor.Score;
import weir.advisor.check.Safety;
import weir.advisor.check.Transition;
import weir.advisor.remedies.GuidFiles;
import weir.advisor.routes.RouteAdvice;
import weir.advisor.routes.RouteAdvice.Basis;
import weir.advisor.routes.RouteAdvice.Outcome;
import weir.advisor.routes.Steps;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.demand.Roles;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;
import weir.json.Json;

/**
 * Advice on forwarding tables, and what to expect of it. Its figures are predictions.
 *
 * @param before null without tables in force
 * @param changes empty for fresh tables
 * @param transition null without tables in force
 * @param steps null if the advice is to change nothing
 */
public record AdviceJson(
        Outcome outcome,
        Basis basis,
        long changedEntries,
        @Nullable ScoreJson before,
        ScoreJson after,
        OverloadedLinksJson overloadedLinks,
        List<ChangeJson> changes,
        SafetyJson safety,
        @Nullable TransitionJson transition,
        List<String> notes,
        @Nullable StepsJson steps) {
    /**
     * @param worstLoad what is offered to the fullest link between switches, over its rate
     * @param stretch the harmonic mean over the jobs, by their traffic
     * @param jobSpeed one over that
     */
    public record ScoreJson(
            @Nullable Double worstLoad,
            @Nullable Double stretch,
            @Nullable Double jobSpeed,
            List<JobStretchJson> jobs) {
        public static ScoreJson of(Score score) {
            return new ScoreJson(
                    Json.figure(score.worstLoad()),
                    Json.figure(1 / score.jobSpeed()),
                    Json.figure(score.jobSpeed()),
                    JobStretchJson.of(score));
        }
    }

    /** How many directions of links between switches are offered over 1.1 times their rate. Null is unknown. */
    public record OverloadedLinksJson(
            @Nullable Integer before, @Nullable Integer after) {}

    /**
     * A switch sends a LID by another port.
     *
     * @param destination the name of the LID's node
     */
    public record ChangeJson(
            Guid guid, String name, int lid, @Nullable String destination, int fromPort, int toPort, String reason) {
        static ChangeJson of(RouteAdvice.Change change, Topology topology) {
            return new ChangeJson(
                    change.guid(),
                    topology.node(change.guid())
                            .map(Node::displayName)
                            .orElse(change.guid().toString()),
                    change.lid(),
                    topology.owner(new Lid(change.lid()))
                            .flatMap(port -> topology.node(port.guid()))
                            .map(Node::displayName)
                            .orElse(null),
                    change.fromPort(),
                    change.toPort(),
                    change.reason());
        }
    }

    /**
     * Whether the change is safe while some switches hold the old tables and some the new. Advice is judged in its
     * stages, and tables that are only checked in one direct step.
     *
     * @param stages how many sets of tables, loaded one after another, make the change safely; null if no way is known
     * @param creditLoopBefore that of the old tables by themselves; null if it is not known
     */
    public record TransitionJson(
            boolean safe,
            long newlyUnreachable,
            List<String> hazards,
            @Nullable Integer stages,
            Safety.@Nullable CreditLoop creditLoopBefore) {
        static TransitionJson of(Transition transition) {
            return new TransitionJson(
                    transition.newlyUnreachable() == 0 && transition.hazards().isEmpty(),
                    transition.newlyUnreachable(),
                    transition.hazards(),
                    transition.stages(),
                    transition.creditLoopBefore());
        }
    }

    /** How to apply the tables, how to go back, and the cautious way that needs no tables. */
    public record StepsJson(String warning, List<StepJson> apply, List<StepJson> back, List<StepJson> cautious) {
        static StepsJson of(Steps steps) {
            return new StepsJson(steps.warning(), list(steps.apply()), list(steps.back()), list(steps.cautious()));
        }

        private static List<StepJson> list(List<Steps.Step> steps) {
            return steps.stream()
                    .map(step -> new StepJson(step.text(), step.command()))
                    .toList();
        }
    }

    /** @param command null where the step is an edit */
    public record StepJson(String text, @Nullable String command) {}

    /** With the GUID files under the names that the API gives them. */
    public static AdviceJson of(RouteAdvice advice, Topology topology, String tablesPath) {
        return of(advice, topology, tablesPath, "roots.guids", "compute.guids");
    }

    public static AdviceJson of(
            RouteAdvice advice, Topology topology, String tablesPath, String rootsPath, String computePath) {
        Score before = advice.before();
        Transition transition = advice.transition();
        return new AdviceJson(
                advice.outcome(),
                advice.basis(),
                advice.changedEntries(),
                before == null ? null : ScoreJson.of(before),
                ScoreJson.of(advice.after()),
                new OverloadedLinksJson(
                        LinkLoads.overloaded(topology, advice.loads().before()),
                        LinkLoads.overloaded(topology, advice.loads().after())),
                advice.changes().stream()
                        .map(change -> ChangeJson.of(change, topology))
                        .toList(),
                SafetyJson.of(advice.safety(), transition, topology),
                transition == null ? null : TransitionJson.of(transition),
                advice.notes(),
                advice.outcome().changesTables()
                        ? StepsJson.of(Steps.of(tablesPath, GuidFiles.of(topology, Roles.NONE), rootsPath, computePath))
                        : null);
    }
}
