package weir.fabric.demand;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weir.fabric.Guid;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.NodeNames;
import weir.fabric.topology.Topology;

/** Turns the name of a flow's end into the links that leave it. */
final class Endpoints {
    private static final int NAMES_SHOWN = 10;

    private final Topology topology;
    private final Hosts hosts;
    private final NodeNames names;

    Endpoints(Topology topology, Hosts hosts) {
        this.topology = topology;
        this.hosts = hosts;
        this.names = new NodeNames(topology);
    }

    /** @param misfit how the error begins that lists the names without a link */
    int[][] linksOfAll(List<String> ends, String misfit) {
        int[][] links = new int[ends.size()][];
        List<String> problems = new ArrayList<>();
        for (int end = 0; end < links.length; end++) {
            try {
                links[end] = linksOf(ends.get(end));
            } catch (IllegalArgumentException e) {
                problems.add(e.getMessage());
            }
        }
        if (!problems.isEmpty()) {
            int more = problems.size() - NAMES_SHOWN;
            throw new IllegalArgumentException(misfit + ": "
                    + problems.stream().limit(NAMES_SHOWN).collect(Collectors.joining("; "))
                    + (more > 0 ? "; and " + more + " more" : ""));
        }
        return links;
    }

    /** At least one link, in the order of rails. */
    private int[] linksOf(String name) {
        int[] links = NodeNames.asGuid(name)
                .flatMap(guid -> byGuid(name, guid))
                .orElseGet(() -> byName(name))
                .toArray();
        if (links.length == 0) {
            throw new IllegalArgumentException("'" + name + "' has no cable");
        }
        return links;
    }

    private Optional<IntStream> byGuid(String name, Guid guid) {
        // A node GUID is often its first port's GUID too, so the node goes first.
        return topology.node(guid)
                .map(node -> leaving(name, topology.indexOf(guid)))
                .or(() -> names.port(guid)
                        .map(port -> IntStream.of(topology.link(port)).filter(link -> link != Topology.ABSENT)));
    }

    private IntStream byName(String name) {
        List<Integer> named = names.named(name).stream()
                .map(node -> topology.indexOf(node.guid()))
                .toList();
        List<Integer> ofHost = hosts.adaptersOf(name);
        if (named.isEmpty() && ofHost.isEmpty()) {
            throw new IllegalArgumentException("'" + name + "' is unknown");
        }
        if (named.size() == 1) {
            return leaving(name, named.get(0));
        }
        if (!ofHost.containsAll(named)) {
            throw new IllegalArgumentException(
                    "'" + name + "' is the name of " + named.size() + " nodes, so give a GUID");
        }
        return ofHost.stream().flatMapToInt(node -> leaving(name, node));
    }

    private IntStream leaving(String name, int node) {
        if (topology.isSwitch(node)) {
            throw new IllegalArgumentException("'" + name + "' is a switch");
        }
        return IntStream.range(topology.firstLink(node), topology.endLink(node));
    }
}
