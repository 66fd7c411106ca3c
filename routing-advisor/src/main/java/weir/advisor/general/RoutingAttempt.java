package weir.advisor.general;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import weir.fabric.routing.SinkTree;
import weir.fabric.topology.SwitchGraph;

/**
 * One attempt at tables, from one order of the switches. Its first round routes every destination, and each later one
 * routes them again around the load of the others, keeping a new tree only if it lowers the strain. Turns that no route
 * takes any longer are dropped, which makes room for others.
 */
final class RoutingAttempt {
    /** How many turns a round may look at to see whether new ones close a cycle. */
    private static final long CYCLE_SEARCH_STEPS = 50_000_000;

    /** A link at this part of the worst load costs as much as two empty ones. */
    private static final double REFERENCE_PART = 0.5;

    /**
     * How a trial begins.
     *
     * @param reservesAll whether all up*&#47;down* turns are set aside in the first round, or only the escape routes'
     */
    record Start(UpDown upDown, boolean reservesAll) {}

    private final List<WeightedLid> destinations;
    private final ExpectedTraffic traffic;
    private final AcyclicDependencies dependencies;
    private final LinkCosts loads;
    private final TreeSearch search;
    private final int[] indifferent;
    private final int[][] trees;
    private final int[] order;
    private final Random random = new Random(1);

    /** Runs the first round. The weighted destinations come first in the list. */
    RoutingAttempt(
            SwitchGraph graph,
            List<WeightedLid> destinations,
            ExpectedTraffic traffic,
            Start start,
            DoubleConsumer done) {
        this.destinations = destinations;
        this.traffic = traffic;
        UpDown upDown = start.upDown();
        dependencies = upDown.dependencies();
        loads = new LinkCosts(graph);
        search = new TreeSearch(graph, loads, dependencies);
        indifferent = new int[graph.size()];
        Arrays.fill(indifferent, SinkTree.NONE);
        trees = new int[destinations.size()][];
        order = IntStream.range(0, trees.length).toArray();

        upDown.forEachTurn(!start.reservesAll(), dependencies::add);
        dependencies.reconsider(CYCLE_SEARCH_STEPS);
        shuffle();
        for (int i = 0; i < order.length; i++) {
            done.accept((double) i / order.length);
            if (i % 16 == 0) {
                loads.referTo(Math.max(0.5, REFERENCE_PART * loads.worst()));
            }
            WeightedLid destination = destinations.get(order[i]);
            trees[order[i]] = search.complete(goal(destination), upDown.escapeTo(destination.at()));
        }
        upDown.forEachTurn(!start.reservesAll(), dependencies::release);
        upDown.forEachTurn(true, dependencies::release);
    }

    /** Runs one more round. */
    void improve(DoubleConsumer done) {
        dependencies.reconsider(CYCLE_SEARCH_STEPS);
        loads.referTo(REFERENCE_PART * loads.worst());
        shuffle();
        for (int i = 0; i < order.length; i++) {
            done.accept((double) i / order.length);
            int index = order[i];
            TreeSearch.Goal goal = goal(destinations.get(index));
            int[] old = trees[index];
            double oldStrain = loads.remove(old, goal.sent());
            int[] fresh = search.complete(goal, old);
            boolean better = loads.remove(fresh, goal.sent()) <= oldStrain + 1e-9;
            trees[index] = better ? fresh : old;
            search.release(better ? old : fresh);
            loads.add(trees[index], goal.sent());
        }
    }

    private TreeSearch.Goal goal(WeightedLid destination) {
        return new TreeSearch.Goal(destination.at(), traffic.sentTo(destination), indifferent, 0, 0);
    }

    /** Weightless destinations stay last, so that the others have first pick of the turns. */
    private void shuffle() {
        int weighted = (int) destinations.stream().filter(to -> to.weight() > 0).count();
        for (int i = weighted - 1; i > 0; i--) {
            int other = random.nextInt(i + 1);
            int moved = order[other];
            order[other] = order[i];
            order[i] = moved;
        }
    }

    double worstLoad() {
        return loads.worst();
    }

    long steps() {
        return search.steps();
    }

    /** The tree of each destination. */
    int[][] trees() {
        return trees.clone();
    }
}
