package weir.advisor.general;

import static weir.fabric.routing.SinkTree.NONE;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.advisor.Progress;
import weir.advisor.check.ChannelDependencies;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.SinkTree;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * Mends tables after the fabric has changed: routes that broke are spread over the links that are left, and the others
 * stay. It takes the first of three ways that works:
 *
 * <ol>
 *   <li>keep every intact route, and fit the new ones into the dependence graph that those make;
 *   <li>set escape routes aside first, and move the intact routes that conflict with them too;
 *   <li>if that would move most routes, start afresh with {@link GeneralTables}.
 * </ol>
 *
 * <p>The result has no credit loop between hosts: a route that closes one counts as broken. It has none anywhere if the
 * old tables had none.
 */
public final class RouteRepair {
    private static final String STEP = "moving the broken routes";

    /** In hops. Below 2, so that a switch of a tree changes its entry rather than send traffic down and up again. */
    private static final double CHANGE_PRICE = 1.5;

    /** In hops, for an entry that could circle with the old ones, and so would have to wait for a second stage. */
    private static final double CIRCLE_PRICE = 1;

    /** Where entries are only missing, those that are there change only if they must. */
    private static final double LAST_RESORT_PRICE = 1e6;

    private static final long CYCLE_SEARCH_STEPS = 300_000_000;

    private final SwitchGraph graph;
    private final List<WeightedLid> destinations;
    private final ExpectedTraffic traffic;
    private final OldRoutes old;
    private final Progress progress;
    private final AcyclicDependencies oldOrder;
    /** Whether all routes must be free of credit loops, and not only those between hosts. */
    private final boolean guardsAll;

    private RouteRepair(Topology now, ForwardingTables before, double[] weightByLink, Progress progress) {
        this.progress = progress;
        graph = now.switches();
        destinations = WeightedLid.allOf(graph.topology(), weightByLink).stream()
                .sorted(Comparator.comparingDouble(WeightedLid::weight).reversed())
                .toList();
        traffic = new ExpectedTraffic(graph, destinations, 0);
        old = new OldRoutes(graph, before);
        oldOrder = new AcyclicDependencies(now);
        guardsAll = oldOrder.prepareFor(intactTurns(true));
        if (!guardsAll) {
            oldOrder.prepareFor(intactTurns(false));
        }
    }

    private ChannelDependencies intactTurns(boolean all) {
        progress.reached(STEP, 0);
        return WeightedLid.turns(
                graph, destinations, !all, index -> SinkTree.delivering(graph, old.links(destinations.get(index))));
    }

    /**
     * Complete tables for the fabric as it is now. In a split fabric, each part is routed on its own.
     *
     * @param weightByLink each destination's weight, by the link that leaves its port; 0 if it carries no traffic
     */
    public static ForwardingTables of(Topology now, ForwardingTables before, double[] weightByLink, Progress progress) {
        if (before.isEmpty()) {
            return GeneralTables.of(now, weightByLink, progress);
        }
        RouteRepair repair = new RouteRepair(now, before, weightByLink, progress);
        SwitchGraph graph = repair.graph;
        ForwardingTables tables = repair.new Attempt(null)
                .run()
                .or(() -> repair.new Attempt(new UpDown(graph, graph.byCentrality(), UpDown.Growth.NEAREST)).run())
                .orElseGet(() -> GeneralTables.of(now, weightByLink, progress));
        progress.reached(STEP, 1);
        return tables;
    }

    /** One way of mending, with its own dependence graph and loads. */
    private final class Attempt {
        private final @Nullable UpDown escape;
        private final AcyclicDependencies dependencies;
        private final LinkCosts loads = new LinkCosts(graph);
        private final TreeSearch guarded;
        private final TreeSearch unguarded = new TreeSearch(graph, loads, null);
        private final int[][] trees = new int[destinations.size()][];

        Attempt(@Nullable UpDown escape) {
            this.escape = escape;
            dependencies = escape == null ? oldOrder : escape.dependencies();
            guarded = new TreeSearch(graph, loads, dependencies);
        }

        Optional<ForwardingTables> run() {
            dependencies.reconsider(CYCLE_SEARCH_STEPS);
            BitSet broken = keepIntactRoutes();
            dependencies.reconsider(CYCLE_SEARCH_STEPS);
            long moved = 0;
            for (int index = broken.nextSetBit(0); index >= 0; index = broken.nextSetBit(index + 1)) {
                progress.reached(STEP, (double) index / trees.length);
                int[] links = old.links(destinations.get(index));
                int[] tree = mend(destinations.get(index), links, trees[index]);
                if (tree == null) {
                    return Optional.empty();
                }
                trees[index] = tree;
                moved += IntStream.range(0, tree.length)
                        .filter(at -> tree[at] != links[at])
                        .count();
            }
            boolean movesMost = escape != null && 2 * moved > (long) trees.length * graph.size();
            return movesMost ? Optional.empty() : Optional.of(old.with(destinations, trees));
        }

        /** Holds and loads what still delivers, and tells which destinations need more. */
        private BitSet keepIntactRoutes() {
            BitSet broken = new BitSet();
            double wanted = 0;
            double delivered = 0;
            for (int index = 0; index < trees.length; index++) {
                progress.reached(STEP, 0);
                WeightedLid destination = destinations.get(index);
                int[] intact = SinkTree.delivering(graph, old.links(destination));
                int[] tree = guardedPart(destination, intact);
                broken.set(index, !guarded.hold(tree) || Arrays.stream(intact).anyMatch(link -> link == NONE));
                trees[index] = broken.get(index) ? tree : intact;
                double[] sent = traffic.sentTo(destination);
                loads.add(tree, sent);
                for (int at = 0; at < sent.length; at++) {
                    wanted += at == destination.at() ? 0 : sent[at];
                    delivered += tree[at] >= 0 ? sent[at] : 0;
                }
            }
            loads.referTo(delivered > 0 ? loads.worst() * wanted / delivered : 1);
            return broken;
        }

        /** The whole tree that grows from what was kept, or null if some switch is left without a possible turn. */
        private int @Nullable [] mend(WeightedLid destination, int[] links, int[] kept) {
            double changePrice = old.hasDeadEnd(destination, links) ? CHANGE_PRICE : LAST_RESORT_PRICE;
            TreeSearch.Goal goal = new TreeSearch.Goal(
                    destination.at(), traffic.sentTo(destination), links, changePrice, CIRCLE_PRICE);
            int[] tree = kept;
            if (guardsAll || destination.destination().isHost()) {
                guarded.extend(tree, goal);
                if (strands(tree, destination)) {
                    if (escape == null) {
                        return null;
                    }
                    guarded.release(tree);
                    loads.remove(tree, goal.sent());
                    tree = guarded.complete(goal, escape.escapeTo(destination.at()));
                }
            }
            if (guardsAll) {
                return tree;
            }
            // Only the routes from hosts need their turns held. The others stay if they deliver, or go any way.
            guarded.release(tree);
            tree = guardedPart(destination, tree);
            guarded.hold(tree);
            int[] intact = SinkTree.delivering(graph, links);
            for (int at = 0; at < tree.length; at++) {
                SinkTree.copyRoute(graph, at, intact, tree);
            }
            unguarded.extend(tree, goal);
            return tree;
        }
    }

    /** The routes of a tree that must not close a credit loop. */
    private int[] guardedPart(WeightedLid destination, int[] tree) {
        return guardsAll ? tree : betweenHosts(destination, tree);
    }

    private int[] betweenHosts(WeightedLid destination, int[] tree) {
        int[] part = SinkTree.bare(graph, destination.at());
        for (int leaf : destination.destination().isHost() ? graph.leaves() : new int[0]) {
            SinkTree.copyRoute(graph, leaf, tree, part);
        }
        return part;
    }

    /** Whether a switch that needs a guarded route, and has cables that lead there, is without one. */
    private boolean strands(int[] tree, WeightedLid destination) {
        int[] unrouted = (guardsAll ? IntStream.range(0, tree.length) : Arrays.stream(graph.leaves()))
                .filter(at -> tree[at] == NONE)
                .toArray();
        if (unrouted.length == 0) {
            return false;
        }
        int[] hops = graph.search(destination.at()).hops();
        return Arrays.stream(unrouted).anyMatch(at -> hops[at] != SwitchGraph.UNREACHED);
    }
}
