package weir.advisor.check;

import java.nio.IntBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import weir.fabric.routing.SinkTree;
import weir.fabric.topology.Topology;

/**
 * The channel dependence graph. Its vertices are the links of a topology, and an edge is a <em>turn</em>: a link waits
 * for the credits of each link that its packets take next. Routes on one virtual lane can deadlock only if it has a cycle.
 */
public final class ChannelDependencies {
    private final Topology topology;
    /** Added to a next link's index, this numbers the turn. */
    private final int[] offset;

    private final BitSet turns = new BitSet();
    private int turnLimit;

    public ChannelDependencies(Topology topology) {
        this.topology = topology;
        offset = new int[topology.linkCount()];
        for (int link = 0; link < offset.length; link++) {
            int node = topology.target(link);
            offset[link] = turnLimit - topology.firstLink(node);
            turnLimit = offset[link] + topology.endLink(node);
        }
    }

    /** Takes two steps of a {@link SinkTree} in a row. An end of a route waits for nothing, and is passed over. */
    public void add(int step, int nextStep) {
        if (step >= 0 && nextStep >= 0) {
            turns.set(number(step, nextStep));
        }
    }

    /** Every turn that the cables allow has a number below {@link #turnLimit}. */
    public int number(int link, int nextLink) {
        return offset[link] + nextLink;
    }

    public int turnLimit() {
        return turnLimit;
    }

    public IntStream numbers() {
        return turns.stream();
    }

    /** The links, each before all that it waits for, by Kahn's method. Those on or after a cycle are left out. */
    public int[] sorted(int[] links) {
        int[] waiters = new int[offset.length];
        for (int link : links) {
            after(link, next -> waiters[next]++);
        }
        int[] order = new int[links.length];
        IntBuffer queue = IntBuffer.wrap(order);
        Arrays.stream(links).filter(link -> waiters[link] == 0).forEach(queue::put);
        for (int head = 0; head < queue.position(); head++) {
            after(order[head], next -> {
                if (--waiters[next] == 0) {
                    queue.put(next);
                }
            });
        }
        return Arrays.copyOf(order, queue.position());
    }

    /** The links of one cycle in order, or none. No cycle through its first link is shorter. */
    List<Integer> cycle() {
        int start = linkOnCycle();
        if (start == Topology.ABSENT) {
            return List.of();
        }
        Map<Integer, Integer> cameFrom = new HashMap<>();
        Deque<Integer> queue = new ArrayDeque<>(List.of(start));
        while (!cameFrom.containsKey(start)) {
            int link = queue.remove();
            after(link, next -> {
                if (cameFrom.putIfAbsent(next, link) == null) {
                    queue.add(next);
                }
            });
        }
        Deque<Integer> cycle = new ArrayDeque<>();
        int link = start;
        do {
            link = Objects.requireNonNull(cameFrom.get(link));
            cycle.addFirst(link);
        } while (link != start);
        return List.copyOf(cycle);
    }

    /** Each link that cannot be sorted has another such that waits for it, so going back along those comes round. */
    private int linkOnCycle() {
        BitSet unsorted = new BitSet();
        unsorted.set(0, offset.length);
        Arrays.stream(sorted(unsorted.stream().toArray())).forEach(unsorted::clear);
        int[] waiter = new int[offset.length];
        unsorted.stream().forEach(link -> after(link, next -> waiter[next] = link));
        int link = unsorted.nextSetBit(0);
        for (; link != Topology.ABSENT && unsorted.get(link); link = waiter[link]) {
            unsorted.clear(link);
        }
        return link;
    }

    private void after(int link, IntConsumer action) {
        int node = topology.target(link);
        for (int next = topology.firstLink(node); next < topology.endLink(node); next++) {
            if (turns.get(number(link, next))) {
                action.accept(next);
            }
        }
    }
}
