package weir.analytics.verdicts;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import weir.fabric.Guid;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * A cable between switches, or a whole switch, as a way from some switches to others. It is told by the switches around
 * it, so it need not be in the fabric any more. Making one costs two breadth-first searches, and a question at most two.
 */
final class Shortcut {
    private final SwitchGraph graph;
    private final int[] toOneSide;
    private final int[] toOtherSide;
    private final int cables;

    private Shortcut(SwitchGraph graph, int[] toOneSide, int[] toOtherSide, int cables) {
        this.graph = graph;
        this.toOneSide = toOneSide;
        this.toOtherSide = toOtherSide;
        this.cables = cables;
    }

    static Shortcut ofCable(Topology topology, Guid one, Guid other) {
        return new Shortcut(topology.switches(), hops(topology, List.of(one)), hops(topology, List.of(other)), 1);
    }

    static Shortcut ofSwitch(Topology topology, List<Guid> neighbours) {
        int[] hops = hops(topology, neighbours);
        return new Shortcut(topology.switches(), hops, hops, 2);
    }

    private static int[] hops(Topology topology, List<Guid> from) {
        SwitchGraph graph = topology.switches();
        return graph.search(from.stream()
                        .mapToInt(topology::indexOf)
                        .filter(node -> node != Topology.ABSENT && topology.isSwitch(node))
                        .map(graph::switchOf)
                        .distinct()
                        .toArray())
                .hops();
    }

    /** Whether no way between some two of these switches is shorter. The nearest on each side speaks for that side. */
    boolean joins(BitSet leaves) {
        return leads(leaves, toOneSide, toOtherSide) || (cables == 1 && leads(leaves, toOtherSide, toOneSide));
    }

    private boolean leads(BitSet leaves, int[] toEntry, int[] toExit) {
        int start = side(leaves, toEntry, toExit)
                .reduce((a, b) -> toEntry[b] < toEntry[a] ? b : a)
                .orElse(Topology.ABSENT);
        int[] ends = side(leaves, toExit, toEntry).filter(end -> end != start).toArray();
        if (start == Topology.ABSENT || ends.length == 0) {
            return false;
        }
        int[] shortest = graph.search(start).hops();
        return Arrays.stream(ends)
                .anyMatch(end -> shortest[end] == SwitchGraph.UNREACHED
                        || toEntry[start] + cables + toExit[end] <= shortest[end]);
    }

    /** A cable can only shorten the way of a switch that is nearer to one of its ends than to the other. */
    private IntStream side(BitSet leaves, int[] near, int[] far) {
        return leaves.stream()
                .filter(leaf -> near[leaf] != SwitchGraph.UNREACHED)
                .filter(leaf -> cables > 1 || far[leaf] == SwitchGraph.UNREACHED || near[leaf] < far[leaf]);
    }
}
