package weir.analytics.structure;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Wording;
import weir.fabric.Guid;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Planes;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * Cabling that breaks the pattern of the rest.
 *
 * @param port the port of a cable that is there, or null where one is missing
 */
public record CablingAnomaly(
        OddityKind kind, Guid guid, @Nullable Integer port, String sentence) {
    /** How it breaks the pattern. */
    public enum OddityKind {
        APART,
        SELF_CABLE,
        WITHIN_LEVEL,
        MISSING_UPLINKS,
        MISSING_CABLES,
        WRONG_RAIL
    }

    static CablingAnomaly at(OddityKind kind, Topology topology, int link, String sentence) {
        return new CablingAnomaly(kind, topology.portId(link).guid(), topology.portNumber(link), sentence);
    }

    static CablingAnomaly of(OddityKind kind, SwitchGraph graph, int at, String sentence) {
        return new CablingAnomaly(kind, graph.topology().node(graph.node(at)).guid(), null, sentence);
    }

    /** The adapters that reach fewer planes than most. */
    static List<CablingAnomaly> missingLanes(Topology topology, Planes planes) {
        int[] lanes = IntStream.range(0, topology.nodeCount())
                .map(node -> topology.isHost(node)
                        ? (int) topology.links(node)
                                .filter(link -> planes.of(topology.target(link)) != Planes.NONE
                                        && topology.rate(link).lanes() == 1)
                                .count()
                        : 0)
                .toArray();
        int usual = MajorityPattern.of(Arrays.stream(lanes).filter(count -> count > 0));
        return IntStream.range(0, lanes.length)
                .filter(node -> lanes[node] > 0
                        && lanes[node] < usual
                        && topology.node(node).kind() == NodeKind.ADAPTER)
                .mapToObj(node -> new CablingAnomaly(
                        OddityKind.MISSING_CABLES,
                        topology.node(node).guid(),
                        null,
                        topology.node(node).displayName() + " reaches " + Wording.count(lanes[node], "plane")
                                + " where most adapters reach " + usual + "."))
                .toList();
    }

    /** One for each part but the first. */
    static List<CablingAnomaly> apart(SwitchGraph graph, List<int[]> parts) {
        return parts.stream()
                .skip(1)
                .map(part -> of(
                        OddityKind.APART,
                        graph,
                        part[0],
                        "No path leads from " + graph.name(part[0]) + " to " + graph.name(parts.get(0)[0])
                                + ": it is in a separate part with " + part.length
                                + (part.length == 1 ? " switch" : " switches") + " and "
                                + Wording.count(graph.hostPorts(part), "adapter port") + "."))
                .toList();
    }
}
