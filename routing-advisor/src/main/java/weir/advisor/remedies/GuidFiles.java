package weir.advisor.remedies;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weir.fabric.Guid;
import weir.fabric.demand.Roles;
import weir.fabric.topology.Levels;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Port;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * The GUID files that tell OpenSM's {@code ftree} and {@code updn} the shape of a tree. Unlike loaded tables, these
 * engines route round a failure by themselves.
 *
 * <p>With the top switches as roots, neither engine joins one of them to another, or to a leaf whose cable it has lost.
 * Where that matters, one leaf is the only root of {@code updn}: every switch is then below it, and the shortest routes
 * between leaves stay allowed. OpenSM's own cures, {@code connect_roots} and {@code max_reverse_hops}, can close credit
 * loops.
 *
 * <p>An adapter is heavy if its role's weight is at least half of the greatest, and it hangs on a leaf: {@code ftree}
 * wants all compute nodes on one level. An adapter without a role has weight 1.
 *
 * @param roots node GUIDs for {@code --root_guid_file}; empty if the fabric does not suit
 * @param compute port GUIDs of the heavy adapters, for {@code --cn_guid_file}
 * @param io port GUIDs of the other hosts, for {@code --io_guid_file}
 */
public record GuidFiles(Fit fit, List<Guid> roots, List<Guid> compute, List<Guid> io) {
    /** Which roots join all hosts without a credit loop, or why none are known to. */
    public enum Fit {
        TOP_SWITCHES,
        ONE_LEAF,
        NO_TREE,
        SPLIT,
        LEVEL_CABLES
    }

    private record Rooting(Fit fit, int... roots) {}

    /** A tree may have a few cables within a level, such as those between two zones. */
    private static final double MOST_LEVEL_CABLES = 0.25;

    private static final int LEAVES_TRIED = 16;

    public static GuidFiles of(Topology topology, Roles roles) {
        Levels levels = new Levels(topology);
        int[] hostPorts = IntStream.range(0, topology.linkCount())
                .filter(link -> topology.isHost(topology.source(link)) && topology.isSwitch(topology.target(link)))
                .toArray();
        IntPredicate canCompute = link -> levels.of(topology.target(link)) == 1
                && topology.node(topology.source(link)).kind() == NodeKind.ADAPTER;
        IntToDoubleFunction weight = link -> roles.of(topology.node(topology.source(link)))
                .map(Roles.Rule::weight)
                .orElse(1.0);
        double greatest = Arrays.stream(hostPorts)
                .filter(canCompute)
                .mapToDouble(weight)
                .max()
                .orElse(0);
        IntPredicate isHeavy = canCompute.and(link -> 2 * weight.applyAsDouble(link) >= greatest);
        Rooting rooting = rooting(topology.switches(), levels);
        return new GuidFiles(
                rooting.fit(),
                Arrays.stream(rooting.roots())
                        .mapToObj(topology.switches()::guid)
                        .toList(),
                portGuids(topology, Arrays.stream(hostPorts).filter(isHeavy)),
                portGuids(topology, Arrays.stream(hostPorts).filter(isHeavy.negate())));
    }

    /** Why these engines are not offered for the fabric, as a sentence; empty if they are. */
    public Optional<String> refusal() {
        return switch (fit) {
            case TOP_SWITCHES, ONE_LEAF -> Optional.empty();
            case NO_TREE -> Optional.of("OpenSM's ftree and updn engines are for trees, and this fabric is none.");
            case SPLIT -> Optional.of("The fabric is split, so no engine can join all its hosts.");
            case LEVEL_CABLES ->
                Optional.of(
                        "Cables within a level of this tree could give OpenSM's ftree and updn engines a credit loop.");
        };
    }

    /**
     * The lines of {@code opensm.conf} that use these files, and override earlier ones that would spoil the routes; none
     * if they are refused. The I/O file is left out, since it matters only with reverse hops.
     */
    public List<String> settings(String rootsPath, String computePath) {
        if (refusal().isPresent()) {
            return List.of();
        }
        // Updn refuses a fabric whose only root has failed, and ftree refuses an empty file.
        return List.of(
                "routing_engine " + (fit == Fit.TOP_SWITCHES ? "ftree,updn" : "updn,nue"),
                "root_guid_file " + rootsPath,
                "cn_guid_file " + (compute.isEmpty() ? "(null)" : computePath),
                "io_guid_file (null)",
                "connect_roots FALSE");
    }

    /** A file's content: one GUID a line. */
    public static String text(List<Guid> guids) {
        return guids.stream().map(guid -> guid + "\n").collect(Collectors.joining());
    }

    private static Rooting rooting(SwitchGraph graph, Levels levels) {
        int most = graph.all().map(graph::hostPorts).max().orElse(0);
        IntPredicate isFull = at -> 2 * graph.hostPorts(at) > most;
        int[] leaves = graph.all().filter(isFull).toArray();
        int[] top = topSwitches(graph, levels);
        // Where leaves have few hosts, a spine with one passes for a leaf, and the levels show no tree.
        boolean leavesStandApart = leaves.length > 1
                && Arrays.stream(leaves)
                        .flatMap(at -> Arrays.stream(graph.neighbours(at)))
                        .noneMatch(isFull);
        if (leaves.length == 0 || (top.length == 0 && !leavesStandApart)) {
            return new Rooting(Fit.NO_TREE);
        }
        if (graph.search(leaves[0]).order().length < graph.size()) {
            return new Rooting(Fit.SPLIT);
        }
        if (top.length > 0 && suits(graph, Ranks.from(graph, top))) {
            return new Rooting(Fit.TOP_SWITCHES, top);
        }
        // A spine that the root has lost its cable to ranks below the leaves, and carries nothing between them.
        return Arrays.stream(leaves)
                .boxed()
                .sorted(Comparator.comparingInt(leaf -> -graph.links(leaf).length))
                .limit(LEAVES_TRIED)
                .map(leaf -> Ranks.from(graph, leaf))
                .filter(ranks -> !ranks.haveCableWithinARank())
                .min(Comparator.comparingLong(Ranks::sum))
                .map(ranks -> new Rooting(Fit.ONE_LEAF, ranks.roots()))
                .orElse(new Rooting(Fit.LEVEL_CABLES));
    }

    /** Whether all hosts hang at one rank below the roots, and reach every adapter. */
    private static boolean suits(SwitchGraph graph, Ranks ranks) {
        Topology topology = graph.topology();
        int[] withAdapters = graph.all()
                .filter(at -> !topology.links(graph.node(at)).allMatch(topology::isTrunk))
                .toArray();
        int rank = ranks.rank()[graph.leaves()[0]];
        return rank > 0
                && Arrays.stream(graph.leaves()).allMatch(at -> ranks.rank()[at] == rank)
                && !ranks.haveCableWithinARank()
                && ranks.join(graph.leaves(), withAdapters);
    }

    private static int[] topSwitches(SwitchGraph graph, Levels levels) {
        int[] links = graph.all().flatMap(at -> Arrays.stream(graph.links(at))).toArray();
        if (Arrays.stream(links).filter(link -> levels.slope(link) == 0).count() > MOST_LEVEL_CABLES * links.length) {
            return new int[0];
        }
        int[] level = graph.all().map(graph::node).map(levels::of).toArray();
        // A spare switch that hangs on one other stands high, but joins nothing.
        int top = graph.all()
                .filter(at -> Arrays.stream(graph.neighbours(at))
                                .filter(other -> level[other] < level[at])
                                .count()
                        > 1)
                .map(at -> level[at])
                .max()
                .orElse(-1);
        return graph.all().filter(at -> level[at] == top).toArray();
    }

    /** A port whose GUID the topology does not give is left out, since OpenSM would not know it by its node's. */
    private static List<Guid> portGuids(Topology topology, IntStream links) {
        return links.mapToObj(link -> topology.node(topology.source(link))
                        .port(topology.portNumber(link))
                        .map(Port::portGuid))
                .flatMap(Optional::stream)
                .distinct()
                .toList();
    }
}
