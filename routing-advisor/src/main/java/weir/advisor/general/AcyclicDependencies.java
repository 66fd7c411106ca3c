package weir.advisor.general;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import weir.advisor.check.ChannelDependencies;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * {@link ChannelDependencies} that refuse any turn which would close a cycle. Routes whose turns are all held have no
 * credit loop on one virtual lane.
 *
 * <p>It keeps the links in a topological order, by Pearce and Kelly's method. A turn that agrees with the order, or
 * was asked for before, takes constant time. Any other searches only the links ranked between its two.
 */
public final class AcyclicDependencies {
    private static final int IMPOSSIBLE = -1;

    private final Topology topology;
    private final ChannelDependencies turns;
    private final int[] uses;
    private final int[] rank;
    private final int[] linkAt;
    private final boolean[] found;
    private final int[] ahead;
    private final int[] behind;
    private long searchSteps = Long.MAX_VALUE;

    /** Starts without turns, in an order that suits routes which climb away from the hosts and then descend. */
    public AcyclicDependencies(Topology topology) {
        this(topology, heightsAboveHosts(topology));
    }

    /** Starts in an order that agrees with every route which first gains and then loses height. */
    AcyclicDependencies(Topology topology, int[] heightByNode) {
        this.topology = topology;
        int links = topology.linkCount();
        turns = new ChannelDependencies(topology);
        uses = new int[turns.turnLimit()];
        linkAt = IntStream.range(0, links)
                .boxed()
                .sorted(Comparator.comparingLong(link -> {
                    long from = heightByNode[topology.source(link)];
                    return from < heightByNode[topology.target(link)] ? from : Long.MAX_VALUE / 2 - from;
                }))
                .mapToInt(Integer::intValue)
                .toArray();
        rank = new int[links];
        for (int place = 0; place < links; place++) {
            rank[linkAt[place]] = place;
        }
        found = new boolean[links];
        ahead = new int[links];
        behind = new int[links];
    }

    private static int[] heightsAboveHosts(Topology topology) {
        SwitchGraph graph = topology.switches();
        int[] rising = graph.search(graph.leaves()).order();
        int[] height = new int[topology.nodeCount()];
        IntStream.range(0, rising.length).forEach(place -> height[graph.node(rising[place])] = place + 1);
        return height;
    }

    /**
     * Adds the turn from a link into one that leaves the node where it ends.
     *
     * @return false, with nothing changed, if the turn would close a cycle
     * @throws IllegalArgumentException if the two links do not meet
     */
    public boolean add(int link, int nextLink) {
        if (topology.target(link) != topology.source(nextLink)) {
            throw new IllegalArgumentException("the link from " + topology.portId(link)
                    + " does not lead to the node of " + topology.portId(nextLink));
        }
        int turn = turns.number(link, nextLink);
        if (uses[turn] == IMPOSSIBLE) {
            return false;
        }
        if (rank[link] >= rank[nextLink] && !reorder(link, nextLink)) {
            uses[turn] = IMPOSSIBLE;
            return false;
        }
        uses[turn] += uses[turn] < Integer.MAX_VALUE ? 1 : 0;
        return true;
    }

    /**
     * Orders an empty graph, in linear time, so that adding these turns will need no search.
     *
     * @return false, with nothing changed, if they have a cycle
     */
    boolean prepareFor(ChannelDependencies wanted) {
        int[] order = wanted.sorted(linkAt);
        for (int place = 0; order.length == rank.length && place < order.length; place++) {
            linkAt[place] = order[place];
            rank[order[place]] = place;
        }
        return order.length == rank.length;
    }

    /** A graph that holds these turns, unless they have a cycle. */
    public static Optional<AcyclicDependencies> holding(Topology topology, ChannelDependencies wanted) {
        AcyclicDependencies graph = new AcyclicDependencies(topology);
        wanted.numbers().forEach(turn -> graph.uses[turn] = 1);
        return Optional.of(graph).filter(held -> held.prepareFor(wanted));
    }

    /** Undoes one successful {@link #add}. Turns that were refused stay so until {@link #reconsider}. */
    public void release(int link, int nextLink) {
        uses[turns.number(link, nextLink)]--;
    }

    public boolean has(int link, int nextLink) {
        return uses[turns.number(link, nextLink)] > 0;
    }

    boolean wasRefused(int link, int nextLink) {
        return uses[turns.number(link, nextLink)] == IMPOSSIBLE;
    }

    /** Forgets the refusals. Once searches have looked at this many more turns, any that needs a search is refused. */
    public void reconsider(long steps) {
        searchSteps = steps;
        for (int turn = 0; turn < uses.length; turn++) {
            uses[turn] = Math.max(0, uses[turn]);
        }
    }

    /** Moves {@code link} and what leads to it before {@code nextLink} and what follows it, unless the two sets meet. */
    private boolean reorder(int link, int nextLink) {
        if (link == nextLink || searchSteps <= 0) {
            return false;
        }
        int aheadCount = searchAhead(nextLink, link);
        if (aheadCount < 0) {
            return false;
        }
        int behindCount = searchBehind(link, rank[nextLink]);
        int[] places = new int[behindCount + aheadCount];
        for (int i = 0; i < places.length; i++) {
            int moved = i < behindCount ? behind[i] : ahead[i - behindCount];
            found[moved] = false;
            places[i] = rank[moved];
        }
        Arrays.sort(places, 0, behindCount);
        Arrays.sort(places, behindCount, places.length);
        int[] moved = new int[places.length];
        Arrays.setAll(moved, i -> linkAt[places[i]]);
        Arrays.sort(places);
        for (int i = 0; i < places.length; i++) {
            rank[moved[i]] = places[i];
            linkAt[places[i]] = moved[i];
        }
        return true;
    }

    /** Collects what follows {@code start} and is ranked below {@code goal}: how many, or -1 if the goal follows. */
    private int searchAhead(int start, int goal) {
        int size = 0;
        ahead[size++] = start;
        found[start] = true;
        for (int head = 0; head < size; head++) {
            int link = ahead[head];
            int at = topology.target(link);
            searchSteps -= topology.endLink(at) - topology.firstLink(at);
            for (int next = topology.firstLink(at); next < topology.endLink(at); next++) {
                if (uses[turns.number(link, next)] <= 0 || found[next] || rank[next] > rank[goal]) {
                    continue;
                }
                if (next == goal) {
                    for (int i = 0; i < size; i++) {
                        found[ahead[i]] = false;
                    }
                    return -1;
                }
                found[next] = true;
                ahead[size++] = next;
            }
        }
        return size;
    }

    private int searchBehind(int start, int aboveRank) {
        int size = 0;
        behind[size++] = start;
        found[start] = true;
        for (int head = 0; head < size; head++) {
            int link = behind[head];
            int at = topology.source(link);
            searchSteps -= topology.endLink(at) - topology.firstLink(at);
            for (int out = topology.firstLink(at); out < topology.endLink(at); out++) {
                int previous = topology.reverse(out);
                if (rank[previous] > aboveRank && !found[previous] && uses[turns.number(previous, link)] > 0) {
                    found[previous] = true;
                    behind[size++] = previous;
                }
            }
        }
        return size;
    }
}
