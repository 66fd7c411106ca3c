package weir.analytics.structure;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import weir.fabric.Guid;
import weir.fabric.jobs.Hosts;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.Route;
import weir.fabric.routing.TableForwarding;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeNames;
import weir.fabric.topology.Topology;

/**
 * The ways from one host or adapter to another. Two hosts are paired rail by rail; where one end has fewer ports, they
 * are used again.
 *
 * @param followsTables false if the paths are an estimate: every shortest way, or the tables' adaptive groups
 * @param pairs how many pairs of ports there are, of which {@code paths} holds the first {@value #MAX_PATHS}
 */
public record HostPaths(boolean followsTables, int pairs, List<PortPath> paths) {
    public static final int MAX_PATHS = 32;

    /** From the port that one link leaves to the port that another leaves. */
    public record PortPath(int source, int destination, Route.Outcome outcome, List<Hop> hops) {}

    /**
     * @param step 1 for the source's own cable; links that traffic spreads over have the same step
     * @param share the part of the pair's traffic that takes this link
     */
    public record Hop(int step, int link, double share) {}

    /** A name that does not give one end of a path. The message says why. */
    public static final class EndException extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final boolean unknown;

        EndException(boolean unknown, String message) {
            super(message);
            this.unknown = unknown;
        }

        /** Whether nothing has the name, as opposed to too much or the wrong thing. */
        public boolean isUnknown() {
            return unknown;
        }
    }

    /** @throws EndException unless each name is that of a host or of one adapter, or an adapter's node or port GUID */
    public static HostPaths between(Forwarding routes, Hosts hosts, String source, String destination) {
        Topology topology = routes.topology();
        NodeNames names = new NodeNames(topology);
        int[] from = ports(topology, names, hosts, source.strip());
        int[] to = ports(topology, names, hosts, destination.strip());
        int[] rails = IntStream.range(0, Math.max(from.length, to.length))
                .filter(rail -> from[rail % from.length] != to[rail % to.length])
                .toArray();
        if (rails.length == 0) {
            throw new EndException(
                    false, "'" + source + "' and '" + destination + "' are the same. A path needs two different ends.");
        }
        List<PortPath> paths = Arrays.stream(rails)
                .limit(MAX_PATHS)
                .mapToObj(rail -> path(routes, from[rail % from.length], to[rail % to.length]))
                .toList();
        return new HostPaths(
                routes instanceof TableForwarding tables && paths.stream().allMatch(path -> isInTables(tables, path)),
                rails.length,
                paths);
    }

    /** {@link TableForwarding} guesses where a dump leaves an entry out. */
    private static boolean isInTables(TableForwarding routes, PortPath path) {
        return path.hops().stream()
                .map(hop -> routes.topology().target(hop.link()))
                .filter(routes.topology()::isSwitch)
                .allMatch(at -> routes.hasEntry(at, path.destination()));
    }

    private static PortPath path(Forwarding routes, int source, int port) {
        Topology topology = routes.topology();
        int destination = routes.planes().laneFor(topology.target(source), port);
        List<Hop> hops = new ArrayList<>(List.of(new Hop(1, source, 1)));
        if (!topology.isSwitch(topology.target(source))) {
            return new PortPath(
                    source,
                    destination,
                    topology.reverse(source) == destination ? Route.Outcome.DELIVERED : Route.Outcome.DROPPED,
                    hops);
        }
        Route route = routes.between(topology.target(source), destination);
        Map<Integer, Integer> arrival = new HashMap<>();
        for (int i = 0; i < route.links().length; i++) {
            int link = route.links()[i];
            int step = arrival.getOrDefault(topology.source(link), 1) + 1;
            arrival.put(topology.target(link), step);
            hops.add(new Hop(step, link, route.shares()[i]));
        }
        return new PortPath(source, destination, route.outcome(), List.copyOf(hops));
    }

    /** The links that leave what the name stands for. */
    private static int[] ports(Topology topology, NodeNames names, Hosts hosts, String name) {
        Optional<Guid> guid = NodeNames.asGuid(name);
        Optional<Node> byGuid = guid.flatMap(topology::node);
        Optional<Integer> byPortGuid = guid.flatMap(names::port)
                .map(topology::link)
                .filter(link -> link != Topology.ABSENT && topology.isHost(topology.source(link)));
        if (byGuid.isEmpty() && byPortGuid.isPresent()) {
            return new int[] {byPortGuid.get()};
        }
        List<Integer> nodes = byGuid.isEmpty() ? hosts.adaptersOf(name) : List.of();
        if (nodes.isEmpty()) {
            nodes = List.of(adapter(topology, byGuid.map(List::of).orElseGet(() -> names.named(name)), name));
        }
        int[] links = nodes.stream().flatMapToInt(topology::links).toArray();
        if (links.length == 0) {
            throw new EndException(false, "'" + name + "' has no cable.");
        }
        return links;
    }

    private static int adapter(Topology topology, List<Node> named, String name) {
        if (named.isEmpty()) {
            throw new EndException(
                    true,
                    "No single host or adapter is called '" + name
                            + "'. Give a host's name (with its domain if several share it), an adapter's whole name, or its GUID.");
        }
        if (named.size() > 1) {
            throw new EndException(
                    false,
                    named.size() + " nodes are called '" + name + "'. Give a GUID, such as "
                            + named.get(0).guid() + " or " + named.get(1).guid() + ".");
        }
        int node = topology.indexOf(named.get(0).guid());
        if (!topology.isHost(node)) {
            throw new EndException(
                    false, "'" + name + "' is a switch or part of one. A path runs between hosts or adapters.");
        }
        return node;
    }
}
