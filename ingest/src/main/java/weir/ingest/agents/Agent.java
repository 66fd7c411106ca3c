package weir.ingest.agents;

import java.util.List;
import java.util.SortedMap;
import java.util.stream.IntStream;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.Node;
import weir.fabric.topology.Port;
import weir.ingest.tools.Sentences;

/**
 * The performance management agent behind one LID: all of a switch, or one port of an adapter.
 *
 * @param ports its cabled ports by number, with their rates
 */
public record Agent(Node node, Lid lid, SortedMap<Integer, LinkRate> ports) {
    /** The identity that outlasts a change of LID. */
    public PortId id() {
        return new PortId(node.guid(), node.isSwitch() ? 0 : ports.firstKey());
    }

    /** The GUID under which the subnet manager knows the agent's port. */
    public Guid portGuid() {
        return node.port(id().port()).map(Port::portGuid).orElse(node.guid());
    }

    /** A switch's ports that have no cable. */
    public List<Integer> freePorts() {
        return IntStream.rangeClosed(1, node.isSwitch() ? node.portCount() : 0)
                .filter(port -> !ports.containsKey(port))
                .boxed()
                .toList();
    }

    /** Whether a NodeInfo with this node GUID and local port came from this agent. */
    public boolean is(Guid guid, int localPort) {
        return node.guid().equals(guid) && (node.isSwitch() || ports.containsKey(localPort));
    }

    public String silent(String cause) {
        return name() + " did not answer (" + cause + ").";
    }

    public String gaveNo(String what, List<Integer> missing, String cause) {
        return Sentences.name(node) + " gave no " + what + " for port" + (missing.size() > 1 ? "s " : " ")
                + Sentences.list(missing) + " (" + cause + ").";
    }

    public String displacedBy(Guid other) {
        return name() + " no longer has LID " + lid + ": "
                + (other.equals(node.guid()) ? "another of its ports" : other)
                + " answers there. It is left out until the LIDs have been read again.";
    }

    public String unconfirmed(String cause) {
        return name() + " is left out, because it is not certain who answers at LID " + lid + " (" + cause + ").";
    }

    private String name() {
        return (node.isSwitch() ? "Switch " : "Port " + ports.firstKey() + " of ") + Sentences.name(node);
    }
}
