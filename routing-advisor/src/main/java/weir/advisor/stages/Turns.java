package weir.advisor.stages;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import weir.advisor.general.Dependencies;
import weir.advisor.general.SwitchGraph;

/** The turns that packets between hosts can take during one step. They never close a credit loop. */
final class Turns {
    private static final long CYCLE_SEARCH_STEPS = 200_000_000;

    private final Fabric fabric;
    private final SwitchGraph graph;
    /** Null if any turn will do. */
    private final @Nullable Dependencies dependencies;

    /** The turns of the change that is being tried, as pairs of links. */
    private int[] added = new int[64];

    private int addedCount;

    private Turns(Fabric fabric, @Nullable Dependencies dependencies) {
        this.fabric = fabric;
        this.dependencies = dependencies;
        graph = fabric.graph();
    }

    static Turns any(Fabric fabric) {
        return new Turns(fabric, null);
    }

    /** Holds the turns of these routes. If those have a credit loop already, there is nothing to keep: any turn will do. */
    static Turns of(Fabric fabric, int[][] routes) {
        Dependencies dependencies = new Dependencies(fabric.graph().topology());
        Turns turns = new Turns(fabric, dependencies);
        if (!dependencies.prepareFor(visitor -> turns.visitAll(routes, visitor))) {
            return any(fabric);
        }
        turns.visitAll(routes, dependencies::add);
        dependencies.reconsider(CYCLE_SEARCH_STEPS);
        return turns;
    }

    boolean allowsAny() {
        return dependencies == null;
    }

    private void visitAll(int[][] routes, Dependencies.TurnVisitor visitor) {
        for (int index = 0; index < routes.length; index++) {
            visit(index, routes[index], routes[index], visitor);
        }
    }

    /** Visits the turns of all mixes of a destination's two sets of steps, and tells which switches hosts' packets pass. */
    private boolean[] visit(int index, int[] one, int[] other, Dependencies.TurnVisitor visitor) {
        boolean[] passed = new boolean[one.length];
        if (!fabric.destination(index).isHost()) {
            return passed;
        }
        int[] queue = Arrays.copyOf(fabric.leaves(), one.length);
        int count = fabric.leaves().length;
        for (int leaf : fabric.leaves()) {
            passed[leaf] = true;
        }
        for (int head = 0; head < count; head++) {
            int at = queue[head];
            for (int side = one[at] == other[at] ? 1 : 0; side < 2; side++) {
                int link = (side == 0 ? one : other)[at];
                if (link < 0) {
                    continue;
                }
                int peer = graph.target(link);
                if (one[peer] >= 0) {
                    visitor.visit(link, one[peer]);
                }
                if (other[peer] >= 0 && other[peer] != one[peer]) {
                    visitor.visit(link, other[peer]);
                }
                if (!passed[peer]) {
                    passed[peer] = true;
                    queue[count++] = peer;
                }
            }
        }
        return passed;
    }

    /** Holds the turns of all mixes of a destination's two sets of steps, or none and is false. */
    boolean tryHold(int index, int[] one, int[] other) {
        addedCount = 0;
        boolean[] fits = {true};
        visit(index, one, other, (link, next) -> fits[0] = fits[0] && add(link, next));
        return fits[0] || undo();
    }

    private boolean add(int link, int next) {
        if (dependencies == null || link < 0 || next < 0) {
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

    private boolean undo() {
        for (; dependencies != null && addedCount > 0; addedCount -= 2) {
            dependencies.release(added[addedCount - 2], added[addedCount - 1]);
        }
        return false;
    }

    /** @param now steps whose turns are held
     * @param next a copy of them, which the mix changes */
    Mix mix(int index, int[] now, int[] next) {
        return new Mix(now, next, visit(index, now, now, (link, nextLink) -> {}));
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
            addedCount = 0;
            newlyPassedCount = 0;
            if (!passed[at] || step < 0 || (holdsTurnsInto(at, step) && holdsTurnsAfter(step))) {
                next[at] = step;
                return;
            }
            undo();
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
