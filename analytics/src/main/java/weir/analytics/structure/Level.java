package weir.analytics.structure;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.fabric.topology.Levels;
import weir.fabric.topology.SwitchGraph;

/**
 * The switches of one level, and the capacity on either side of them. A network that is no tree has one level, whose
 * "up" is every cable to another switch. A figure that rests on an unknown rate is NaN.
 *
 * @param worst the highest oversubscription of one switch, which {@code worstSwitch} names
 */
public record Level(
        int level,
        int switches,
        double downGbps,
        double upGbps,
        double worst,
        @Nullable String worstSwitch) {
    /** Capacity down over capacity up: 1 is non-blocking. NaN at the top. */
    public double oversubscription() {
        return upGbps > 0 ? downGbps / upGbps : Double.NaN;
    }

    static List<Level> of(SwitchGraph graph, Levels levels, TopologyFamily shape) {
        if (shape.levels() < 2) {
            return graph.size() == 0
                    ? List.of()
                    : List.of(of(graph, 1, graph.all().toArray(), SwitchGraph.Edges.ALL, (a, b) -> false));
        }
        return IntStream.rangeClosed(1, shape.levels())
                .mapToObj(level -> inTree(graph, levels, level))
                .toList();
    }

    static Level inTree(SwitchGraph graph, Levels levels, int level) {
        return of(
                graph,
                level,
                graph.all().filter(at -> levels.of(graph.node(at)) == level).toArray(),
                (a, b) -> levels.of(graph.node(b)) > level,
                (a, b) -> levels.of(graph.node(b)) < level);
    }

    private static Level of(
            SwitchGraph graph, int level, int[] switches, SwitchGraph.Edges up, SwitchGraph.Edges down) {
        double allDown = 0;
        double allUp = 0;
        double worst = 0;
        String worstSwitch = null;
        for (int at : switches) {
            double downGbps = gbps(graph, at, down)
                    + Arrays.stream(graph.hostLinks(at))
                            .mapToDouble(graph.topology()::gbps)
                            .sum();
            double upGbps = gbps(graph, at, up);
            allDown += downGbps;
            allUp += upGbps;
            if (upGbps > 0 && downGbps / upGbps > worst) {
                worst = downGbps / upGbps;
                worstSwitch = graph.name(at);
            }
        }
        boolean known = worstSwitch != null && !Double.isNaN(allDown + allUp);
        return new Level(
                level, switches.length, allDown, allUp, known ? worst : Double.NaN, known ? worstSwitch : null);
    }

    private static double gbps(SwitchGraph graph, int at, SwitchGraph.Edges edges) {
        return IntStream.range(0, graph.neighbours(at).length)
                .filter(slot -> edges.has(at, graph.neighbours(at)[slot]))
                .mapToDouble(slot -> graph.gbps(at)[slot])
                .sum();
    }
}
