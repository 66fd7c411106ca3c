package weir.simulator.networks;

import java.util.ArrayList;
import java.util.List;
import weir.fabric.PortId;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.Topology;

/** Finds cables by the names of their ends, and gives a topology in which one is slow. */
public final class Cabling {
    private Cabling() {}

    /** The links that leave the node of this name, by rising port. */
    public static int[] linksFrom(Topology topology, String name) {
        for (int node = 0; node < topology.nodeCount(); node++) {
            if (topology.node(node).name().equals(name)) {
                return topology.links(node).toArray();
            }
        }
        throw new IllegalArgumentException("no node is named '" + name + "'");
    }

    /** The lowest port of one node that is cabled to the other. */
    public static PortId port(Topology topology, String from, String to) {
        for (int link : linksFrom(topology, from)) {
            if (topology.node(topology.target(link)).name().equals(to)) {
                return topology.portId(link);
            }
        }
        throw new IllegalArgumentException("no cable joins '" + from + "' to '" + to + "'");
    }

    /** The topology with the cable at this port running at another rate. Link indices stay as they were. */
    public static Topology withRate(Topology topology, PortId port, LinkRate rate) {
        Cable old = topology.cable(linkAt(topology, port));
        List<Cable> cables = new ArrayList<>(topology.cables());
        cables.set(cables.indexOf(old), new Cable(old.a(), old.b(), rate));
        return new Topology(topology.nodes(), cables);
    }

    /** The link that leaves this port, which must have a cable. */
    public static int linkAt(Topology topology, PortId port) {
        int link = topology.link(port);
        if (link == Topology.ABSENT) {
            throw new IllegalArgumentException("port " + port + " has no cable");
        }
        return link;
    }
}
