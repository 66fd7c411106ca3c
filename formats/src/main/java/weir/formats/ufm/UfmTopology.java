package weir.formats.ufm;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.LinkSpeed;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;
import weir.formats.draft.NodeDraft;
import weir.formats.draft.Room;
import weir.formats.draft.TopologyDraft;

/**
 * Makes nodes and cables of the samples that name a peer. Telemetry seldom says what a node is, so that is taken from
 * its type, else its device id, else from its name and port numbers.
 */
public final class UfmTopology {
    /** SwitchX, Switch-IB, Switch-IB 2 and the three Quantums. */
    private static final Set<Integer> SWITCH_DEVICES = Set.of(0xC738, 0xCB20, 0xCF08, 0xD2F0, 0xD2F2, 0xD2F4);

    /** The high bytes of ConnectX's and BlueField's device ids. */
    private static final Set<Integer> ADAPTER_FAMILIES = Set.of(0x10, 0xA2);

    private static final int MOST_ADAPTER_PORTS = 4;
    private static final Pattern SWITCH_NAME = Pattern.compile("^MF0;|^(?:Quantum|SwitchIB|SwitchX)\\S* .*Mellanox");
    private static final Pattern SPEED = Pattern.compile("(?i)FDR10|[SDQFEHNX]DR");
    private static final Pattern WIDTH = Pattern.compile("(?i)(\\d{1,2})x|x(\\d{1,2})");

    private UfmTopology() {}

    /** The topology that these samples show; empty if none names a peer. */
    public static Topology of(List<PortSample> samples, Consumer<String> warn) {
        TopologyDraft draft = new TopologyDraft(Room.unlimited());
        add(samples, draft, (sample, message) -> warn.accept(message));
        return draft.build();
    }

    /** Cables from elsewhere, with the device ids that only these samples tell. */
    public static Topology withDeviceIds(Topology cables, List<PortSample> samples) {
        Map<Guid, Integer> ids = new HashMap<>();
        samples.forEach(sample -> ids.merge(sample.port().guid(), sample.row().deviceId(), Math::max));
        return new Topology(
                cables.nodes().stream()
                        .map(node -> node.deviceId() != 0 ? node : node.withDeviceId(ids.getOrDefault(node.guid(), 0)))
                        .toList(),
                cables.allCables().toList());
    }

    static void add(List<PortSample> samples, TopologyDraft draft, BiConsumer<PortSample, String> warnings) {
        Topology known = draft.build();
        Map<Guid, NodeKind> kinds = kinds(samples);
        for (PortSample sample : samples) {
            Consumer<String> warn = message -> warnings.accept(sample, message);
            UfmRow row = sample.row();
            PortId port = sample.port();
            row.state().ifPresent(state -> draft.state(port, state));
            NodeDraft node = draft.node(port.guid())
                    .name(row.text(Field.Fact.NAME))
                    .deviceId(row.deviceId())
                    .systemGuid(row.guid(Field.Fact.SYSTEM_GUID));
            label(node, port, row.facts.get(Field.Fact.LABEL), row.number(Field.Fact.PLANE), warn);
            sample.peer().ifPresent(peer -> {
                NodeDraft other = draft.node(peer.guid()).name(row.text(Field.Fact.PEER_NAME));
                label(other, peer, row.facts.get(Field.Fact.PEER_LABEL), 0, warn);
                for (NodeDraft end : List.of(node, other)) {
                    if (known.node(end.guid()).isEmpty()) {
                        end.kind(kinds.getOrDefault(end.guid(), NodeKind.ADAPTER), warn);
                    }
                }
                int lid = row.number(Field.Fact.LID);
                if (Lid.isUnicast(lid) && known.node(port.guid()).isEmpty()) {
                    int addressed = kinds.get(port.guid()) == NodeKind.SWITCH ? 0 : port.port();
                    node.port(Port.addressed(addressed, row.guid(Field.Fact.PORT_GUID), new Lid(lid)), warn);
                }
                draft.cable(new Cable(port, peer, rate(row)), warn);
            });
        }
    }

    private static void label(NodeDraft node, PortId port, @Nullable String label, int plane, Consumer<String> warn) {
        if (label != null || plane > 0) {
            node.port(Port.labelled(port.port(), label, Math.max(0, plane)), warn);
        }
    }

    private static Map<Guid, NodeKind> kinds(List<PortSample> samples) {
        Map<Guid, NodeKind> guessed = new HashMap<>();
        Map<Guid, NodeKind> stated = new HashMap<>();
        for (PortSample sample : samples) {
            guess(sample.port(), sample.row().text(Field.Fact.NAME), guessed);
            sample.peer().ifPresent(peer -> guess(peer, sample.row().text(Field.Fact.PEER_NAME), guessed));
            statedKind(sample.row()).ifPresent(kind -> stated.put(sample.port().guid(), kind));
        }
        guessed.putAll(stated);
        return guessed;
    }

    private static void guess(PortId port, String name, Map<Guid, NodeKind> kinds) {
        if (port.port() > MOST_ADAPTER_PORTS
                || (!kinds.containsKey(port.guid()) && SWITCH_NAME.matcher(name).find())) {
            kinds.put(port.guid(), NodeKind.SWITCH);
        }
    }

    private static Optional<NodeKind> statedKind(UfmRow row) {
        int device = row.deviceId();
        return Optional.ofNullable(
                switch (row.text(Field.Fact.NODE_TYPE).toLowerCase(Locale.ROOT)) {
                    case "switch", "sw" -> NodeKind.SWITCH;
                    case "host", "hca", "ca", "computer" -> NodeKind.ADAPTER;
                    case "router" -> NodeKind.ROUTER;
                    default -> {
                        if (SWITCH_DEVICES.contains(device)) {
                            yield NodeKind.SWITCH;
                        }
                        yield ADAPTER_FAMILIES.contains(device >> Byte.SIZE) ? NodeKind.ADAPTER : null;
                    }
                });
    }

    /** Only names count. A bare number may be a code or a quantity, and a wrong capacity is worse than none. */
    private static LinkRate rate(UfmRow row) {
        Matcher speed = SPEED.matcher(row.text(Field.Fact.SPEED));
        Matcher width = WIDTH.matcher(row.text(Field.Fact.WIDTH));
        return new LinkRate(
                width.matches() ? Integer.parseInt(Objects.requireNonNullElse(width.group(1), width.group(2))) : 0,
                speed.find() ? LinkSpeed.named(speed.group()).orElse(null) : null);
    }
}
