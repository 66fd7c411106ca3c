package weir.formats.draft;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkSpeed;
import weir.fabric.topology.LinkState;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Port;

/**
 * Enters listings of ports into a topology, once every file is read. A node that no file gives a GUID for gets a
 * stand-in from the locally administered range, so that its cables are not lost.
 */
final class ListingMerge {
    private static final long STAND_IN = 0x02L << 56;
    private static final int MOST_ADAPTER_PORTS = 2;
    private static final int MOST_PLANES = 4;

    private record Mention(PortListing.Line line, ListedPort port) {}

    private final TopologyDraft topology;
    private final List<PortListing> listings;
    private final PortOwners owners;
    private final Map<Guid, List<Mention>> mentions = new LinkedHashMap<>();
    private final Set<Guid> standIns = new LinkedHashSet<>();

    ListingMerge(TopologyDraft topology, Collection<Node> known, List<PortListing> listings) {
        this.topology = topology;
        this.listings = listings;
        for (PortListing listing : listings) {
            PortNumbering.number(listing, known);
            listing.warnIfCut();
        }
        this.owners = new PortOwners(
                known,
                listings.stream().flatMap(listing -> listing.lines.stream()).toList());
    }

    void run() {
        for (PortListing listing : listings) {
            standIns.clear();
            listing.lines.forEach(this::enter);
            standIns.stream()
                    .findFirst()
                    .ifPresent(first -> mentions.getOrDefault(first, List.of()).stream()
                            .findFirst()
                            .ifPresent(mention -> mention.line()
                                    .warn("no file gives the GUIDs of " + standIns.size()
                                            + " nodes, so they have stand-ins such as " + first
                                            + "; add the output of ibnetdiscover or iblinkinfo -l")));
        }
        mentions.forEach(this::describe);
    }

    private void enter(PortListing.Line line) {
        ListedPort far = line.far();
        Optional<Guid> nearNode = owners.find(line.listing(), line.near(), far);
        if (far == null) {
            nearNode.or(() -> standIn(line, line.near())).ifPresent(node -> mentionNear(node, line));
            return;
        }
        Optional<Guid> farNode = owners.find(line.listing(), far, line.near());
        Optional<Guid> from =
                nearNode.or(() -> across(farNode, far, line.near())).or(() -> standIn(line, line.near()));
        Optional<Guid> to = farNode.or(() -> across(nearNode, line.near(), far)).or(() -> standIn(line, far));
        from.ifPresent(node -> mentionNear(node, line));
        to.ifPresent(node -> mention(node, line, far));
        if (from.isEmpty() || to.isEmpty()) {
            line.warn("this line's cable is left out: one end has neither a GUID nor a LID");
            return;
        }
        PortId a = new PortId(from.get(), line.near().number());
        PortId b = new PortId(to.get(), far.number());
        if (a.equals(b)) {
            line.warn("a cable cannot join port " + a + " to itself");
            return;
        }
        PortListing.Link link = line.link();
        if (!link.rate().isKnown()
                && link.state() != LinkState.DOWN
                && topology.peer(a).isEmpty()) {
            line.warn("the cable at " + a + " has no known width and speed, so its capacity is unknown");
        }
        topology.cable(new Cable(a, b, link.rate(), link.couldBe(), LinkState.ACTIVE), line::warn);
    }

    /** The node at the other end of a cable that is already known, if it fits the port that is wanted. */
    private Optional<Guid> across(Optional<Guid> node, ListedPort port, ListedPort wanted) {
        return node.flatMap(guid -> topology.peer(new PortId(guid, port.number())))
                .filter(peer -> peer.port() == wanted.number())
                .map(PortId::guid);
    }

    private Optional<Guid> standIn(PortListing.Line line, ListedPort port) {
        if (port.lid() == 0) {
            return Optional.empty();
        }
        Guid guid = new Guid(STAND_IN | ((long) listings.indexOf(line.listing()) << Short.SIZE) | port.lid());
        standIns.add(guid);
        return Optional.of(guid);
    }

    private void mentionNear(Guid node, PortListing.Line line) {
        mention(node, line, line.near());
        LinkState state = line.link().state();
        if (state != null) {
            topology.state(new PortId(node, line.near().number()), state);
        }
    }

    private void mention(Guid node, PortListing.Line line, ListedPort port) {
        mentions.computeIfAbsent(node, first -> new ArrayList<>()).add(new Mention(line, port));
    }

    private void describe(Guid guid, List<Mention> all) {
        NodeDraft node = topology.node(guid);
        NodeKind kind = node.knownKind()
                .or(() -> all.stream()
                        .map(mention -> mention.port().kind())
                        .filter(Objects::nonNull)
                        .findFirst())
                .orElseGet(() -> looksLikeSwitch(all) ? NodeKind.SWITCH : NodeKind.ADAPTER);
        node.kind(kind, all.get(0).line()::warn);
        for (Mention mention : all) {
            ListedPort port = mention.port();
            Consumer<String> warn = mention.line()::warn;
            if (port.kind() != null && (port.kind() == NodeKind.SWITCH) != (kind == NodeKind.SWITCH)) {
                node.kind(port.kind(), warn);
                continue;
            }
            int addressed = kind == NodeKind.SWITCH ? 0 : port.number();
            node.name(port.name()).port(Port.addressed(addressed, port.portGuid(), Lid.ifUnicast(port.lid())), warn);
            if (port.label() != null) {
                node.port(Port.labelled(port.number(), port.label(), 0), warn);
            }
        }
    }

    /**
     * A switch has one address for many ports, and an XDR adapter has one for its few planes. Where an excerpt shows only
     * one low port of each end, the end that has no line of its own is taken as the switch.
     */
    private static boolean looksLikeSwitch(List<Mention> all) {
        if (looksLikeLanes(all)) {
            return false;
        }
        ListedPort first = all.get(0).port();
        boolean manyPorts = all.stream()
                .map(Mention::port)
                .anyMatch(port -> port.number() > MOST_ADAPTER_PORTS
                        || (port.number() != first.number()
                                && port.lid() == first.lid()
                                && Objects.equals(port.portGuid(), first.portGuid())));
        return manyPorts || all.stream().allMatch(ListingMerge::isOnlySeenFromAnAdapter);
    }

    /** A few low ports at XDR, each of which leads to another chip. */
    private static boolean looksLikeLanes(List<Mention> all) {
        List<PortListing.Line> own = all.stream()
                .filter(mention -> mention.line().near().equals(mention.port())
                        && mention.line().far() != null)
                .map(Mention::line)
                .toList();
        return own.stream().anyMatch(line -> line.link().rate().speed() == LinkSpeed.XDR)
                && all.stream()
                        .map(Mention::port)
                        .allMatch(port ->
                                port.number() <= MOST_PLANES && !port.name().startsWith("MF0;"))
                && own.stream()
                                .map(line -> Objects.requireNonNull(line.far()).portGuid())
                                .distinct()
                                .count()
                        == own.stream()
                                .map(line -> line.near().number())
                                .distinct()
                                .count();
    }

    private static boolean isOnlySeenFromAnAdapter(Mention mention) {
        ListedPort near = mention.line().near();
        if (near.equals(mention.port()) || near.kind() == NodeKind.SWITCH || near.number() > MOST_ADAPTER_PORTS) {
            return false;
        }
        return near.kind() != null
                || mention.line().listing().lines.stream()
                        .map(PortListing.Line::near)
                        .noneMatch(other -> other.lid() == near.lid() && other.number() != near.number());
    }
}
