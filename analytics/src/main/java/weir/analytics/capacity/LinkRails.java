package weir.analytics.capacity;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import weir.fabric.Guid;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.Levels;
import weir.fabric.topology.Topology;

/**
 * Gives links their rails, over successive versions of a topology. A host's n-th adapter is on rail n, and a trunk has
 * a rail where all the adapters below it share one. Rails pass upwards level by level, in one pass over the links.
 *
 * <p>An adapter whose cable is down is missing from the topology. The host's other adapters keep the rails that they
 * had in an earlier version, and do not move up.
 */
final class LinkRails {
    static final int NONE = -1;
    private static final int NO_HOSTS = -2;

    private final HostRule rule;
    private final Map<Guid, Integer> remembered = new HashMap<>();

    LinkRails(HostRule rule) {
        this.rule = rule;
    }

    /** Each link's rail, or {@link #NONE}. */
    int[] ofLinks(Topology topology, Levels levels) {
        int[] ofNode = ofAdapters(topology);
        IntStream.range(0, topology.nodeCount())
                .filter(topology::isSwitch)
                .boxed()
                .sorted(Comparator.comparingInt(levels::of))
                .forEachOrdered(node -> ofNode[node] = topology.links(node)
                        .filter(link -> levels.slope(link) < 0)
                        .map(link -> ofNode[topology.target(link)])
                        .reduce(NO_HOSTS, LinkRails::shared));
        int[] ofLink = new int[topology.linkCount()];
        Arrays.setAll(ofLink, link -> {
            int from = ofNode[topology.source(link)];
            int to = ofNode[topology.target(link)];
            int slope = levels.slope(link);
            return Math.max(NONE, slope > 0 ? from : slope < 0 ? to : shared(from, to));
        });
        return ofLink;
    }

    private int[] ofAdapters(Topology topology) {
        int[] ofNode = new int[topology.nodeCount()];
        Arrays.setAll(ofNode, node -> topology.isHost(node) ? NONE : NO_HOSTS);
        Hosts hosts = new Hosts(topology, rule);
        for (String host : hosts.names()) {
            List<Guid> adapters = hosts.adaptersOf(host).stream()
                    .map(node -> topology.node(node).guid())
                    .toList();
            if (!remembered.keySet().containsAll(adapters)) {
                IntStream.range(0, adapters.size()).forEach(rail -> remembered.put(adapters.get(rail), rail));
            }
            adapters.forEach(guid -> ofNode[topology.indexOf(guid)] = remembered.getOrDefault(guid, NONE));
        }
        return ofNode;
    }

    private static int shared(int a, int b) {
        if (a == NO_HOSTS || b == NO_HOSTS) {
            return Math.max(a, b);
        }
        return a == b ? a : NONE;
    }
}
