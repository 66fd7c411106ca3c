package weir.advisor.general;

import static weir.fabric.routing.SinkTree.HERE;
import static weir.fabric.routing.SinkTree.NONE;

import org.jspecify.annotations.Nullable;
import weir.fabric.routing.SinkTree;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * Grows the tree of one destination by Dijkstra's method, taking only turns that the dependence graph accepts, as the
 * Nue routing engine does. A switch's traffic is put on its route as soon as it has one, so that the next sees it.
 */
final class TreeSearch {
    /** After so many dead ends, a destination takes its escape routes whole. */
    private static final int MAX_RESTARTS = 8;

    private static final int MAX_CIRCLE = 8;

    /**
     * What one search aims at.
     *
     * @param sent by switch
     * @param preferred each switch's link of choice, or {@link SinkTree#NONE}
     * @param changePrice what any other link costs that switch on top
     * @param circlePrice what a link costs on top if the preferred links lead from its far end back to the switch
     */
    record Goal(int root, double[] sent, int[] preferred, double changePrice, double circlePrice) {}

    private final SwitchGraph graph;
    private final Topology topology;
    private final LinkCosts loads;
    private final @Nullable AcyclicDependencies dependencies;
    private final SwitchQueue queue;
    /** A lower bound on the price of each routed switch's route: loads only rise during a search. */
    private final double[] routePrice;

    private boolean weighsLoad;
    private long steps;

    /** @param dependencies null if the routes may take any turn */
    TreeSearch(SwitchGraph graph, LinkCosts loads, @Nullable AcyclicDependencies dependencies) {
        this.graph = graph;
        this.loads = loads;
        this.dependencies = dependencies;
        topology = graph.topology();
        queue = new SwitchQueue(graph.size());
        routePrice = new double[graph.size()];
    }

    /** How many links all searches have looked at: a measure of time that is the same on every machine. */
    long steps() {
        return steps;
    }

    /**
     * A tree that reaches every switch that {@code escape} does, with its turns held and its traffic loaded. Where a
     * search leaves switches with no possible turn, the next starts from their escape routes.
     *
     * @param escape a tree whose turns are held
     */
    int[] complete(Goal goal, int[] escape) {
        int[] pinned = SinkTree.bare(graph, goal.root());
        for (int restarts = 0; ; restarts++) {
            int[] tree = (restarts < MAX_RESTARTS ? pinned : escape).clone();
            hold(tree);
            loads.add(tree, goal.sent());
            extend(tree, goal);
            boolean stranded = false;
            for (int at = 0; at < tree.length; at++) {
                if (tree[at] == NONE && escape[at] != NONE && tree[graph.target(escape[at])] != NONE) {
                    SinkTree.copyRoute(graph, at, escape, pinned);
                    stranded = true;
                }
            }
            if (!stranded) {
                return tree;
            }
            release(tree);
            loads.remove(tree, goal.sent());
        }
    }

    /** Routes as many more switches as it can. The tree's turns must be held and its traffic loaded, and stay so. */
    void extend(int[] tree, Goal goal) {
        weighsLoad = goal.sent()[goal.root()] > 0;
        for (int at = 0; at < tree.length; at++) {
            if (tree[at] != NONE) {
                announce(at, tree, goal);
            }
        }
        while (!queue.isEmpty()) {
            int at = queue.poll();
            if (attach(at, tree, goal)) {
                loads.send(at, tree, goal.sent()[at]);
                announce(at, tree, goal);
            }
        }
    }

    private void announce(int at, int[] tree, Goal goal) {
        reprice(at, tree);
        for (int out : graph.links(at)) {
            int peer = graph.target(out);
            if (tree[peer] == NONE && !isRefused(topology.reverse(out), tree[at])) {
                queue.offer(peer, routePrice[at] + firstHopPrice(peer, topology.reverse(out), goal));
            }
        }
        steps += graph.links(at).length;
    }

    /** Gives the switch its cheapest possible link, unless it should wait for a cheaper one. */
    private boolean attach(int at, int[] tree, Goal goal) {
        while (true) {
            int best = NONE;
            double least = Double.POSITIVE_INFINITY;
            for (int link : graph.links(at)) {
                int peer = graph.target(link);
                if (tree[peer] == NONE) {
                    continue;
                }
                double first = firstHopPrice(at, link, goal);
                if (first + routePrice[peer] < least
                        && !isRefused(link, tree[peer])
                        && first + reprice(peer, tree) < least) {
                    best = link;
                    least = first + routePrice[peer];
                }
            }
            steps += graph.links(at).length;
            if (best == NONE) {
                return false;
            }
            // Any route through a switch that still waits costs at least one hop more than that switch's.
            if (least > queue.leastCost() + 1) {
                queue.offer(at, least);
                return false;
            }
            if (take(best, tree[graph.target(best)])) {
                tree[at] = best;
                return true;
            }
        }
    }

    private double firstHopPrice(int at, int link, Goal goal) {
        int preferred = goal.preferred()[at];
        return price(link)
                + (preferred == NONE || preferred == link ? 0 : goal.changePrice())
                + (goal.circlePrice() > 0 && leadsBack(at, link, goal.preferred()) ? goal.circlePrice() : 0);
    }

    private boolean leadsBack(int at, int first, int[] links) {
        int link = first;
        for (int hops = 0; link >= 0 && hops < MAX_CIRCLE; hops++) {
            if (graph.target(link) == at) {
                return true;
            }
            link = links[graph.target(link)];
        }
        return false;
    }

    private double price(int link) {
        return weighsLoad ? loads.price(link) : 1;
    }

    private double reprice(int at, int[] tree) {
        double price = 0;
        for (int link = tree[at]; link >= 0; link = tree[graph.target(link)]) {
            price += price(link);
            steps++;
        }
        routePrice[at] = price;
        return price;
    }

    private boolean isRefused(int link, int next) {
        return next != HERE && dependencies != null && dependencies.wasRefused(link, next);
    }

    private boolean take(int link, int next) {
        return next == HERE || dependencies == null || dependencies.add(link, next);
    }

    /** Adds a tree's turns. A switch whose turn is refused loses its route, as do those behind it; then it is false. */
    boolean hold(int[] tree) {
        int[] whole = null;
        for (int at = 0; at < tree.length; at++) {
            int[] routes = whole == null ? tree : whole;
            if (tree[at] >= 0 && !take(tree[at], routes[graph.target(tree[at])])) {
                whole = whole == null ? tree.clone() : whole;
                tree[at] = NONE;
            }
        }
        if (whole == null) {
            return true;
        }
        int[] delivering = SinkTree.delivering(graph, tree);
        for (int at = 0; at < tree.length; at++) {
            if (tree[at] != delivering[at]) {
                release(tree[at], whole);
                tree[at] = NONE;
            }
        }
        return false;
    }

    /** Undoes {@link #hold}. */
    void release(int[] tree) {
        for (int link : tree) {
            release(link, tree);
        }
    }

    private void release(int link, int[] tree) {
        if (link >= 0 && dependencies != null && tree[graph.target(link)] != HERE) {
            dependencies.release(link, tree[graph.target(link)]);
        }
    }
}
