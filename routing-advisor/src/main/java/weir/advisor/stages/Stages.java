package weir.advisor.stages;

import static weir.fabric.routing.SinkTree.NONE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weir.advisor.check.Checker;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Topology;

/**
 * Plans a change of tables as stages to load one after another. A step from one to the next is safe if, in every mix
 * of their entries, no packet circles, none between hosts that both deliver is lost, and no credit loop can form. A
 * route that delivers at both ends of the change delivers in every stage.
 *
 * <p>{@code to} must be safe. {@code from} is whatever the switches hold. If it has a credit loop, that may last until
 * the change is over.
 *
 * <p>Each {@link Step} takes time linear in the entries. Where the old and new routes have no credit loop together,
 * steps always arrive; elsewhere they may, or pass through {@link Waypoints}.
 */
public final class Stages {
    private static final int MAX_STAGES = 24;
    private static final int MAX_MENDING_STAGES = 3;

    private final ForwardingTables to;
    private final RouteSets fabric;
    private final int[][] start;
    private final int[][] goal;
    /** Whether the routes have a credit loop at the start. */
    private final boolean loops;

    private Stages(Topology topology, ForwardingTables from, ForwardingTables to) {
        this.to = to;
        fabric = new RouteSets(topology);
        start = fabric.routes(from);
        goal = fabric.routes(to);
        loops = TransitionTurns.of(fabric, start).allowsAny();
    }

    /** The tables to load one after another, the last being {@code to} (none if they are equal); empty if no safe way was found. */
    public static Optional<List<ForwardingTables>> between(
            Topology topology, ForwardingTables from, ForwardingTables to) {
        return atOnce(topology, from, to).or(() -> new Stages(topology, from, to).lossless());
    }

    /**
     * For a {@code from} that has lost routes, where waiting hurts more: always succeeds, in as few stages as it can.
     * Lossless if it can be; else routes between hosts that must move are dropped for a stage. Never a credit or
     * forwarding loop.
     */
    public static List<ForwardingTables> mending(Topology topology, ForwardingTables from, ForwardingTables to) {
        return atOnce(topology, from, to).orElseGet(() -> {
            Stages stages = new Stages(topology, from, to);
            return stages.straight(MAX_MENDING_STAGES).flatMap(stages::checked).orElseGet(stages::lossy);
        });
    }

    private static Optional<List<ForwardingTables>> atOnce(
            Topology topology, ForwardingTables from, ForwardingTables to) {
        if (from.equals(to)) {
            return Optional.of(List.of());
        }
        return Checker.isSafeStep(topology, from, to) ? Optional.of(List.of(to)) : Optional.empty();
    }

    /** Straight to the goal if it can, since the routes of waypoints are poor ones. */
    private Optional<List<ForwardingTables>> lossless() {
        return straight(MAX_STAGES)
                .or(() -> loops
                        ? Optional.empty()
                        : Waypoints.between(fabric, start, goal)
                                .flatMap(waypoints -> through(waypoints, MAX_STAGES).stream())
                                .findFirst())
                .flatMap(this::checked);
    }

    private Optional<List<int[][]>> straight(int limit) {
        return through(List.<int[][]>of(goal), limit);
    }

    /** The routes of each stage before the last. */
    private Optional<List<int[][]>> through(List<int[][]> waypoints, int limit) {
        List<int[][]> stages = new ArrayList<>();
        int[][] now = start;
        while (stages.size() < limit) {
            int[][] next = loops ? Step.towards(fabric, TransitionTurns.any(fabric), now, goal) : step(now, waypoints);
            if (Arrays.deepEquals(next, goal)) {
                return Optional.of(stages);
            }
            if (Arrays.deepEquals(next, now)) {
                break;
            }
            stages.add(next);
            now = next;
        }
        return Optional.empty();
    }

    /** Aims at the furthest waypoint whose turns fit among the present ones, and keeps room for them. */
    private int[][] step(int[][] now, List<int[][]> waypoints) {
        for (int point = waypoints.size() - 1; point >= 0; point--) {
            TransitionTurns turns = TransitionTurns.of(fabric, now, waypoints.get(point));
            if (!turns.allowsAny()) {
                return Step.towards(fabric, turns, now, waypoints.get(point));
            }
        }
        return Step.towards(fabric, TransitionTurns.of(fabric, now), now, goal);
    }

    /** The stages as tables, if the checker agrees. It would refuse whatever starts from circles, so those are left out. */
    private Optional<List<ForwardingTables>> checked(List<int[][]> routes) {
        List<ForwardingTables> stages = Stream.concat(
                        routes.stream().map(stage -> fabric.tables(stage, to)), Stream.of(to))
                .toList();
        Topology topology = fabric.graph().topology();
        ForwardingTables held = fabric.tables(start, to);
        for (ForwardingTables stage : stages) {
            if (!loops && !Checker.isSafeStep(topology, held, stage)) {
                return Optional.empty();
            }
            held = stage;
        }
        return Optional.of(stages);
    }

    /**
     * The first stage changes what it can, and drops those routes between hosts that the second could not change. Only
     * routes to switches may need more stages.
     */
    private List<ForwardingTables> lossy() {
        int[][] now = Step.towards(fabric, TransitionTurns.of(fabric, start), start, goal);
        TransitionTurns turns = TransitionTurns.of(fabric, goal);
        for (int index = 0; index < now.length; index++) {
            now[index] = turns.hold(index, now[index]) ? now[index] : shared(now[index], goal[index]);
        }
        int[][] second = Step.towards(fabric, turns, now, goal);
        for (int index = 0; index < now.length; index++) {
            if (fabric.isHost(index) && !Arrays.equals(second[index], goal[index])) {
                now[index] = shared(now[index], goal[index]);
            }
        }
        List<ForwardingTables> stages = new ArrayList<>();
        while (!Arrays.deepEquals(now, goal)) {
            stages.add(fabric.tables(now, to));
            now = Step.towards(fabric, TransitionTurns.any(fabric), now, goal);
        }
        stages.add(to);
        return List.copyOf(stages);
    }

    private static int[] shared(int[] steps, int[] others) {
        return IntStream.range(0, steps.length)
                .map(at -> steps[at] == others[at] ? steps[at] : NONE)
                .toArray();
    }
}
