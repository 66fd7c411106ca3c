package weir.advisor.general;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import weir.fabric.topology.Topology;

/**
 * A channel dependence graph that stays acyclic. Its vertices are the links of a topology, and an edge is a
 * <em>turn</em>: traffic that arrives by one link leaves by another. Routes whose turns are all in it have no credit
 * loop on one virtual lane.
 *
 * <p>It keeps the links in a topological order, by Pearce and Kelly's method. A turn that agrees with the order, or
 * was asked for before, takes constant time. Any other searches only the links ranked between its two.
 */
public final class Dependencies {
    private static final int IMPOSSIBLE = -1;

    private final Topology topology;
    /** A turn's index is {@code turnBase[link] + nextLink}. */
    private final int[] turnBase;

    private final int[] uses;
    private final int[] rank;
    private final int[] linkAt;
    private final boolean[] found;
    private final int[] ahead;
    private final int[] behind;
    private long searchSteps = Long.MAX_VALUE;

    /** Starts without turns, in an order that suits routes which climb away from the hosts and then descend. */
    public Dependencies(Topology topology) {
        this(topology, heightsAboveHosts(topology));
    }

    /** Starts in an order that agrees with every route which first gains and then loses height. */
    Dependencies(Topology topology, int[] heightByNode) {
        this.topology = topology;
        int links = topology.linkCount();
        turnBase = new int[links];
        int turns = 0;
        for (int link = 0; link < links; link++) {
            int at = topology.target(link);
            turnBase[link] = turns - topology.firstLink(at);
            turns += topology.endLink(at) - topology.firstLink(at);
        }
        uses = new int[turns];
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
        int[] height = new int[topology.nodeCount()];
        int[] queue = new int[topology.nodeCount()];
        int size = 0;
        for (int node = 0; node < height.length; node++) {
            if (topology.isHost(node)) {
                queue[size++] = node;
                height[node] = size;
            }
        }
        for (int head = 0; head < size; head++) {
            for (int link = topology.firstLink(queue[head]); link < topology.endLink(queue[head]); link++) {
                int peer = topology.target(link);
                if (topology.isSwitch(peer) && height[peer] == 0) {
                    queue[size++] = peer;
                    height[peer] = size;
                }
            }
        }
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
        int turn = turnBase[link] + nextLink;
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

    /** Hears of a turn. */
    public interface TurnVisitor {
        void visit(int link, int nextLink);
    }

    /**
     * Orders an empty graph, in linear time, so that adding these turns will need no search.
     *
     * @return false, with nothing changed, if they have a cycle
     */
    public boolean prepareFor(Consumer<TurnVisitor> turns) {
        int[] waitsFor = new int[rank.length];
        turns.accept((link, next) -> {
            waitsFor[next] += 1 - uses[turnBase[link] + next];
            uses[turnBase[link] + next] = 1;
        });
        int[] order = new int[rank.length];
        int size = 0;
        for (int link : linkAt) {
            if (waitsFor[link] == 0) {
                order[size++] = link;
            }
        }
        for (int head = 0; head < size; head++) {
            int at = topology.target(order[head]);
            for (int next = topology.firstLink(at); next < topology.endLink(at); next++) {
                if (uses[turnBase[order[head]] + next] > 0 && --waitsFor[next] == 0) {
                    order[size++] = next;
                }
            }
        }
        Arrays.fill(uses, 0);
        for (int place = 0; size == order.length && place < size; place++) {
            linkAt[place] = order[place];
            rank[order[place]] = place;
        }
        return size == order.length;
    }

    /** Undoes one successful {@link #add}. Turns that were refused stay so until {@link #reconsider}. */
    public void release(int link, int nextLink) {
        uses[turnBase[link] + nextLink]--;
    }

    public boolean has(int link, int nextLink) {
        return uses[turnBase[link] + nextLink] > 0;
    }

    boolean wasRefused(int link, int nextLink) {
        return uses[turnBase[link] + nextLink] == IMPOSSIBLE;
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
                if (uses[turnBase[link] + next] <= 0 || found[next] || rank[next] > rank[goal]) {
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
                if (rank[previous] > aboveRank && !found[previous] && uses[turnBase[previous] + link] > 0) {
                    found[previous] = true;
                    behind[size++] = previous;
                }
            }
        }
        return size;
    }
}
