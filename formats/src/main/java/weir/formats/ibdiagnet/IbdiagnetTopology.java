package weir.formats.ibdiagnet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.LinkSpeed;
import weir.fabric.topology.LinkState;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Port;
import weir.formats.draft.PortLabels;
import weir.formats.draft.Room;
import weir.formats.draft.TopologyDraft;
import weir.formats.reader.Place;

/** Gathers the database's nodes, ports and links, and joins them at the end, since a link's rate is on its ports. */
final class IbdiagnetTopology {
    /** Where the type is missing, a node with more ports than this is taken for a switch. */
    private static final int MOST_ADAPTER_PORTS = 4;

    private record Link(PortId a, PortId b, int line) {}

    /** The bits of the widths and speeds that a port may use. */
    private record Ability(int widths, int speeds) {}

    private record Address(Guid node, Port port, int line) {}

    private final Place place;
    private final Room room;
    private final TopologyDraft topology;
    private final Map<Guid, NodeKind> kinds = new HashMap<>();
    private final Set<Guid> mentioned = new LinkedHashSet<>();
    private final Set<Guid> likeSwitches = new HashSet<>();
    private final Map<PortId, LinkRate> rates = new HashMap<>();
    private final Map<PortId, Ability> abilities = new HashMap<>();
    private final Set<PortId> atFdr10 = new HashSet<>();
    private final List<Address> addresses = new ArrayList<>();
    private final List<Link> links = new ArrayList<>();

    IbdiagnetTopology(Place place) {
        this.place = place;
        this.room = place.draft().room();
        this.topology = place.draft().topology();
    }

    void readNode(IbdiagnetRow row) {
        Guid guid = row.guid("nodeguid");
        int portCount = row.code("numports");
        if (portCount > PortId.MAX_PORT) {
            throw new IllegalArgumentException("a node cannot have " + portCount + " ports");
        }
        NodeKind kind = switch (row.code("nodetype")) {
            case 1 -> NodeKind.ADAPTER;
            case 2 -> NodeKind.SWITCH;
            case 3 -> NodeKind.ROUTER;
            default -> null;
        };
        topology.node(guid)
                .name(row.cell("nodedesc"))
                .portCount(portCount)
                .deviceId(row.code("deviceid"))
                .systemGuid(row.optionalGuid("systemimageguid"));
        mention(guid, portCount);
        if (kind != null) {
            kinds.putIfAbsent(guid, kind);
            topology.node(guid).kind(kind, place::warn);
        }
    }

    void readPort(IbdiagnetRow row) {
        PortId id = row.port();
        if (id.port() == 0) {
            likeSwitches.add(id.guid());
        } else {
            Optional<LinkState> state = LinkState.withCode(row.code("portstate"));
            state.ifPresent(known -> topology.state(id, known));
            if (state.equals(Optional.of(LinkState.DOWN))) {
                return;
            }
        }
        abilities.put(
                id,
                new Ability(
                        usable(row.code("linkwidthsup"), row.code("linkwidthen")),
                        usable(row.code("linkspeedsup"), row.code("linkspeeden"))));
        room.take(Room.Item.PORT);
        rates.put(id, Rates.ofCodes(row.code("linkwidthactv"), row.code("linkspeedactv")));
        Port port = new Port(
                id.port(), row.optionalGuid("portguid"), Lid.ifUnicast(row.code("lid")), row.code("lmc"), null, 0);
        addresses.add(new Address(id.guid(), port, place.line()));
    }

    /** What an operator has disabled is not missed. */
    private static int usable(int supported, int enabled) {
        return supported == 0 || enabled == 0 ? supported | enabled : supported & enabled;
    }

    /** FDR10 is not in the standard. Such a port says QDR, and tells the truth in a register of its vendor. */
    void readVendorSpeed(IbdiagnetRow row) {
        if (row.code("linkspeedactive") == 1) {
            atFdr10.add(row.port());
        }
    }

    void readLabel(IbdiagnetRow row) {
        PortId id = row.port();
        PortLabels.requireNoDate(row.cell("label"));
        topology.node(id.guid()).port(Port.labelled(id.port(), row.text("label"), row.code("plane")), place::warn);
    }

    void readLink(IbdiagnetRow row) {
        Link link = new Link(row.port("nodeguid1", "portnum1"), row.port("nodeguid2", "portnum2"), place.line());
        if (link.a().equals(link.b()) || link.a().port() == 0 || link.b().port() == 0) {
            throw new IllegalArgumentException("no cable can join these ports");
        }
        room.take(Room.Item.PORT, 2);
        links.add(link);
        mention(link.a().guid(), link.a().port());
        mention(link.b().guid(), link.b().port());
    }

    private void mention(Guid guid, int port) {
        mentioned.add(guid);
        if (port > MOST_ADAPTER_PORTS) {
            likeSwitches.add(guid);
        }
    }

    void finish() {
        guessMissingKinds();
        for (Address address : addresses) {
            NodeKind kind = kinds.get(address.node());
            // Some versions repeat a switch's address on each of its ports.
            if (address.port().number() == 0 || (kind != null && kind != NodeKind.SWITCH)) {
                topology.node(address.node()).port(address.port(), message -> place.warnAt(address.line(), message));
            }
        }
        if (links.isEmpty() && rates.keySet().stream().anyMatch(port -> port.port() != 0)) {
            place.warnAt(0, "section PORTS has ports that are up, but no section LINKS gives their cables");
        }
        for (Link link : links) {
            for (PortId end : List.of(link.a(), link.b())) {
                LinkRate rate = rate(end);
                Cable cable = new Cable(link.a(), link.b(), rate, couldBe(link, rate), LinkState.ACTIVE);
                topology.cable(cable, message -> place.warnAt(link.line(), message));
            }
        }
        room.release(Room.Item.PORT, addresses.size() + 2L * links.size());
    }

    private void guessMissingKinds() {
        mentioned.removeAll(kinds.keySet());
        for (Guid guid : mentioned) {
            NodeKind kind = likeSwitches.contains(guid) ? NodeKind.SWITCH : NodeKind.ADAPTER;
            kinds.put(guid, kind);
            topology.node(guid).kind(kind, message -> place.warnAt(0, message));
        }
        if (!mentioned.isEmpty()) {
            place.warnAt(
                    0,
                    "section NODES gives no type for " + mentioned.size() + " nodes; those with a port 0 or more than "
                            + MOST_ADAPTER_PORTS + " ports are taken for switches, the others for adapters");
        }
    }

    private LinkRate couldBe(Link link, LinkRate rate) {
        Ability a = abilities.get(link.a());
        Ability b = abilities.get(link.b());
        return a == null || b == null
                ? LinkRate.UNKNOWN
                : Rates.best(a.widths() & b.widths(), a.speeds() & b.speeds(), rate);
    }

    private LinkRate rate(PortId port) {
        LinkRate rate = rates.getOrDefault(port, LinkRate.UNKNOWN);
        return rate.speed() == LinkSpeed.QDR && atFdr10.contains(port)
                ? new LinkRate(rate.lanes(), LinkSpeed.FDR10)
                : rate;
    }
}
