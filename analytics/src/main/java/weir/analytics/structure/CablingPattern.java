package weir.analytics.structure;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weir.analytics.Wording;
import weir.analytics.structure.CablingAnomaly.OddityKind;
import weir.analytics.structure.TopologyFamily.FabricKind;
import weir.fabric.Names;
import weir.fabric.topology.Levels;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/** Compares each switch's cables with those of its peers. No plan is needed: the majority is the plan. */
final class CablingPattern {
    private static final int ENDS_NAMED = 6;

    private final SwitchGraph graph;
    private final Topology topology;
    private final Levels levels;
    private final int[][] above;
    private final int[] uplinks;

    private CablingPattern(SwitchGraph graph, Levels levels) {
        this.graph = graph;
        this.topology = graph.topology();
        this.levels = levels;
        above = new int[graph.size()][];
        Arrays.setAll(
                above,
                a -> Arrays.stream(graph.neighbours(a))
                        .filter(b -> level(b) > level(a))
                        .toArray());
        uplinks = graph.all()
                .map(a -> Arrays.stream(above[a])
                        .map(b -> graph.cablesBetween(a, b))
                        .sum())
                .toArray();
    }

    static List<CablingAnomaly> oddities(SwitchGraph graph, Levels levels, TopologyFamily shape) {
        CablingPattern cabling = new CablingPattern(graph, levels);
        Stream<CablingAnomaly> ofShape = Stream.empty();
        if (shape.levels() > 1) {
            ofShape = Stream.concat(
                    cabling.withinLevels(), graph.all().boxed().flatMap(at -> cabling.missingUplinks(at).stream()));
        } else if (shape.kind() != FabricKind.MESH && shape.kind() != FabricKind.IRREGULAR) {
            ofShape = cabling.missingCables();
        }
        return Stream.concat(cabling.selfCables(), ofShape)
                .sorted(Comparator.comparing(CablingAnomaly::kind).thenComparing(CablingAnomaly::sentence))
                .toList();
    }

    private int level(int at) {
        return levels.of(graph.node(at));
    }

    /** One direction of every cable between switches. */
    private IntStream trunks() {
        return IntStream.range(0, topology.linkCount())
                .filter(link -> topology.isTrunk(link) && link < topology.reverse(link));
    }

    private Stream<CablingAnomaly> selfCables() {
        return trunks().filter(link -> topology.source(link) == topology.target(link))
                .mapToObj(link -> CablingAnomaly.at(
                        OddityKind.SELF_CABLE,
                        topology,
                        link,
                        "The cable from " + Wording.link(topology, link) + " joins a switch to itself."));
    }

    /** Cables between two trees are what joins zones, and so no oddity. */
    private Stream<CablingAnomaly> withinLevels() {
        int[] tree = graph.membership(TopologyFamily.trees(graph, levels));
        return trunks().filter(link -> {
                    int a = graph.target(topology.reverse(link));
                    int b = graph.target(link);
                    return a != b && levels.slope(link) == 0 && (tree[a] == tree[b] || tree[a] < 0 || tree[b] < 0);
                })
                .mapToObj(link -> CablingAnomaly.at(
                        OddityKind.WITHIN_LEVEL,
                        topology,
                        link,
                        "The cable from " + Wording.link(topology, link) + " joins two switches of level "
                                + levels.tier(link) + "."));
    }

    /** A switch's peers are those of its level that share a switch above it. */
    private Optional<CablingAnomaly> missingUplinks(int at) {
        int[] peers = Arrays.stream(above[at])
                .flatMap(upper -> Arrays.stream(graph.neighbours(upper)))
                .filter(other -> level(other) == level(at))
                .distinct()
                .toArray();
        int usual = MajorityPattern.of(Arrays.stream(peers).map(peer -> uplinks[peer]));
        if (uplinks[at] >= usual) {
            return Optional.empty();
        }
        int[] whole =
                Arrays.stream(peers).filter(peer -> uplinks[peer] == usual).toArray();
        boolean smallByDesign = 2 * uplinks[at] <= usual
                && 2 * downlinks(at) <= MajorityPattern.of(Arrays.stream(whole).map(this::downlinks));
        if (smallByDesign) {
            return Optional.empty();
        }
        List<String> lacking = new ArrayList<>();
        Arrays.stream(whole)
                .flatMap(peer -> Arrays.stream(above[peer]))
                .distinct()
                .forEach(upper -> {
                    int missing = MajorityPattern.of(Arrays.stream(whole).map(peer -> graph.cablesBetween(peer, upper)))
                            - graph.cablesBetween(at, upper);
                    if (missing > 0) {
                        lacking.add(missing + " to " + graph.name(upper));
                    }
                });
        return Optional.of(CablingAnomaly.of(
                OddityKind.MISSING_UPLINKS,
                graph,
                at,
                graph.name(at) + " has " + Wording.count(uplinks[at], "uplink") + " where its peers have " + usual
                        + (lacking.isEmpty() ? "" : ": it lacks " + some(lacking)) + "."));
    }

    private int downlinks(int at) {
        return graph.hostPorts(at) + graph.links(at).length - uplinks[at];
    }

    /** In a regular direct network the far end of a missing cable is short of one too. */
    private Stream<CablingAnomaly> missingCables() {
        int usual = MajorityPattern.of(graph.all().map(at -> graph.links(at).length));
        int[] lacking = graph.all().filter(at -> graph.links(at).length < usual).toArray();
        if (3 * lacking.length > graph.size()) {
            return Stream.empty();
        }
        return Arrays.stream(lacking).mapToObj(at -> {
            List<String> others = Arrays.stream(lacking)
                    .filter(other -> other != at)
                    .mapToObj(graph::name)
                    .toList();
            return CablingAnomaly.of(
                    OddityKind.MISSING_CABLES,
                    graph,
                    at,
                    graph.name(at) + " has " + Wording.count(graph.links(at).length, "cable")
                            + " to other switches where most have " + usual + "."
                            + (others.isEmpty() ? "" : " Also short: " + some(others) + "."));
        });
    }

    private static String some(List<String> items) {
        return Names.some(items.stream().sorted().toList(), ENDS_NAMED);
    }
}
