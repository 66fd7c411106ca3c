package weir.formats.draft;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Port;

/** What is known of one node so far. Each fact is optional, and the first to be given stays. */
public final class NodeDraft {
    private static final int AGGREGATION_DEVICE = 0xCF09;

    private final Guid guid;
    private final Room room;
    private final Map<Integer, Port> ports = new TreeMap<>();
    private @Nullable NodeKind kind;
    private String name = "";
    private @Nullable String chosenName;
    private int portCount;
    private @Nullable Guid systemGuid;
    private int deviceId;
    private boolean aggregates;

    NodeDraft(Guid guid, Room room) {
        this.room = room;
        this.guid = guid;
    }

    public Guid guid() {
        return guid;
    }

    /** An adapter becomes an aggregation node by its name or {@link #deviceId}; readers need not tell. */
    public NodeDraft kind(NodeKind given, Consumer<String> warn) {
        aggregates |= given == NodeKind.AGGREGATION_NODE;
        NodeKind plain = given == NodeKind.AGGREGATION_NODE ? NodeKind.ADAPTER : given;
        if (kind == null) {
            kind = plain;
        } else if (kind != plain) {
            warn.accept(("node " + guid + " is given as " + plain + ", but stays " + kind + " as before")
                    .toLowerCase(Locale.ROOT));
        }
        return this;
    }

    /** The node's own description. */
    public NodeDraft name(String given) {
        aggregates |= given.contains("Aggregation Node");
        name = name.isEmpty() ? given : name;
        return this;
    }

    /** The operator's name for it, which goes before any description. */
    public NodeDraft rename(String given) {
        chosenName = given;
        return this;
    }

    public NodeDraft portCount(int given) {
        portCount = Math.max(portCount, given);
        return this;
    }

    public NodeDraft deviceId(int given) {
        aggregates |= given == AGGREGATION_DEVICE;
        deviceId = deviceId == 0 ? Math.max(given, 0) : deviceId;
        return this;
    }

    public NodeDraft systemGuid(@Nullable Guid given) {
        systemGuid = either(systemGuid, Guid.unlessZero(given));
        return this;
    }

    /** Merges what is known of a port. Null and 0 mean not known. A switch's address belongs on port 0. */
    public NodeDraft port(Port given, Consumer<String> warn) {
        Port known = ports.getOrDefault(given.number(), given);
        if (known.lid() != null && given.lid() != null && !known.lid().equals(given.lid())) {
            warn.accept("port " + new PortId(guid, given.number()) + " is given LID " + given.lid() + ", but keeps LID "
                    + known.lid() + " from before");
        }
        room.takeIf(!ports.containsKey(given.number()), Room.Item.PORT);
        ports.put(
                given.number(),
                new Port(
                        given.number(),
                        either(Guid.unlessZero(known.portGuid()), Guid.unlessZero(given.portGuid())),
                        either(known.lid(), given.lid()),
                        Math.max(known.lmc(), given.lmc()),
                        either(known.label(), given.label()),
                        Math.max(known.plane(), given.plane())));
        return this;
    }

    Optional<NodeKind> knownKind() {
        return Optional.ofNullable(kind);
    }

    /** Its own GUID, then those of its ports. */
    Stream<Guid> guids() {
        return Stream.concat(
                Stream.of(guid), ports.values().stream().map(Port::portGuid).filter(Objects::nonNull));
    }

    /** None if no file said what kind of node it is, as for a name given to a node of another fabric. */
    Optional<Node> build() {
        return Optional.ofNullable(kind)
                .map(plain -> new Node(
                        guid,
                        plain == NodeKind.ADAPTER && aggregates ? NodeKind.AGGREGATION_NODE : plain,
                        chosenName != null ? chosenName : name,
                        portCount,
                        systemGuid,
                        List.copyOf(ports.values()),
                        deviceId));
    }

    private static <T> @Nullable T either(@Nullable T first, @Nullable T second) {
        return first != null ? first : second;
    }
}
