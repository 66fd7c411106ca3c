package weir.formats.draft;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weir.fabric.Lid;
import weir.fabric.topology.Node;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;
import weir.formats.input.WarningLog;

/** The files of several subnets show by parts that no cable joins, and by LIDs that several nodes have. */
public final class Subnets {
    private static final int NAMED = 4;

    private Subnets() {}

    public static Set<Lid> sharedLids(Topology topology) {
        Set<Lid> shared = new TreeSet<>();
        for (Node node : topology.nodes()) {
            for (Port port : node.ports()) {
                Lid lid = port.lid();
                if (lid != null
                        && topology.owner(lid)
                                .filter(owner -> !owner.guid().equals(node.guid()))
                                .isPresent()) {
                    shared.add(lid);
                }
            }
        }
        return shared;
    }

    public static Optional<String> warning(Topology topology) {
        Set<Lid> shared = sharedLids(topology);
        List<String> parts = parts(topology);
        String lids = shared.stream()
                .findFirst()
                .map(first -> shared.size() + " LIDs, such as " + first + ", are on more than one node; ")
                .orElse("");
        String apart = parts.size() < 2
                ? ""
                : "the files hold " + parts.size() + " subnets that no cable joins ("
                        + String.join("; ", parts.subList(0, Math.min(NAMED, parts.size())))
                        + (parts.size() > NAMED ? "; and more" : "") + "), which are read as one fabric; ";
        return Optional.of(apart + lids)
                .filter(found -> !found.isEmpty())
                .map(found -> found + (apart.isEmpty() ? "if these are several subnets, " : "")
                        + "give the files of one at a time to follow routes or match counters by LID");
    }

    /** Each connected part that has a switch and an adapter, by its size and its first switch. */
    private static List<String> parts(Topology topology) {
        int[] parent = IntStream.range(0, topology.nodeCount()).toArray();
        topology.allCables().forEach(cable -> {
            int a = root(parent, topology.indexOf(cable.a().guid()));
            parent[a] = root(parent, topology.indexOf(cable.b().guid()));
        });
        Map<Integer, List<Integer>> parts = IntStream.range(0, parent.length)
                .boxed()
                .collect(Collectors.groupingBy(node -> root(parent, node), LinkedHashMap::new, Collectors.toList()));
        return parts.values().stream()
                .filter(nodes -> nodes.stream().anyMatch(topology::isHost))
                .flatMap(nodes -> nodes.stream()
                        .filter(topology::isSwitch)
                        .limit(1)
                        .map(first -> nodes.size() + " nodes around "
                                + WarningLog.quote(topology.node(first).displayName())))
                .toList();
    }

    private static int root(int[] parent, int node) {
        int at = node;
        while (parent[at] != at) {
            parent[at] = parent[parent[at]];
            at = parent[at];
        }
        return at;
    }
}
