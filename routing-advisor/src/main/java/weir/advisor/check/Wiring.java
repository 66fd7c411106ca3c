package weir.advisor.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import weir.fabric.Lid;
import weir.fabric.topology.Planes;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;

/** A topology as a packet meets it: switches numbered from 0, what each of their ports leads to, and the destinations. */
final class Wiring {
    private final Topology topology;
    private final Planes planes;
    private final int[] nodeOfSwitch;
    private final int[] switchAtEnd;
    private final int[][] linkOfPort;
    private final int[] hostPorts;
    private final List<Destination> destinations = new ArrayList<>();

    Wiring(Topology topology) {
        this.topology = topology;
        planes = new Planes(topology);
        nodeOfSwitch = IntStream.range(0, topology.nodeCount())
                .filter(topology::isSwitch)
                .toArray();
        switchAtEnd = new int[topology.linkCount()];
        Arrays.fill(switchAtEnd, Topology.ABSENT);
        linkOfPort = new int[nodeOfSwitch.length][];
        hostPorts = new int[nodeOfSwitch.length];
        for (int at = 0; at < nodeOfSwitch.length; at++) {
            int node = nodeOfSwitch[at];
            int highest = topology.links(node).map(topology::portNumber).max().orElse(0);
            linkOfPort[at] = IntStream.rangeClosed(0, highest)
                    .map(port -> topology.link(node, port))
                    .toArray();
            for (int link = topology.firstLink(node); link < topology.endLink(node); link++) {
                switchAtEnd[topology.reverse(link)] = at;
                hostPorts[at] += topology.isHost(topology.target(link)) ? 1 : 0;
            }
            addDestination(node, 0, Topology.ABSENT);
        }
        for (int link = 0; link < topology.linkCount(); link++) {
            if (!topology.isSwitch(topology.source(link))) {
                addDestination(topology.source(link), topology.portNumber(link), topology.reverse(link));
            }
        }
        // Neighbouring LIDs lie together in every table, so this order keeps the walk within the processor's cache.
        destinations.sort(Comparator.comparingInt(Destination::firstLid));
    }

    private void addDestination(int node, int number, int link) {
        Port port = topology.node(node).port(number).orElse(null);
        Lid lid = port == null ? null : port.lid();
        int lids = port == null || lid == null ? 0 : Math.min(1 << port.lmc(), Lid.MAX_UNICAST + 1 - lid.value());
        destinations.add(new Destination(node, link, topology.isHost(node), lid == null ? 0 : lid.value(), lids));
    }

    Topology topology() {
        return topology;
    }

    List<Destination> destinations() {
        return destinations;
    }

    int switchCount() {
        return nodeOfSwitch.length;
    }

    int node(int at) {
        return nodeOfSwitch[at];
    }

    /** The link that leaves this port of the switch, or {@link Topology#ABSENT}. */
    int link(int at, int port) {
        return port < linkOfPort[at].length ? linkOfPort[at][port] : Topology.ABSENT;
    }

    /** The switch that the link leads to, or {@link Topology#ABSENT}. */
    int switchAtEnd(int link) {
        return switchAtEnd[link];
    }

    /** How many hosts' ports on this switch may send to the destination as one host to another. */
    int senders(int at, Destination to) {
        if (!to.isHost() || isInAnotherPlane(at, to)) {
            return 0;
        }
        return hostPorts[at] - (topology.source(to.link()) == nodeOfSwitch[at] ? 1 : 0);
    }

    boolean isInAnotherPlane(int at, Destination to) {
        return planes.areApart(nodeOfSwitch[at], to.link() == Topology.ABSENT ? to.node() : topology.source(to.link()));
    }

    String switchName(int at) {
        return nodeName(nodeOfSwitch[at]);
    }

    String nodeName(int node) {
        return topology.node(node).displayName();
    }

    String linkName(int link) {
        return nodeName(topology.source(link)) + " port " + topology.portNumber(link);
    }

    String addressName(Destination to, int lid) {
        return nodeName(to.node()) + " (LID " + lid + ")";
    }
}
