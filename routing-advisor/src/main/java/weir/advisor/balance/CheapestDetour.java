package weir.advisor.balance;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import weir.fabric.topology.Levels;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * Finds the cheapest other way for what one switch sends to one destination, by Dijkstra's method.
 *
 * <p>A switch that carries other traffic to that destination keeps its entry. Any other may get a new one, at a
 * price. In a tree a new entry must lead nearer; in a network of one level it may also lead aside.
 */
final class CheapestDetour {
    /** The price of a changed entry, and of a hop, for each link's worth of traffic that is moved. */
    static final double CHANGE = 0.02;

    private static final double HOP = 0.004;
    private static final double FULLNESS = 0.002;

    /** @param gain by how much the cost falls, less the price of the changes */
    record Detour(int destination, int[] links, double gain) {}

    private record Reached(int at, double price) {}

    private final SwitchGraph switches;
    private final Loading loading;
    private final int[] destinations;
    private final int slack;
    private final Map<Integer, int[]> hopsTo = new HashMap<>();
    private final Map<Integer, BitSet> refused = new HashMap<>();
    private final double[] price;
    private final int[] cameBy;
    private final int[] seenIn;
    private int search;
    private long work;
    private boolean shaken;
    private final SplittableRandom random = new SplittableRandom(1);

    CheapestDetour(Bundles bundles, Loading loading) {
        this.switches = bundles.switches();
        this.loading = loading;
        destinations = bundles.destinations();
        slack = new Levels(switches.topology()).top() == 1 ? 2 : 0;
        price = new double[switches.size()];
        cameBy = new int[switches.size()];
        seenIn = new int[switches.size()];
    }

    /** How many links all searches have looked at. */
    long work() {
        return work + loading.work();
    }

    /** While shaken, ways of about the same price win in turn, so that a search that has failed can end otherwise. */
    void shake(boolean on) {
        shaken = on;
    }

    /** Never again offers that link as a new entry for that destination. */
    void refuse(int destination, int link) {
        refused.computeIfAbsent(destination, key -> new BitSet()).set(link);
    }

    /** Null if every way leads over the link to avoid. */
    @Nullable
    Detour around(int avoided, int destination, int from) {
        double before = loading.cost();
        loading.lift(destination, from);
        try {
            double unit = loading.share(avoided, loading.through(destination, from));
            int[] links = search(avoided, destination, from, unit);
            if (links == null) {
                return null;
            }
            double gain = before - loading.cost();
            for (int link : links) {
                gain -= loading.addedCost(link, destination, from) + unit * CHANGE * addedChanges(destination, link);
            }
            return new Detour(destination, links, gain);
        } finally {
            loading.lower(destination, from);
        }
    }

    private int addedChanges(int destination, int link) {
        int at = switches.source(link);
        int original = loading.original(destination, at);
        return (link != original ? 1 : 0) - (loading.next(destination, at) != original ? 1 : 0);
    }

    private int @Nullable [] search(int avoided, int destination, int from, double unit) {
        int last = switches.target(destinations[destination]);
        int[] hops = hopsTo.computeIfAbsent(last, key -> switches.search(key).hops());
        BitSet banned = refused.get(destination);

        PriorityQueue<Reached> rim = new PriorityQueue<>(Comparator.comparingDouble(Reached::price));
        rim.add(new Reached(from, 0));
        seenIn[from] = ++search;
        price[from] = 0;
        while (!rim.isEmpty()) {
            Reached reached = rim.remove();
            int at = reached.at;
            if (at == last) {
                return way(from, last, loading.next(destination, last));
            }
            if (reached.price > price[at]) {
                continue;
            }
            int kept = loading.next(destination, at);
            boolean free = at == from || !loading.carries(destination, at);
            for (int link : free ? switches.links(at) : new int[] {kept}) {
                work++;
                int onward = switches.target(link);
                if (link == avoided || onward == Topology.ABSENT) {
                    continue;
                }
                boolean nearEnough = hops[onward] < hops[at] || (slack > 0 && hops[onward] < hops[from] + slack);
                if (link != kept && (!nearEnough || (banned != null && banned.get(link)))) {
                    continue;
                }
                double total = reached.price
                        + loading.addedCost(link, destination, from)
                        + unit
                                * (HOP
                                        + (shaken ? 2 * CHANGE * random.nextDouble() : 0)
                                        + FULLNESS * loading.load(link)
                                        + (link == loading.original(destination, at) ? 0 : CHANGE));
                if (seenIn[onward] != search || total < price[onward]) {
                    seenIn[onward] = search;
                    price[onward] = total;
                    cameBy[onward] = link;
                    rim.add(new Reached(onward, total));
                }
            }
        }
        return null;
    }

    private int[] way(int from, int last, int toAdapter) {
        Deque<Integer> links = new ArrayDeque<>(List.of(toAdapter));
        for (int at = last; at != from; at = switches.source(cameBy[at])) {
            links.push(cameBy[at]);
        }
        return links.stream().mapToInt(Integer::intValue).toArray();
    }
}
