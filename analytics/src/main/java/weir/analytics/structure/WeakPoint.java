package weir.analytics.structure;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.BiconnectivityInspector;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.SimpleGraph;
import org.jspecify.annotations.Nullable;
import weir.analytics.Wording;
import weir.fabric.Guid;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * A switch or a cable between switches whose failure alone cuts adapters off from the largest part that remains. They
 * are the cut points and bridges of Hopcroft and Tarjan's search, and the switches that hold an adapter's only cable.
 *
 * @param port null for a switch
 * @param hosts how many lose at least one adapter; an adapter of no known host counts as one
 */
public record WeakPoint(
        WeakPointKind kind, Guid guid, @Nullable Integer port, int adapters, int hosts, String sentence) {
    private static final long STACK_BYTES_PER_SWITCH = 1024;

    /** What fails. A leaf takes only its own adapters with it. */
    public enum WeakPointKind {
        SWITCH,
        CABLE,
        LEAF
    }

    /** Leaves last, and otherwise the worst first. */
    static List<WeakPoint> of(SwitchGraph graph, Hosts hosts) {
        Graph<Integer, DefaultEdge> simple = new SimpleGraph<>(DefaultEdge.class);
        graph.all().forEach(simple::addVertex);
        graph.all()
                .forEach(a ->
                        Arrays.stream(graph.neighbours(a)).filter(b -> a < b).forEach(b -> simple.addEdge(a, b)));
        BiconnectivityInspector<Integer, DefaultEdge> inspector = inspected(simple);
        Topology topology = graph.topology();
        List<WeakPoint> points = new ArrayList<>();
        for (int at = 0; at < graph.size(); at++) {
            int failed = at;
            BitSet lost = inspector.getCutpoints().contains(at)
                    ? severed(graph, at, (a, b) -> a != failed && b != failed, at)
                    : new BitSet();
            WeakPointKind kind = graph.hostPorts(lost.stream()
                                    .filter(other -> other != failed)
                                    .toArray())
                            > 0
                    ? WeakPointKind.SWITCH
                    : WeakPointKind.LEAF;
            lost.set(at);
            points.add(of(graph, hosts, kind, at, null, graph.name(at), lost));
        }
        for (DefaultEdge bridge : inspector.getBridges()) {
            int from = simple.getEdgeSource(bridge);
            int to = simple.getEdgeTarget(bridge);
            if (graph.cablesBetween(from, to) == 1) {
                int link = topology.links(graph.node(from))
                        .filter(own -> graph.target(own) == to)
                        .findFirst()
                        .orElseThrow();
                BitSet lost = severed(graph, from, (a, b) -> a != from || b != to, Topology.ABSENT);
                points.add(of(
                        graph,
                        hosts,
                        WeakPointKind.CABLE,
                        from,
                        topology.portNumber(link),
                        "the cable from " + Wording.link(topology, link),
                        lost));
            }
        }
        return points.stream()
                .filter(point -> point.adapters() > 0)
                .sorted(Comparator.<WeakPoint, Boolean>comparing(point -> point.kind() == WeakPointKind.LEAF)
                        .thenComparingInt(point -> -point.adapters())
                        .thenComparing(WeakPoint::sentence))
                .toList();
    }

    /** JGraphT's search recurses once for each switch, which a large torus makes too deep for an ordinary stack. */
    private static BiconnectivityInspector<Integer, DefaultEdge> inspected(Graph<Integer, DefaultEdge> graph) {
        BiconnectivityInspector<Integer, DefaultEdge> inspector = new BiconnectivityInspector<>(graph);
        long stackBytes = (1024L + graph.vertexSet().size()) * STACK_BYTES_PER_SWITCH;
        CompletableFuture.supplyAsync(
                        inspector::getCutpoints, task -> new Thread(null, task, "weir-cut-points", stackBytes).start())
                .join();
        return inspector;
    }

    /** The switches once joined to this one that are outside the largest part which these edges still hold together. */
    private static BitSet severed(SwitchGraph graph, int from, SwitchGraph.Edges left, int failed) {
        int[] hops = graph.search(from).hops();
        BitSet lost = new BitSet();
        graph.parts(left).stream()
                .filter(part -> hops[part[0]] >= 0 && part[0] != failed)
                .skip(1)
                .flatMapToInt(Arrays::stream)
                .forEach(lost::set);
        return lost;
    }

    private static WeakPoint of(
            SwitchGraph graph,
            Hosts hosts,
            WeakPointKind kind,
            int at,
            @Nullable Integer port,
            String what,
            BitSet lost) {
        Topology topology = graph.topology();
        int[] adapters = lost.stream()
                .flatMap(other -> Arrays.stream(graph.hostLinks(other)))
                .map(topology::target)
                .distinct()
                .filter(adapter -> topology.links(adapter)
                        .map(graph::target)
                        .allMatch(other -> other == Topology.ABSENT || lost.get(other)))
                .toArray();
        int hostCount = (int) Arrays.stream(adapters)
                .mapToObj(adapter -> hosts.hostOf(adapter)
                        .orElseGet(() -> topology.node(adapter).guid().toString()))
                .distinct()
                .count();
        return new WeakPoint(
                kind,
                topology.node(graph.node(at)).guid(),
                port,
                adapters.length,
                hostCount,
                "Losing " + what + " cuts off " + Wording.count(adapters.length, "adapter") + " of "
                        + Wording.count(hostCount, "host") + ".");
    }
}
