package weir.formats.draft;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.LinkState;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;
import weir.formats.input.WarningLog;

/** Merges nodes and cables from any number of files, in any order, into a topology that is always valid. */
public final class TopologyDraft {
    private final Map<Guid, NodeDraft> nodes = new HashMap<>();
    private final Map<PortId, Cable> cableAt = new HashMap<>();
    private final List<PortListing> listings = new ArrayList<>();
    private final Map<Guid, String> chosenNames = new HashMap<>();
    private final Map<PortId, LinkState> states = new HashMap<>();
    private final Room room;

    public TopologyDraft(Room room) {
        this.room = room;
    }

    /** The node of this GUID. It enters the topology once it has a kind. */
    public NodeDraft node(Guid guid) {
        return nodes.computeIfAbsent(guid, first -> {
            room.take(Room.Item.NODE);
            return new NodeDraft(first, room);
        });
    }

    /**
     * Adds a cable, from either end or both. Of two rates the lower holds. Of two cables on one port the first holds.
     * Give both nodes their kind as well.
     */
    public void cable(Cable cable, Consumer<String> warn) {
        Cable known = cableAt.getOrDefault(cable.a(), cableAt.getOrDefault(cable.b(), cable));
        if (!known.a().equals(cable.a()) || !known.b().equals(cable.b())) {
            warn.accept("the cable " + ends(cable) + " is left out: it shares a port with the cable " + ends(known));
            return;
        }
        LinkRate rate = lower(known.rate(), cable.rate());
        if (known.rate().isKnown() && cable.rate().isKnown() && !known.rate().equals(cable.rate())) {
            warn.accept("the cable " + ends(cable) + " is given as " + known.rate() + " and as " + cable.rate()
                    + "; taking " + rate);
        }
        room.takeIf(!cableAt.containsKey(cable.a()), Room.Item.CABLE);
        Cable merged = new Cable(
                cable.a(),
                cable.b(),
                rate,
                known.couldBe().isKnown() ? known.couldBe() : cable.couldBe(),
                known.state().worse(cable.state()));
        cableAt.put(cable.a(), merged);
        cableAt.put(cable.b(), merged);
    }

    /** Notes a port's state, for whichever cable any file gives it. The last to be given holds. */
    public void state(PortId port, LinkState state) {
        room.takeIf(!states.containsKey(port), Room.Item.PORT);
        states.put(port, state);
    }

    /** Starts a list of ports whose node GUIDs are not given. Its warnings come with their line. */
    public PortListing listing(BiConsumer<Integer, String> warnAt) {
        PortListing listing = new PortListing(warnAt, room);
        listings.add(listing);
        return listing;
    }

    /** Gives the operator's name to the node that has this GUID, or has a port with it. The first name holds. */
    public void rename(Guid guid, String name, Consumer<String> warn) {
        room.takeIf(!chosenNames.containsKey(guid), Room.Item.ROW);
        String known = chosenNames.putIfAbsent(guid, name);
        if (known != null && !known.equals(name)) {
            warn.accept(guid + " is named twice; keeping " + WarningLog.quote(known));
        }
    }

    Optional<PortId> peer(PortId port) {
        return Optional.ofNullable(cableAt.get(port)).map(cable -> cable.a().equals(port) ? cable.b() : cable.a());
    }

    public void add(Topology topology, Consumer<String> warn) {
        for (Node node : topology.nodes()) {
            NodeDraft draft = node(node.guid())
                    .kind(node.kind(), warn)
                    .name(node.name())
                    .portCount(node.portCount())
                    .deviceId(node.deviceId())
                    .systemGuid(node.systemGuid());
            node.ports().forEach(port -> draft.port(port, warn));
        }
        topology.allCables().forEach(cable -> {
            cable(cable, warn);
            if (cable.state() != LinkState.ACTIVE || states.containsKey(cable.a())) {
                List.of(cable.a(), cable.b()).forEach(end -> state(end, cable.state()));
            }
        });
    }

    public Topology build() {
        if (listings.stream().anyMatch(listing -> !listing.lines.isEmpty())) {
            new ListingMerge(this, builtNodes().values(), listings).run();
        }
        listings.clear();
        nodes.values()
                .forEach(node -> node.guids()
                        .map(chosenNames::get)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .ifPresent(node::rename));
        Map<Guid, Node> built = builtNodes();
        return new Topology(
                built.values(),
                cableAt.entrySet().stream()
                        .filter(end -> end.getKey().equals(end.getValue().a()))
                        .map(Map.Entry::getValue)
                        .filter(cable -> built.containsKey(cable.a().guid())
                                && built.containsKey(cable.b().guid()))
                        .map(cable -> cable.inStateOf(states))
                        .toList());
    }

    private Map<Guid, Node> builtNodes() {
        Map<Guid, Node> built = new HashMap<>();
        nodes.forEach((guid, draft) -> draft.build().ifPresent(node -> built.put(guid, node)));
        return built;
    }

    private static LinkRate lower(LinkRate first, LinkRate second) {
        if (first.isKnown() && second.isKnown()) {
            return second.gbps() < first.gbps() ? second : first;
        }
        return second.isKnown() || first.equals(LinkRate.UNKNOWN) ? second : first;
    }

    private static String ends(Cable cable) {
        return "from " + cable.a() + " to " + cable.b();
    }
}
