package weir.fabric.routing;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import weir.fabric.topology.Topology;

/**
 * Each switch divides a flow among the ports of its table's group or, where it has none, among all that lead one hop
 * nearer. Such a route may have thousands of links, so routes are remembered.
 */
abstract sealed class MultipathForwarding extends Forwarding
        permits AdaptiveForwarding, HashedForwarding, AssumedForwarding {
    private static final int MAX_REMEMBERED_LINKS = 8_000_000;

    private final NextHops nextHops;
    private final boolean hasGroups;
    private final int[] someHostPort;
    private final Map<Long, Route> remembered = new HashMap<>();
    private long rememberedLinks;

    MultipathForwarding(Topology topology, ForwardingTables tables) {
        super(topology);
        nextHops = new NextHops(topology, tables);
        hasGroups = tables.hasGroups();
        someHostPort = new int[topology.nodeCount()];
        IntStream.range(0, topology.linkCount())
                .filter(link -> !topology.isSwitch(topology.source(link)))
                .forEach(link -> someHostPort[topology.target(link)] = link);
    }

    @Override
    final Route toLane(int fromSwitch, int destination) {
        int last = topology.target(destination);
        if (hasGroups || !topology.isSwitch(last)) {
            return remembered(fromSwitch, destination);
        }
        // Without groups, the routes to all of a switch's adapters differ only in their last link.
        int sibling = someHostPort[last];
        Route shared = remembered(fromSwitch, sibling);
        if (sibling == destination || !shared.isDelivered()) {
            return shared;
        }
        int[] links = shared.links().clone();
        links[links.length - 1] = topology.reverse(destination);
        return new Route(shared.outcome(), links, shared.shares());
    }

    private Route remembered(int fromSwitch, int destination) {
        // An odd multiplier keeps keys distinct, and spreads their hashes.
        Long key = ((long) fromSwitch * topology.linkCount() + destination) * 0x9E3779B97F4A7C15L;
        Route route = remembered.get(key);
        if (route == null) {
            route = spread(fromSwitch, destination);
            rememberedLinks += route.links().length + 16;
            if (rememberedLinks > MAX_REMEMBERED_LINKS) {
                remembered.clear();
                rememberedLinks = 0;
            }
            remembered.put(key, route);
        }
        return route;
    }

    private Route spread(int fromSwitch, int destination) {
        Map<Integer, Double> taken = new LinkedHashMap<>();
        Map<Integer, Double> rim = Map.of(fromSwitch, 1.0);
        while (!rim.isEmpty()) {
            Map<Integer, Double> onward = new LinkedHashMap<>();
            rim.forEach((at, share) -> {
                int[] choices = nextHops.group(at, destination);
                double total = Arrays.stream(choices)
                        .mapToDouble(link -> weight(topology.gbps(link)))
                        .sum();
                for (int link : choices) {
                    double part = share * weight(topology.gbps(link)) / total;
                    taken.put(link, part);
                    if (topology.isTrunk(link)) {
                        onward.merge(topology.target(link), part, Double::sum);
                    }
                }
            });
            rim = onward;
        }
        float[] shares = new float[taken.size()];
        int index = 0;
        for (double share : taken.values()) {
            shares[index++] = (float) share;
        }
        return new Route(
                taken.containsKey(topology.reverse(destination)) ? Route.Outcome.DELIVERED : Route.Outcome.DROPPED,
                taken.keySet().stream().mapToInt(Integer::intValue).toArray(),
                shares);
    }
}
