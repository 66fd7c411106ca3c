package weir.analytics.structure;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import weir.fabric.topology.Levels;
import weir.fabric.topology.SwitchGraph;

/**
 * The least capacity, in one direction, of the cables that must be cut to part the adapter ports into two halves.
 * Hosts' own cables may be among them, so a non-blocking fabric has half the sum of its ports' rates.
 *
 * <p>The problem is NP-hard. Up to {@value #MAX_ENUMERATED} switches, every placement is tried. Beyond that the upper
 * bound is the best {@link Cut} that local search finds, and the lower bound comes from {@link FlowBound}.
 */
public record Bisection(double lowerGbps, double upperGbps) {
    private static final int MAX_ENUMERATED = 18;
    private static final int STARTS = 32;
    private static final double ROUNDING = 1e-6;

    public boolean isExact() {
        return lowerGbps == upperGbps;
    }

    /** The sum over the planes, each cut where it is weakest. */
    static @Nullable Bisection ofPlanes(List<SwitchGraph> planes, Levels levels) {
        Bisection sum = null;
        for (SwitchGraph plane : planes) {
            Bisection own = of(plane, levels);
            if (own == null) {
                return null;
            }
            sum = sum == null ? own : new Bisection(sum.lowerGbps + own.lowerGbps, sum.upperGbps + own.upperGbps);
        }
        return sum;
    }

    static @Nullable Bisection of(SwitchGraph graph, Levels levels) {
        DoubleStream trunkGbps = graph.all().mapToObj(graph::gbps).flatMapToDouble(Arrays::stream);
        if (graph.hostGbps().count() < 2
                || DoubleStream.concat(graph.hostGbps(), trunkGbps).anyMatch(Double::isNaN)) {
            return null;
        }
        return graph.size() <= MAX_ENUMERATED ? enumerated(graph) : bounded(graph, levels);
    }

    private static Bisection enumerated(SwitchGraph graph) {
        Cut cut = new Cut(graph);
        double least = cut.gbps();
        // A Gray code: each placement differs from the last by one switch.
        for (int step = 1; step < 1 << (graph.size() - 1); step++) {
            cut.move(Integer.numberOfTrailingZeros(step));
            least = Math.min(least, cut.gbps());
        }
        return new Bisection(least, least);
    }

    static Bisection bounded(SwitchGraph graph, Levels levels) {
        double upper = new Cut(graph).gbps();
        int[] leaves = graph.leaves();
        SplittableRandom random = new SplittableRandom(1);
        for (int start = 0; start < STARTS && graph.size() > 1; start++) {
            int pole = leaves[random.nextInt(leaves.length)];
            SwitchGraph.Search near = graph.search(pole);
            // Neighbouring poles part a lattice along an axis, and distant ones part a tree by its branches.
            int opposite = start % 2 == 0
                    ? graph.neighbours(pole)[random.nextInt(graph.neighbours(pole).length)]
                    : near.order()[graph.size() - 1];
            upper = Math.min(
                    upper, between(graph, levels, near, graph.search(opposite)).improved());
        }
        double lower = FlowBound.gbps(graph);
        return new Bisection(Math.abs(upper - lower) <= upper * ROUNDING ? upper : lower, upper);
    }

    /** Half the hosts go to the nearer pole, and the switches above them follow their cables. */
    private static Cut between(SwitchGraph graph, Levels levels, SwitchGraph.Search near, SwitchGraph.Search far) {
        Cut cut = new Cut(graph);
        int left = graph.hostPorts(graph.leaves()) / 2;
        for (int at : Arrays.stream(near.order())
                .boxed()
                .sorted(Comparator.comparingInt(at -> near.hops()[at] - far.hops()[at]))
                .toList()) {
            if (graph.hostPorts(at) > 0 && 2 * left >= graph.hostPorts(at)) {
                cut.move(at);
                left -= graph.hostPorts(at);
            }
        }
        IntUnaryOperator level = at -> levels.of(graph.node(at));
        graph.all()
                .filter(at -> graph.hostPorts(at) == 0)
                .boxed()
                .sorted(Comparator.comparingInt(level::applyAsInt))
                .forEach(at -> cut.follow(
                        at, other -> graph.hostPorts(other) > 0 || level.applyAsInt(other) < level.applyAsInt(at)));
        return cut;
    }
}
