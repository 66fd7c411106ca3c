package weir.advisor.check;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.fabric.routing.Destination;
import weir.fabric.routing.SinkTree;
import weir.fabric.routing.TableWalk;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * Judges every mix of two sets of tables at once, by giving each switch both its old and its new step for a LID.
 *
 * <p>A packet meets a switch once before it is lost or starts to circle, so each loss or circle in that graph is one
 * that some mix has. The waits of all LIDs together may need a switch to be old for one LID and new for another. That
 * happens too: a table is loaded in blocks of 64 LIDs, and packets routed by the old entries still hold buffers.
 */
final class Changeover {
    private static final byte UNSEEN = 0;
    private static final byte ON_PATH = 1;
    private static final byte DONE = 2;

    private final SwitchGraph graph;
    private final HostPairs pairs;
    private final TableWalk oldTables;
    private final TableWalk newTables;
    private final ChannelDependencies hostWaits;
    private final byte[] state;
    private final int[] path;
    private final int[] stepsTried;
    private int[] before = {};
    private int[] after = {};
    private final Hazard hostCircles = new Hazard("packets between hosts can circle");
    private final Hazard otherCircles = new Hazard("packets from or to switches can circle");
    private final Hazard losses = new Hazard("packets between hosts that both deliver can be lost");

    /** One kind of trouble: the LIDs that have it, and the first case. */
    private static final class Hazard {
        private final String what;
        private final BitSet lids = new BitSet();
        private String example = "";

        Hazard(String what) {
            this.what = what;
        }

        void add(int lid, Supplier<String> description) {
            example = lids.isEmpty() ? description.get() : example;
            lids.set(lid);
        }

        Stream<String> sentence() {
            int count = lids.cardinality();
            return count == 0
                    ? Stream.empty()
                    : Stream.of("While switches hold a mix of old and new tables, " + what + ", for " + count
                            + (count == 1 ? " LID" : " LIDs") + ". For " + example + ".");
        }
    }

    Changeover(Topology topology, TableWalk oldTables, TableWalk newTables) {
        this.oldTables = oldTables;
        this.newTables = newTables;
        graph = topology.switches();
        pairs = new HostPairs(topology);
        hostWaits = new ChannelDependencies(topology);
        state = new byte[graph.size()];
        path = new int[graph.size()];
        stepsTried = new int[graph.size()];
    }

    Transition transition() {
        long newlyUnreachable = visitAll();
        return new Transition(
                newlyUnreachable,
                Stream.of(creditLoop(), hostCircles.sentence(), losses.sentence(), otherCircles.sentence())
                        .flatMap(Function.identity())
                        .toList());
    }

    /** Counts the routes that only the old tables deliver. */
    private long visitAll() {
        long newlyUnreachable = 0;
        for (Destination to : pairs.destinations()) {
            for (int lid = to.lid(); lid < to.endLid(); lid++) {
                before = oldTables.steps(to, lid);
                after = newTables.steps(to, lid);
                int[] oldFates = SinkTree.fates(graph, before);
                int[] newFates = SinkTree.fates(graph, after);
                for (int at = 0; at < state.length; at++) {
                    newlyUnreachable += oldFates[at] == SinkTree.HERE && SinkTree.fails(newFates[at]) ? 1 : 0;
                }
                visit(to, lid, oldFates, newFates);
            }
        }
        return newlyUnreachable;
    }

    /** Searches from the hosts first, so that what the later searches find is out of their packets' reach. */
    private void visit(Destination to, int lid, int[] oldFates, int[] newFates) {
        Arrays.fill(state, UNSEEN);
        for (int at = 0; at < state.length; at++) {
            if (pairs.senders(at, to) > 0 && !SinkTree.fails(oldFates[at]) && !SinkTree.fails(newFates[at])) {
                search(at, to, lid, hostCircles);
            }
        }
        for (int at = 0; at < state.length; at++) {
            if (state[at] == DONE) {
                noteLoss(oldTables, before[at], at, to, lid);
                noteLoss(newTables, after[at], at, to, lid);
            }
        }
        for (int at = 0; at < state.length; at++) {
            if (pairs.senders(at, to) > 0) {
                search(at, to, lid, hostCircles);
            }
        }
        for (int at = 0; at < state.length; at++) {
            if (state[at] == DONE) {
                addWaits(before[at]);
                addWaits(after[at]);
            }
        }
        for (int at = 0; at < state.length; at++) {
            search(at, to, lid, otherCircles);
        }
    }

    private void noteLoss(TableWalk tables, int step, int at, Destination to, int lid) {
        if (step == SinkTree.NONE) {
            losses.add(lid, () -> oldTables.address(to, lid) + ": " + tables.drop(at, lid));
        }
    }

    private void addWaits(int step) {
        if (step >= 0) {
            hostWaits.add(step, before[graph.target(step)]);
            hostWaits.add(step, after[graph.target(step)]);
        }
    }

    /** Marks every switch that a packet from here can reach in some mix, depth first, and notes the circles. */
    private void search(int from, Destination to, int lid, Hazard circles) {
        int depth = state[from] == UNSEEN ? enter(from, 0) : 0;
        while (depth > 0) {
            int at = path[depth - 1];
            int tried = stepsTried[at]++;
            if (tried == 2) {
                state[at] = DONE;
                depth--;
                continue;
            }
            int step = (tried == 0 ? before : after)[at];
            if (step < 0) {
                continue;
            }
            int next = graph.target(step);
            if (state[next] == UNSEEN) {
                depth = enter(next, depth);
            } else if (state[next] == ON_PATH) {
                int length = depth;
                circles.add(lid, () -> oldTables.address(to, lid) + ": " + circle(next, length));
            }
        }
    }

    private int enter(int at, int depth) {
        state[at] = ON_PATH;
        stepsTried[at] = 0;
        path[depth] = at;
        return depth + 1;
    }

    private String circle(int first, int depth) {
        return Arrays.stream(path, 0, depth)
                .dropWhile(at -> at != first)
                .mapToObj(at -> graph.name(at) + (stepsTried[at] == 1 ? " (old)" : " (new)"))
                .collect(Collectors.joining(" -> ", "", " -> " + graph.name(first)));
    }

    private Stream<String> creditLoop() {
        List<Integer> loop = hostWaits.cycle();
        if (loop.isEmpty()) {
            return Stream.empty();
        }
        Changeover unchanged = new Changeover(graph.topology(), oldTables, oldTables);
        unchanged.visitAll();
        if (!unchanged.hostWaits.cycle().isEmpty()) {
            return Stream.of(Transition.OLD_LOOP);
        }
        return Stream.of("While switches hold a mix of old and new tables, a credit loop can form: "
                + loop.stream().map(graph.topology()::portName).collect(Collectors.joining(" -> ")) + ".");
    }
}
