package weir.fabric.topology;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The planes of an XDR fabric. Each switch there is several chips and each adapter's port several lanes, one for each
 * plane, and the tools list every chip as a switch and every lane as a cable. Traffic never changes plane.
 *
 * <p>A set of chips that cables join takes the number of the adapters' ports that lead into it. Cables between the chips
 * of one switch only carry management, and join nothing. Takes time linear in the number of links.
 */
public final class Planes {
    public static final int NONE = 0;

    private final Topology topology;
    private final boolean[] hasLanes;
    private final int[] plane;

    public Planes(Topology topology) {
        this.topology = topology;
        plane = new int[topology.nodeCount()];
        hasLanes = new boolean[topology.nodeCount()];
        boolean any = false;
        for (int node = 0; node < hasLanes.length; node++) {
            hasLanes[node] = topology.isHost(node) && hasLanes(node);
            any |= hasLanes[node];
        }
        if (any) {
            SwitchGraph graph = topology.switches();
            graph.parts((a, b) -> !areOneSwitch(topology.node(graph.node(a)), topology.node(graph.node(b))))
                    .forEach(part -> number(Arrays.stream(part).map(graph::node).toArray()));
        }
    }

    /** Lanes share their address, and where no file gives that, they show by being narrow. */
    private boolean hasLanes(int adapter) {
        int first = topology.firstLink(adapter);
        if (topology.endLink(adapter) - first < 2) {
            return false;
        }
        Node node = topology.node(adapter);
        Port a = node.port(topology.portNumber(first)).orElse(null);
        Port b = node.port(topology.portNumber(first + 1)).orElse(null);
        LinkRate rate = topology.rate(first);
        return (rate.speed() == LinkSpeed.XDR && rate.lanes() == 1)
                || (a != null
                        && b != null
                        && a.portGuid() != null
                        && a.portGuid().equals(b.portGuid())
                        && a.lid() != null
                        && a.lid().equals(b.lid()));
    }

    private void number(int[] chips) {
        Set<Integer> adapters = new HashSet<>();
        Map<Integer, Integer> lanesByPort = new TreeMap<>();
        int twice = 0;
        for (int link : Arrays.stream(chips).flatMap(topology::links).toArray()) {
            if (hasLanes[topology.target(link)]) {
                int port = topology.portNumber(topology.reverse(link));
                twice += adapters.add(topology.target(link)) ? 0 : 1;
                lanesByPort.merge(port, 1, Integer::sum);
            }
        }
        // Where most adapters lead into these chips twice, the planes are joined, and so are none.
        if (2 * twice < adapters.size()) {
            int usual = lanesByPort.entrySet().stream()
                    .max(Map.Entry.comparingByValue())
                    .orElseThrow()
                    .getKey();
            Arrays.stream(chips).forEach(chip -> plane[chip] = usual);
        }
    }

    private static boolean areOneSwitch(Node a, Node b) {
        if (a.systemGuid() != null && b.systemGuid() != null) {
            return a.systemGuid().equals(b.systemGuid());
        }
        return a.name().startsWith("MF0;")
                && !a.name().equals(b.name())
                && withoutChip(a).equals(withoutChip(b));
    }

    private static String withoutChip(Node node) {
        return node.name().replaceFirst("/U\\d$", "");
    }

    /** The plane of a switch, from 1, or {@link #NONE}. */
    public int of(int node) {
        return plane[node];
    }

    /** Whether the two switches are in different planes, so that no route is meant to join them. */
    public boolean areApart(int a, int b) {
        return plane[a] != plane[b] && plane[a] != NONE && plane[b] != NONE;
    }

    /** Whether the link joins two planes within one switch. */
    public boolean isInternal(int link) {
        return areApart(topology.source(link), topology.target(link));
    }

    /** The lane of the same adapter that this switch can reach; the given link if there is no better. */
    public int laneFor(int fromSwitch, int destination) {
        if (!areApart(fromSwitch, topology.target(destination))) {
            return destination;
        }
        return topology.links(topology.source(destination))
                .filter(lane -> plane[topology.target(lane)] == plane[fromSwitch])
                .findFirst()
                .orElse(destination);
    }

    /** Whether these links, which leave adapters, are all lanes of one cable. */
    public boolean areOneCable(int[] links) {
        return Arrays.stream(links)
                .allMatch(
                        link -> topology.source(link) == topology.source(links[0]) && hasLanes[topology.source(link)]);
    }
}
