package weir.simulator.networks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * Complete destination-based tables by Autonet's up/down rule: switches are ranked by their distance from a root, and
 * no path climbs towards the root after it has descended. That leaves no credit loop, paths between switches included.
 *
 * <p>The root is the best-connected switch that has adapters. In a fat tree with one intact leaf, every shortest path
 * between hosts is then allowed. Among equal ports a switch takes the one with the fewest destinations so far, as a
 * subnet manager does that knows nothing of the traffic. The cost is O(LIDs x links between switches).
 */
public final class UpDownTables {
    private final Topology topology;
    /** Numbered by rank, from the root down. */
    private final SwitchGraph graph;

    private final int[] destinationsOn;
    private final ForwardingTable.Builder[] tables;

    private UpDownTables(Topology topology) {
        this.topology = topology;
        SwitchGraph whole = topology.switches();
        int root = whole.all()
                .boxed()
                .max(Comparator.comparing(whole::hasHosts).thenComparing(at -> whole.neighbours(at).length))
                .orElseThrow(() -> new IllegalArgumentException("the topology has no switch"));
        int[] depth = whole.search(root).hops();
        int[] ranked = whole.all()
                .boxed()
                .sorted(Comparator.comparingInt(at -> depth[at]))
                .mapToInt(Integer::intValue)
                .toArray();
        if (depth[ranked[0]] == SwitchGraph.UNREACHED) {
            throw new IllegalArgumentException(whole.name(ranked[0]) + " is cut off");
        }
        graph = whole.only(ranked);
        destinationsOn = new int[topology.linkCount()];
        tables = graph.all().mapToObj(at -> new ForwardingTable.Builder()).toArray(ForwardingTable.Builder[]::new);
    }

    /** Takes each switch's adapters in the order of its ports, so that an intact tree gets a regular pattern. */
    public static ForwardingTables of(Topology topology) {
        return new UpDownTables(topology).route(adapters -> {});
    }

    /** Takes each switch's adapters in a random order, as after hosts have rebooted. The balance is the same. */
    public static ForwardingTables shuffled(Topology topology, long seed) {
        Random random = new Random(seed);
        return new UpDownTables(topology).route(adapters -> Collections.shuffle(adapters, random));
    }

    private ForwardingTables route(Consumer<List<Integer>> order) {
        boolean[] hasHosts = new boolean[graph.size()];
        Arrays.stream(graph.leaves()).forEach(at -> hasHosts[at] = true);
        for (int last = 0; last < graph.size(); last++) {
            Approach approach = approach(last);
            topology.node(graph.node(last)).lid(0).ifPresent(lid -> enter(lid, 0, approach, new boolean[graph.size()]));
            List<Integer> adapters = topology.links(graph.node(last))
                    .filter(link -> !topology.isTrunk(link))
                    .boxed()
                    .collect(Collectors.toCollection(ArrayList::new));
            order.accept(adapters);
            for (int link : adapters) {
                topology.node(topology.target(link))
                        .lid(topology.portNumber(topology.reverse(link)))
                        .ifPresent(lid -> enter(lid, topology.portNumber(link), approach, hasHosts.clone()));
            }
        }
        Map<Guid, ForwardingTable> bySwitch = new HashMap<>();
        graph.all().forEach(at -> bySwitch.put(graph.guid(at), tables[at].build()));
        return new ForwardingTables(bySwitch);
    }

    /** A switch that can get there by descending must do so, since a packet may have descended to it. */
    private Approach approach(int last) {
        int[] descent = graph.search((lower, upper) -> upper < lower, last).hops();
        int[] hops = descent.clone();
        List<int[]> choices = new ArrayList<>();
        for (int at = 0; at < graph.size(); at++) {
            boolean down = descent[at] != SwitchGraph.UNREACHED;
            int[] left = down ? descent : hops;
            int[] allowed = Arrays.stream(graph.links(at))
                    .filter(link -> (graph.target(link) > graph.source(link)) == down)
                    .filter(link -> left[graph.target(link)] != SwitchGraph.UNREACHED)
                    .toArray();
            if (at != last) {
                int fewest = Arrays.stream(allowed)
                        .map(link -> left[graph.target(link)])
                        .min()
                        .orElseThrow();
                hops[at] = fewest + 1;
                choices.add(Arrays.stream(allowed)
                        .filter(link -> left[graph.target(link)] == fewest)
                        .toArray());
            }
        }
        choices.sort(Comparator.comparingInt(links -> -hops[graph.source(links[0])]));
        return new Approach(last, choices);
    }

    /** Only entries that hosts' traffic reaches are counted: otherwise each spine would use one of its cores. */
    private void enter(Lid lid, int lastPort, Approach approach, boolean[] reached) {
        tables[approach.last()].route(lid.value(), lastPort);
        for (int[] choices : approach.farthestFirst()) {
            int best = choices[0];
            for (int link : choices) {
                best = destinationsOn[link] < destinationsOn[best] ? link : best;
            }
            tables[graph.source(best)].route(lid.value(), topology.portNumber(best));
            if (reached[graph.source(best)]) {
                reached[graph.target(best)] = true;
                destinationsOn[best]++;
            }
        }
    }

    /** For every other switch, the links by which it may approach the last one. */
    private record Approach(int last, List<int[]> farthestFirst) {}
}
