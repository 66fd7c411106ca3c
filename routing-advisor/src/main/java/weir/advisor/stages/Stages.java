package weir.advisor.stages;

import static weir.advisor.general.SwitchGraph.NONE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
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
 */
public final class Stages {
    private static final int MAX_STAGES = 16;
    private static final int MAX_MENDING_STAGES = 3;

    private final ForwardingTables to;
    private final Fabric fabric;
    private final int[][] start;
    private final int[][] goal;

    private Stages(Topology topology, ForwardingTables from, ForwardingTables to) {
        this.to = to;
        fabric = new Fabric(topology);
        start = fabric.routes(from);
        goal = fabric.routes(to);
    }

    /** The tables to load one after another, the last being {@code to} (none if they are equal); empty if no safe way was found. */
    public static Optional<List<ForwardingTables>> between(
            Topology topology, ForwardingTables from, ForwardingTables to) {
        return atOnce(topology, from, to).or(() -> new Stages(topology, from, to).lossless(MAX_STAGES));
    }

    /**
     * For a {@code from} that has lost routes, where waiting hurts more: always succeeds, in as few stages as it can.
     * Lossless if it can be; else routes between hosts that must move are dropped for a stage. Never a credit or
     * forwarding loop.
     */
    public static List<ForwardingTables> mending(Topology topology, ForwardingTables from, ForwardingTables to) {
        return atOnce(topology, from, to).orElseGet(() -> {
            Stages stages = new Stages(topology, from, to);
            return stages.lossless(MAX_MENDING_STAGES).orElseGet(stages::lossy);
        });
    }

    private static Optional<List<ForwardingTables>> atOnce(
            Topology topology, ForwardingTables from, ForwardingTables to) {
        if (from.equals(to)) {
            return Optional.of(List.of());
        }
        return Checker.isSafeStep(topology, from, to) ? Optional.of(List.of(to)) : Optional.empty();
    }

    private Optional<List<ForwardingTables>> lossless(int limit) {
        boolean loops = Turns.of(fabric, start).allowsAny();
        List<ForwardingTables> stages = new ArrayList<>();
        int[][] now = start;
        while (stages.size() < limit) {
            int[][] next = Step.towards(fabric, loops ? Turns.any(fabric) : Turns.of(fabric, now), now, goal);
            if (Arrays.deepEquals(next, goal)) {
                stages.add(to);
                return Optional.of(List.copyOf(stages));
            }
            if (Arrays.deepEquals(next, now)) {
                break;
            }
            stages.add(fabric.tables(next, to));
            now = next;
        }
        return Optional.empty();
    }

    /** The first stage changes what it can, and drops those of the hosts' other entries that the second could not change. */
    private List<ForwardingTables> lossy() {
        int[][] now = Step.towards(fabric, Turns.of(fabric, start), start, goal);
        for (int index = 0; index < now.length; index++) {
            int[] steps = now[index];
            int[] wanted = goal[index];
            if (fabric.destination(index).isHost()) {
                now[index] = IntStream.range(0, steps.length)
                        .map(at -> steps[at] == wanted[at] ? wanted[at] : NONE)
                        .toArray();
            }
        }
        List<ForwardingTables> stages = new ArrayList<>();
        while (!Arrays.deepEquals(now, goal)) {
            stages.add(fabric.tables(now, to));
            now = Step.towards(fabric, Turns.any(fabric), now, goal);
        }
        stages.add(to);
        return List.copyOf(stages);
    }
}
