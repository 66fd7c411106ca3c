package weir.formats.runs;

import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Port;
import weir.formats.UnusableInputException;
import weir.formats.draft.NodeDraft;
import weir.formats.draft.TopologyDraft;

/** Makes nodes and cables of a simulator's edges. */
record ModelNetwork(TopologyDraft draft, BiConsumer<Integer, String> warnAt) {
    private static final Pattern HOST =
            Pattern.compile("(?i)(?:h|host|t|term|terminal|hca|nic|cn|gpu|server)(?:\\P{L}.*)?");
    private static final Pattern SWITCH =
            Pattern.compile("(?i)(?:s|sw|switch|r|rtr|router|leaf|spine|core|agg|edge|tor)(?:\\P{L}.*)?");
    private static final int MOST_TERMINALS = 1_000_000;

    /** The same name gives the same GUID in any file and letter case. Its first byte marks it as no vendor's. */
    static Guid guidOf(String name) {
        UUID hash = UUID.nameUUIDFromBytes(name.toLowerCase(Locale.ROOT).getBytes(StandardCharsets.UTF_8));
        return new Guid(0x02L << 56 | (hash.getLeastSignificantBits() & -1L >>> 8));
    }

    /** @param terminals how many hosts to attach to each switch */
    void add(List<Edge> listed, int terminals) {
        boolean labelled = listed.get(0).hasPorts();
        List<Edge> edges = labelled ? listed : Pairing.numbered(listed);
        // Port 0 is a switch itself, so ports that count from 0 move up, and keep their numbers as labels.
        int shift = edges.stream().anyMatch(edge -> edge.aPort() == 0 || edge.bPort() == 0) ? 1 : 0;
        Map<String, NavigableSet<Integer>> ports = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Edge edge : edges) {
            if (Math.max(edge.aPort(), edge.bPort()) + shift + terminals > PortId.MAX_PORT) {
                warnAt.accept(edge.line(), "the cable is left out: a node has at most " + PortId.MAX_PORT + " ports");
                continue;
            }
            ports.computeIfAbsent(edge.a(), name -> new TreeSet<>()).add(edge.aPort() + shift);
            ports.computeIfAbsent(edge.b(), name -> new TreeSet<>()).add(edge.bPort() + shift);
            connect(edge.between(edge.aPort() + shift, edge.bPort() + shift));
        }
        if ((long) terminals * ports.size() > MOST_TERMINALS) {
            throw UnusableInputException.pastLimit("an edge list may add at most " + MOST_TERMINALS + " terminals");
        }
        LinkRate fastest = edges.stream()
                .map(Edge::rate)
                .filter(LinkRate::isKnown)
                .max(Comparator.comparingDouble(LinkRate::gbps))
                .orElse(LinkRate.UNKNOWN);
        ports.forEach((name, own) -> {
            boolean host = HOST.matcher(name).matches()
                    || (own.size() == 1
                            && terminals == 0
                            && !SWITCH.matcher(name).matches());
            int added = host ? 0 : terminals;
            NodeDraft node = node(name, host ? NodeKind.ADAPTER : NodeKind.SWITCH, own.last() + added);
            if (labelled) {
                own.forEach(port -> node.port(Port.labelled(port, Integer.toString(port - shift), 0), this::warn));
            }
            for (int i = 0; i < added; i++) {
                String terminal = "t" + i + "." + name;
                node(terminal, NodeKind.ADAPTER, 1);
                connect(new Edge(0, name, own.last() + 1 + i, terminal, 1, fastest));
            }
        });
    }

    private NodeDraft node(String name, NodeKind kind, int ports) {
        return draft.node(guidOf(name)).kind(kind, this::warn).name(name).portCount(ports);
    }

    private void connect(Edge edge) {
        draft.cable(
                new Cable(
                        new PortId(guidOf(edge.a()), edge.aPort()),
                        new PortId(guidOf(edge.b()), edge.bPort()),
                        edge.rate()),
                message -> warnAt.accept(edge.line(), message));
    }

    private void warn(String message) {
        warnAt.accept(0, message);
    }
}
