package weir.fabric.routing;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.fabric.Lid;
import weir.fabric.topology.Planes;
import weir.fabric.topology.SwitchDistances;
import weir.fabric.topology.Topology;

/**
 * Where traffic goes in a fabric. A route is a set of ports at each switch:
 *
 * <ul>
 *   <li>static routing, or unknown with tables but no groups: the table's one port;
 *   <li>otherwise the table's adaptive group, and failing that every port that leads one hop nearer. Traffic is
 *       taken to spread over them by their rates.
 * </ul>
 *
 * <p>Routes are worked out on demand and remembered. One thread uses an instance.
 */
public final class Routes {
    private static final int MAX_REMEMBERED_LINKS = 8_000_000;

    private final Topology topology;
    private final @Nullable ForwardingTable[] tables;
    private final boolean followsTables;
    private final boolean hasGroups;
    private final boolean adapts;
    private final Planes planes;
    private final int[] lids;
    private final int[] someHostPort;
    private final int[] @Nullable [] hopsTo;
    private final Map<Long, Route> remembered = new HashMap<>();
    private long rememberedLinks;

    public Routes(Topology topology, ForwardingTables bySwitch, RoutingMode mode) {
        this.topology = topology;
        tables = topology.nodes().stream()
                .map(node -> bySwitch.bySwitch().get(node.guid()))
                .toArray(ForwardingTable[]::new);
        planes = new Planes(topology);
        hasGroups = bySwitch.hasGroups();
        adapts = mode == RoutingMode.ADAPTIVE || (mode == RoutingMode.UNKNOWN && hasGroups);
        followsTables = !bySwitch.isEmpty() && !adapts;
        lids = IntStream.range(0, topology.linkCount())
                .map(link -> topology.isSwitch(topology.source(link))
                        ? 0
                        : topology.node(topology.source(link))
                                .lid(topology.portNumber(link))
                                .map(Lid::value)
                                .orElse(0))
                .toArray();
        hopsTo = new int[topology.nodeCount()][];
        someHostPort = new int[topology.nodeCount()];
        IntStream.range(0, topology.linkCount())
                .filter(link -> !topology.isSwitch(topology.source(link)))
                .forEach(link -> someHostPort[topology.target(link)] = link);
    }

    public Topology topology() {
        return topology;
    }

    public Planes planes() {
        return planes;
    }

    /** Whether switches are known to choose among ports. */
    public boolean adapts() {
        return adapts;
    }

    /** Whether each route is the single path that the tables name. */
    public boolean followsTables() {
        return followsTables;
    }

    /**
     * The route from a switch to an adapter's port.
     *
     * @param port the link that leaves that port; in a fabric of {@link Planes}, any of its lanes
     */
    public Route between(int fromSwitch, int port) {
        int destination = planes.laneFor(fromSwitch, port);
        int last = topology.target(destination);
        if (followsTables || hasGroups || !topology.isSwitch(last)) {
            return remembered(fromSwitch, destination);
        }
        // Without tables, the routes to all of a switch's adapters differ only in their last link.
        int sibling = someHostPort[last];
        Route shared = remembered(fromSwitch, sibling);
        if (sibling == destination || !shared.isDelivered()) {
            return shared;
        }
        int[] links = shared.links().clone();
        links[links.length - 1] = topology.reverse(destination);
        return new Route(shared.outcome(), links, shared.shares());
    }

    /** Adds a flow to each link of its route. A path in the tables is quicker to walk than to remember, so it is not. */
    public void carry(int fromSwitch, int destination, double amount, double[] loadByLink) {
        Route route = followsTables
                ? walk(fromSwitch, planes.laneFor(fromSwitch, destination))
                : between(fromSwitch, destination);
        for (int hop = 0; hop < route.links().length; hop++) {
            loadByLink[route.links()[hop]] += amount * route.shares()[hop];
        }
    }

    private Route remembered(int fromSwitch, int destination) {
        // An odd multiplier keeps keys distinct, and spreads their hashes.
        Long key = ((long) fromSwitch * topology.linkCount() + destination) * 0x9E3779B97F4A7C15L;
        Route route = remembered.get(key);
        if (route == null) {
            route = followsTables ? walk(fromSwitch, destination) : spread(fromSwitch, destination);
            rememberedLinks += route.links().length + 16;
            if (rememberedLinks > MAX_REMEMBERED_LINKS) {
                remembered.clear();
                rememberedLinks = 0;
            }
            remembered.put(key, route);
        }
        return route;
    }

    /** The link by which the switch's table sends traffic for that port, or {@link Topology#ABSENT}. */
    public int next(int atSwitch, int destination) {
        ForwardingTable table = tables[atSwitch];
        int port = table == null ? ForwardingTable.UNKNOWN : table.port(lids[destination]);
        if (port != ForwardingTable.UNKNOWN) {
            return topology.link(atSwitch, port);
        }
        // Dumps leave entries out, and a guess at those is better than losing the flow.
        int[] choices = nearer(atSwitch, destination);
        return choices.length == 0 ? Topology.ABSENT : choices[0];
    }

    /** Whether the switch's table says where that port's traffic goes, so that {@link #next} is no guess. */
    public boolean hasEntry(int atSwitch, int destination) {
        ForwardingTable table = tables[atSwitch];
        return table != null && table.port(lids[destination]) != ForwardingTable.UNKNOWN;
    }

    private Route walk(int fromSwitch, int destination) {
        int[] links = new int[8];
        int length = 0;
        Route.Outcome outcome = Route.Outcome.DROPPED;
        for (int at = fromSwitch; topology.isSwitch(at); at = topology.target(links[length - 1])) {
            int link = next(at, destination);
            if (link == Topology.ABSENT) {
                break;
            }
            if (contains(links, length, link)) {
                outcome = Route.Outcome.LOOPING;
                break;
            }
            links = length < links.length ? links : Arrays.copyOf(links, 2 * length);
            links[length++] = link;
            outcome = link == topology.reverse(destination) ? Route.Outcome.DELIVERED : outcome;
        }
        float[] shares = new float[length];
        Arrays.fill(shares, 1);
        return new Route(outcome, Arrays.copyOf(links, length), shares);
    }

    private static boolean contains(int[] links, int length, int link) {
        for (int i = 0; i < length; i++) {
            if (links[i] == link) {
                return true;
            }
        }
        return false;
    }

    private Route spread(int fromSwitch, int destination) {
        Map<Integer, Double> taken = new LinkedHashMap<>();
        Map<Integer, Double> rim = Map.of(fromSwitch, 1.0);
        while (!rim.isEmpty()) {
            Map<Integer, Double> onward = new LinkedHashMap<>();
            rim.forEach((at, share) -> {
                int[] choices = group(at, destination);
                double total = Arrays.stream(choices).mapToDouble(this::weight).sum();
                for (int link : choices) {
                    taken.put(link, share * weight(link) / total);
                    if (topology.isTrunk(link)) {
                        onward.merge(topology.target(link), share * weight(link) / total, Double::sum);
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

    private double weight(int link) {
        return Double.isNaN(topology.gbps(link)) ? 1 : topology.gbps(link);
    }

    /** Detours in a group are left out: they carry little, and would make the route a cycle. */
    private int[] group(int atSwitch, int destination) {
        int[] nearer = nearer(atSwitch, destination);
        ForwardingTable table = tables[atSwitch];
        if (!hasGroups || table == null) {
            return nearer;
        }
        List<Integer> ports = table.group(lids[destination]);
        int[] allowed = Arrays.stream(nearer)
                .filter(link -> ports.contains(topology.portNumber(link)))
                .toArray();
        return allowed.length > 0 ? allowed : nearer;
    }

    private int[] nearer(int atSwitch, int destination) {
        int last = topology.target(destination);
        if (atSwitch == last) {
            return new int[] {topology.reverse(destination)};
        }
        int[] hops = hopsTo[last] != null ? hopsTo[last] : SwitchDistances.to(topology, last);
        hopsTo[last] = hops;
        return topology.links(atSwitch)
                .filter(link -> topology.isTrunk(link) && hops[topology.target(link)] < hops[atSwitch])
                .toArray();
    }
}
