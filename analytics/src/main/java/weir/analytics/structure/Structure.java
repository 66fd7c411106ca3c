package weir.analytics.structure;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fabric.PortId;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.Levels;
import weir.fabric.topology.Planes;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * The shape of a fabric, from its cables alone. Where the fabric has fallen into parts, the shape, levels, distances
 * and bisection are those of the part with the most adapters. The {@link Planes} of an XDR fabric are one part, whose
 * capacities add up.
 *
 * @param parts how many sets of switches with hosts there are that no cable joins
 * @param degree cables to other switches, per switch; null without switches
 * @param distances null unless two switches with hosts are joined
 * @param bisection null with fewer than two adapter ports, or where a rate is unknown
 */
public record Structure(
        int switches,
        int adapters,
        int parts,
        TopologyFamily shape,
        List<Level> levels,
        Rails rails,
        @Nullable Spread degree,
        @Nullable Distances distances,
        @Nullable Bisection bisection,
        List<WeakPoint> weakPoints,
        List<CablingAnomaly> oddities) {
    public static Structure of(Topology cabled, Hosts hosts) {
        Planes planes = new Planes(cabled);
        Topology topology = withoutInternalCables(cabled, planes);
        SwitchGraph whole = topology.switches();
        List<int[]> pieces = whole.parts(SwitchGraph.Edges.ALL);
        List<int[]> layers = layers(whole, pieces, planes);
        int[] mainSwitches =
                layers.stream().flatMapToInt(Arrays::stream).sorted().toArray();
        List<int[]> parts = Stream.concat(
                        Stream.of(mainSwitches).filter(all -> all.length > 0),
                        pieces.stream().filter(piece -> Arrays.binarySearch(mainSwitches, piece[0]) < 0))
                .toList();
        SwitchGraph main = whole.only(mainSwitches);
        // A switch fails with all its chips, so the plane with the most cables stands for all in shape and weak points.
        int[] fullest = layers.stream()
                .max(Comparator.comparingInt(layer -> whole.hostPorts(layer)
                        + Arrays.stream(layer).map(at -> whole.links(at).length).sum()))
                .orElse(mainSwitches);
        int[] failing = Stream.concat(Stream.of(fullest), parts.stream().skip(1))
                .flatMapToInt(Arrays::stream)
                .sorted()
                .toArray();
        Levels levels = new Levels(topology);
        TopologyFamily shape = TopologyFamily.of(whole.only(fullest), levels, hosts);
        Rails rails = Rails.of(topology, hosts);
        return new Structure(
                whole.size(),
                (int) IntStream.range(0, topology.nodeCount())
                        .filter(topology::isHost)
                        .count(),
                (int) parts.stream().filter(part -> whole.hostPorts(part) > 0).count(),
                shape,
                Level.of(main, levels, shape),
                rails,
                Spread.of(main.all().mapToDouble(at -> main.links(at).length).summaryStatistics()),
                Distances.of(main),
                Bisection.ofPlanes(layers.stream().map(whole::only).toList(), levels),
                WeakPoint.of(whole.only(failing), hosts),
                Stream.of(
                                CablingAnomaly.apart(whole, parts),
                                CablingPattern.oddities(main, levels, shape),
                                CablingAnomaly.missingLanes(topology, planes),
                                rails.strays())
                        .flatMap(List::stream)
                        .toList());
    }

    private static Topology withoutInternalCables(Topology topology, Planes planes) {
        List<PortId> internal = IntStream.range(0, topology.linkCount())
                .filter(planes::isInternal)
                .mapToObj(topology::portId)
                .toList();
        return internal.isEmpty() ? topology : topology.without(internal);
    }

    /** The largest piece, and if that is a plane, the largest of each other plane. */
    private static List<int[]> layers(SwitchGraph graph, List<int[]> pieces, Planes planes) {
        Map<Integer, int[]> byPlane = new LinkedHashMap<>();
        for (int[] piece : pieces) {
            int plane = planes.of(graph.node(piece[0]));
            if (byPlane.isEmpty() || (plane != Planes.NONE && !byPlane.containsKey(Planes.NONE))) {
                byPlane.putIfAbsent(plane, piece);
            }
        }
        return List.copyOf(byPlane.values());
    }
}
