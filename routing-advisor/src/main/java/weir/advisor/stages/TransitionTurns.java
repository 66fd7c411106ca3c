package weir.advisor.stages;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import weir.advisor.general.AcyclicDependencies;
import weir.fabric.routing.SinkTree;
import weir.fabric.topology.SwitchGraph;

/** The turns that packets between hosts can take during one step. They never close a credit loop. */
final class TransitionTurns {
    private static final long CYCLE_SEARCH_STEPS = 200_000_000;

    private final RouteSets fabric;
    private final SwitchGraph graph;
    /** Null if any turn will do. */
    private final @Nullable AcyclicDependencies dependencies;

    /** The turns that were added, as pairs of links. */
    private int[] added = new int[64];

    private int addedCount;

    private TransitionTurns(RouteSets fabric, @Nullable AcyclicDependencies dependencies) {
        this.fabric = fabric;
        this.dependencies = dependencies;
        graph = fabric.graph();
    }

    static TransitionTurns any(RouteSets fabric) {
        return new TransitionTurns(fabric, null);
    }

    /** Holds the turns of all these routes. If those have a credit loop, there is nothing to keep: any turn will do. */
    static TransitionTurns of(RouteSets fabric, int[][]... sets) {
        TransitionTurns turns = new TransitionTurns(
                fabric,
                AcyclicDependencies.holding(fabric.graph().topology(), fabric.turns(sets))
                        .orElse(null));
        turns.reconsider();
        return turns;
    }

    boolean allowsAny() {
        return dependencies == null;
    }

    /** Forgets which turns were refused. */
    void reconsider() {
        if (dependencies != null) {
            dependencies.reconsider(CYCLE_SEARCH_STEPS);
        }
    }

    /** Holds the turns of a destination's routes, or none and is false. */
    boolean hold(int index, int[] steps) {
        int mark = mark();
        boolean[] fits = {true};
        SinkTree.visitTurns(graph, steps, fabric.sources(index), (link, next) -> fits[0] = fits[0] && add(link, next));
        if (!fits[0]) {
            undo(mark);
        }
        return fits[0];
    }

    /** Holds a turn, unless it would close a credit loop. The end of a route takes none. */
    boolean add(int link, int next) {
        if (dependencies == null || link < 0 || next < 0 || dependencies.has(link, next)) {
            return true;
        }
        if (!dependencies.add(link, next)) {
            return false;
        }
        if (addedCount == added.length) {
            added = Arrays.copyOf(added, 2 * addedCount);
        }
        added[addedCount++] = link;
        added[addedCount++] = next;
        return true;
    }

    int mark() {
        return addedCount;
    }

    /** Lets go of the turns that were added since the mark. */
    void undo(int mark) {
        for (; dependencies != null && addedCount > mark; addedCount -= 2) {
            dependencies.release(added[addedCount - 2], added[addedCount - 1]);
        }
    }

    /**
     * @param now steps whose turns are held
     * @param next a copy of them, which the mix changes
     */
    Mix mix(int index, int[] now, int[] next) {
        return new Mix(now, next, SinkTree.visitTurns(graph, now, fabric.sources(index), (link, nextLink) -> {}));
    }

    /** One destination's entries while they change, one by one. */
    final class Mix {
        private final int[] now;
        private final int[] next;
        private final boolean[] passed;
        private final int[] newlyPassed;
        private int newlyPassedCount;

        private Mix(int[] now, int[] next, boolean[] passed) {
            this.now = now;
            this.next = next;
            this.passed = passed;
            newlyPassed = new int[now.length];
        }

        /** Changes the switch's step, unless that needs a turn which would close a credit loop. */
        void tryChange(int at, int step) {
            int mark = mark();
            newlyPassedCount = 0;
            if (!passed[at] || step < 0 || (holdsTurnsInto(at, step) && holdsTurnsAfter(step))) {
                next[at] = step;
                return;
            }
            undo(mark);
            for (int i = 0; i < newlyPassedCount; i++) {
                passed[newlyPassed[i]] = false;
            }
        }

        private boolean holdsTurnsInto(int at, int step) {
            for (int out : graph.links(at)) {
                int peer = graph.target(out);
                int in = graph.topology().reverse(out);
                if (passed[peer] && (now[peer] == in || next[peer] == in) && !add(in, step)) {
                    return false;
                }
            }
            return true;
        }

        private boolean holdsTurnsAfter(int step) {
            boolean fits = enter(step);
            for (int i = 0; fits && i < newlyPassedCount; i++) {
                fits = enter(now[newlyPassed[i]]) && enter(next[newlyPassed[i]]);
            }
            return fits;
        }

        private boolean enter(int link) {
            if (link < 0) {
                return true;
            }
            int at = graph.target(link);
            if (!passed[at]) {
                passed[at] = true;
                newlyPassed[newlyPassedCount++] = at;
            }
            return add(link, now[at]) && add(link, next[at]);
        }
    }
}
