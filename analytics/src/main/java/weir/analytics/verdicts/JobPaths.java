package weir.analytics.verdicts;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import weir.analytics.jobs.PlacedJob;
import weir.fabric.routing.TableForwarding;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/** Where one job's traffic can go. It remembers its answers, which hold while the cables and tables stay the same. */
final class JobPaths {
    private final Topology topology;
    private final int[] adapters;
    private final BitSet leaves;
    private final Map<Shortcut, Boolean> shortcuts = new WeakHashMap<>();
    private final Map<TableForwarding, Map<Integer, Boolean>> routed = new WeakHashMap<>();

    /** @param leaves the switches by which its traffic enters or leaves the links between switches */
    JobPaths(Topology topology, PlacedJob job, BitSet leaves) {
        this.topology = topology;
        this.leaves = leaves;
        adapters = job.links().toArray();
    }

    BitSet leaves() {
        return leaves;
    }

    boolean mayTake(Shortcut way) {
        return shortcuts.computeIfAbsent(way, first -> way.joins(leaves));
    }

    /** Whether the tables lead over a cable, in either direction, from any of its adapters to any other. */
    boolean isRoutedOver(TableForwarding tables, int link) {
        return routed.computeIfAbsent(tables, first -> new HashMap<>())
                .computeIfAbsent(link, first -> takes(tables, link) || takes(tables, topology.reverse(link)));
    }

    private boolean takes(TableForwarding tables, int link) {
        int at = topology.source(link);
        return Arrays.stream(adapters).anyMatch(to -> tables.next(at, to) == link && isFed(tables, at, to, at));
    }

    /** Follows the routes to a port backwards. Each switch has one way on, so a loop can only lead back to the first. */
    private boolean isFed(TableForwarding tables, int at, int to, int first) {
        SwitchGraph graph = topology.switches();
        if (leaves.get(graph.switchOf(at))) {
            return true;
        }
        for (int back : graph.links(graph.switchOf(at))) {
            int before = topology.target(back);
            if (before != first
                    && tables.next(before, to) == topology.reverse(back)
                    && isFed(tables, before, to, first)) {
                return true;
            }
        }
        return false;
    }
}
