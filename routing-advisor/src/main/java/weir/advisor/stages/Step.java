package weir.advisor.stages;

import static weir.fabric.routing.SinkTree.HERE;
import static weir.fabric.routing.SinkTree.NONE;

import java.util.Arrays;
import java.util.stream.IntStream;
import weir.advisor.Progress;
import weir.fabric.routing.SinkTree;
import weir.fabric.topology.SwitchGraph;

/**
 * One safe step towards a goal: it changes every entry that it can, from each destination outwards. An entry changes
 * if, in every mix with the entries changed so far, its packets do not circle, arrive if they did before, and take no
 * turn that closes a credit loop.
 */
final class Step {
    private final SwitchGraph graph;
    private final TransitionTurns turns;
    private final int[] seen;
    private final int[] stack;
    private int search;

    private Step(RouteSets fabric, TransitionTurns turns) {
        this.turns = turns;
        graph = fabric.graph();
        seen = new int[graph.size()];
        stack = new int[2 * graph.size() + 1];
    }

    /** @param turns holds those of {@code now} */
    static int[][] towards(RouteSets fabric, TransitionTurns turns, int[][] now, int[][] goal) {
        Step step = new Step(fabric, turns);
        int[][] next = now.clone();
        // What is not known cannot be written down again, so it has the first choice.
        int[] order = IntStream.concat(
                        IntStream.range(0, now.length).filter(index -> hasUnknown(now[index])),
                        IntStream.range(0, now.length).filter(index -> !hasUnknown(now[index])))
                .toArray();
        for (int index : order) {
            Progress.stopIfInterrupted("planning the stages");
            if (!Arrays.equals(now[index], goal[index])) {
                next[index] = step.advance(index, now[index], goal[index]);
            }
        }
        return next;
    }

    private static boolean hasUnknown(int[] steps) {
        return Arrays.stream(steps).anyMatch(step -> step == SinkTree.UNKNOWN);
    }

    private int[] advance(int index, int[] now, int[] goal) {
        int[] next = now.clone();
        int[] ends = SinkTree.fates(graph, now);
        int[] goalEnds = SinkTree.fates(graph, goal);
        TransitionTurns.Mix mix = turns.mix(index, now, next);
        boolean arrived = IntStream.range(0, now.length).allMatch(at -> goalEnds[at] != HERE || now[at] == goal[at]);
        for (int at : outwards(goal)) {
            int step = goal[at];
            // A route that the goal lacks is given up only once no other passes through it.
            boolean keepsArriving = goalEnds[at] == HERE
                    ? step == HERE || isNoWorse(ends[graph.target(step)], ends[at])
                    : arrived || ends[at] != HERE;
            if (now[at] != step && keepsArriving && (step < 0 || !leadsTo(graph.target(step), at, now, next))) {
                mix.tryChange(at, step);
            }
        }
        Arrays.setAll(next, at -> next[at] == SinkTree.UNKNOWN && goal[at] != SinkTree.UNKNOWN ? NONE : next[at]);
        return next;
    }

    private static boolean isNoWorse(int end, int than) {
        return end == HERE || than == NONE || end == than;
    }

    /** The switches, each after the one that it sends to. */
    private int[] outwards(int[] steps) {
        int[] order = new int[steps.length];
        int count = 0;
        search++;
        for (int start = 0; start < steps.length; start++) {
            int depth = 0;
            for (int at = start; seen[at] != search; at = steps[at] < 0 ? at : graph.target(steps[at])) {
                seen[at] = search;
                stack[depth++] = at;
            }
            while (depth > 0) {
                order[count++] = stack[--depth];
            }
        }
        return order;
    }

    private boolean leadsTo(int from, int to, int[] now, int[] next) {
        search++;
        int depth = 0;
        stack[depth++] = from;
        while (depth > 0) {
            int at = stack[--depth];
            if (at == to) {
                return true;
            }
            if (seen[at] != search) {
                seen[at] = search;
                if (now[at] >= 0) {
                    stack[depth++] = graph.target(now[at]);
                }
                if (next[at] >= 0) {
                    stack[depth++] = graph.target(next[at]);
                }
            }
        }
        return false;
    }
}
