package weir.advisor.fresh;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import weir.advisor.AdviceException;
import weir.fabric.Lid;
import weir.fabric.Names;
import weir.fabric.PortId;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;

/** Lists the ports of a fabric that need routes, and refuses a fabric in which some can have none. */
final class Destinations {
    private static final int MOST_NAMED = 8;

    private Destinations() {}

    /** Each switch, followed by the adapters on it. */
    static List<Destination> of(Topology topology) {
        requireOnePiece(topology);
        List<Destination> destinations = new ArrayList<>();
        List<String> withoutLid = new ArrayList<>();
        Set<String> clashing = new LinkedHashSet<>();
        for (int home : switches(topology).toArray()) {
            int[] adapterLinks = topology.links(home)
                    .filter(link -> !topology.isTrunk(link))
                    .map(topology::reverse)
                    .toArray();
            for (int link : IntStream.concat(IntStream.of(Topology.ABSENT), Arrays.stream(adapterLinks))
                    .toArray()) {
                boolean own = link == Topology.ABSENT;
                Node node = topology.node(own ? home : topology.source(link));
                PortId id = new PortId(node.guid(), own ? 0 : topology.portNumber(link));
                Lid lid = node.lid(id.port()).orElse(null);
                if (lid == null) {
                    withoutLid.add(name(topology, id));
                    continue;
                }
                int lidCount = (int) IntStream.range(
                                0, 1 << node.port(id.port()).orElseThrow().lmc())
                        .filter(offset -> Lid.isUnicast(lid.value() + offset))
                        .count();
                IntStream.range(0, lidCount)
                        .mapToObj(offset ->
                                topology.owner(new Lid(lid.value() + offset)).orElse(id))
                        .filter(owner -> !owner.equals(id))
                        .forEach(owner -> clashing.add(name(topology, owner) + " and " + name(topology, id)));
                int exitPort = own ? 0 : topology.portNumber(topology.reverse(link));
                destinations.add(new Destination(home, link, exitPort, lid.value(), lidCount));
            }
        }
        if (!withoutLid.isEmpty()) {
            throw new AdviceException("these ports have no LID: " + some(withoutLid)
                    + ". Let a subnet manager run, then read the topology again");
        }
        if (!clashing.isEmpty()) {
            throw new AdviceException("these ports share a LID: " + some(List.copyOf(clashing)));
        }
        return destinations;
    }

    static void requireOnePiece(Topology topology) {
        if (switches(topology).findAny().isEmpty()) {
            throw new AdviceException("the topology has no switch, so there are no tables to make");
        }
        BitSet seen = new BitSet();
        BitSet largest = new BitSet();
        for (int start : switches(topology).toArray()) {
            if (!seen.get(start)) {
                BitSet piece = reachedFrom(topology, start);
                seen.or(piece);
                largest = piece.cardinality() > largest.cardinality() ? piece : largest;
            }
        }
        BitSet main = largest;
        List<String> apart = IntStream.range(0, topology.nodeCount())
                .filter(node -> !main.get(node))
                .mapToObj(topology::node)
                .sorted(Comparator.comparing(node -> !node.isSwitch()))
                .map(Destinations::name)
                .toList();
        if (!apart.isEmpty()) {
            throw new AdviceException("the fabric is split: no path leads from its largest part to " + some(apart));
        }
    }

    /** An adapter with several ports forwards nothing, so it joins no switches. */
    private static BitSet reachedFrom(Topology topology, int start) {
        BitSet reached = new BitSet();
        reached.set(start);
        Deque<Integer> rim = new ArrayDeque<>(List.of(start));
        while (!rim.isEmpty()) {
            for (int node : topology.links(rim.remove()).map(topology::target).toArray()) {
                if (!reached.get(node) && topology.isSwitch(node)) {
                    rim.add(node);
                }
                reached.set(node);
            }
        }
        return reached;
    }

    private static IntStream switches(Topology topology) {
        return IntStream.range(0, topology.nodeCount()).filter(topology::isSwitch);
    }

    private static String name(Topology topology, PortId port) {
        return name(topology.node(port.guid()).orElseThrow()) + " port " + port.port();
    }

    private static String name(Node node) {
        return node.displayName() + " (" + node.guid() + ")";
    }

    private static String some(List<String> names) {
        return Names.some(names, MOST_NAMED);
    }
}
