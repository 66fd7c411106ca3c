package weir.monitor.advice;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.sweep.Digest;
import weir.fabric.topology.Cable;
import weir.fabric.topology.Node;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;

/** The part of a topology that tables depend on: cables and LIDs, but no names. */
final class CablesAndLids {
    /**
     * A LID that is in use.
     *
     * @param formerLid the one that the same port had in an earlier topology, or 0 if the port is new
     */
    record Address(PortId port, int lid, int formerLid) {}

    private CablesAndLids() {}

    /** Equal for topologies with the same cables, rates and LIDs. */
    static String digest(Topology topology) {
        String text = Stream.concat(
                        topology.cables().stream().map(CablesAndLids::text),
                        addresses(topology, topology).stream().map(Address::toString))
                .sorted()
                .collect(Collectors.joining("\n"));
        return Digest.of(text.getBytes(StandardCharsets.UTF_8)).hex();
    }

    /** Digests are stored, so this text must not change. */
    private static String text(Cable cable) {
        return "Cable[a=" + cable.a() + ", b=" + cable.b() + ", rate=" + cable.rate() + "]";
    }

    /** Every LID in use now. An entry of a loaded file names its port, and follows that port to a new LID. */
    static List<Address> addresses(Topology then, Topology now) {
        List<Address> addresses = new ArrayList<>();
        for (Node node : now.nodes()) {
            for (Port port : node.ports()) {
                Lid base = port.lid();
                boolean answers = node.isSwitch()
                        ? port.number() == 0
                        : now.link(new PortId(node.guid(), port.number())) != Topology.ABSENT;
                if (base == null || !answers) {
                    continue;
                }
                Optional<Port> former = then.node(node.guid()).flatMap(old -> old.port(port.number()));
                int formerBase = former.map(Port::lid).map(Lid::value).orElse(0);
                int formerCount =
                        formerBase == 0 ? 0 : 1 << former.orElseThrow().lmc();
                for (int offset = 0; offset < 1 << port.lmc() && Lid.isUnicast(base.value() + offset); offset++) {
                    addresses.add(new Address(
                            new PortId(node.guid(), port.number()),
                            base.value() + offset,
                            offset < formerCount ? formerBase + offset : 0));
                }
            }
        }
        return addresses;
    }
}
