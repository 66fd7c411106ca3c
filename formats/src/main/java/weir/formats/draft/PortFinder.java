package weir.formats.draft;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.topology.Node;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;

/** Says which port of a topology an address means. A GUID goes before a LID, since LIDs change. */
final class PortFinder {
    private final Topology topology;
    private final Map<Guid, PortId> byGuid = new HashMap<>();
    private final Set<Lid> sharedLids;
    private final Set<Guid> sharedGuids = new HashSet<>();

    PortFinder(Topology topology) {
        this.topology = topology;
        this.sharedLids = Subnets.sharedLids(topology);
        for (Node node : topology.nodes()) {
            byGuid.put(node.guid(), new PortId(node.guid(), 0));
        }
        Map<Guid, Guid> nodeOfPort = new HashMap<>();
        for (Node node : topology.nodes()) {
            for (Port port : node.ports()) {
                PortId id = new PortId(node.guid(), port.number());
                if (port.portGuid() != null) {
                    byGuid.merge(
                            port.portGuid(), id, (known, own) -> known.guid().equals(own.guid()) ? own : known);
                    if (!nodeOfPort
                            .computeIfAbsent(port.portGuid(), first -> node.guid())
                            .equals(node.guid())) {
                        sharedGuids.add(port.portGuid());
                    }
                }
            }
        }
        byGuid.keySet().removeAll(sharedGuids);
        sharedGuids.forEach(guid -> topology.node(guid).ifPresent(node -> byGuid.put(guid, new PortId(guid, 0))));
    }

    /** The registers that the pass has of each port of the topology. */
    Map<PortId, BitSet> registersByPort(Pass pass) {
        Map<PortId, BitSet> ports = new LinkedHashMap<>();
        for (int row = 0; row < pass.rows(); row++) {
            BitSet registers = pass.registers(row);
            find(pass.address(row), pass.log.namedGuid())
                    .ifPresent(port ->
                            ports.computeIfAbsent(port, first -> new BitSet()).or(registers));
        }
        return ports;
    }

    /** @param namedGuid the GUID in the name of the file, if any */
    Optional<PortId> find(PortAddress address, @Nullable Guid namedGuid) {
        return owner(address, namedGuid).flatMap(owner -> {
            Node node = topology.node(owner.guid()).orElseThrow();
            // An adapter that is asked for port 0 answers for the port that the query came in by.
            int port = address.port() == 0 && !node.isSwitch() ? owner.port() : address.port();
            PortId id = new PortId(node.guid(), port);
            boolean exists = node.portCount() == 0 || port <= node.portCount() || topology.link(id) != Topology.ABSENT;
            return exists ? Optional.of(id) : Optional.empty();
        });
    }

    /** Whether several nodes have this address's GUID or LID, as when the topology holds two subnets. */
    boolean isAmbiguous(PortAddress address) {
        return address.guid() == null ? sharedLids.contains(address.lid()) : sharedGuids.contains(address.guid());
    }

    private Optional<PortId> owner(PortAddress address, @Nullable Guid namedGuid) {
        if (address.guid() != null) {
            return Optional.ofNullable(byGuid.get(address.guid()));
        }
        PortId named = byGuid.get(namedGuid);
        if (named != null) {
            return Optional.of(named);
        }
        return isAmbiguous(address)
                ? Optional.empty()
                : Optional.ofNullable(address.lid()).flatMap(topology::owner);
    }
}
