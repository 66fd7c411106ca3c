package weir.advisor.remedies;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import weir.advisor.Progress;
import weir.advisor.Score;
import weir.fabric.demand.Demand;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.Route;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * The {@link Score} of a statically routed demand that loses cables. Routes that survive stay. A flow that loses its
 * route moves whole onto a shortest path, as an engine would move it that spreads routes evenly and does not know the
 * traffic. Which path that is cannot be known, so a few are drawn, and each job gets its worst and its best.
 *
 * <p>It takes one search for each switch that a moved flow ends at, and then time linear in the flows' hops.
 */
final class Detours {
    private static final int DRAWS = 8;

    private final Demand demand;
    private final Topology cables;
    private final SwitchGraph graph;
    /** Each flow's links in {@code cables}, from its adapter's on; none if it is not delivered. */
    private final int[][] paths;

    private final List<Moved> moved = new ArrayList<>();

    /** @param hops from every switch to that of the last link */
    private record Moved(int flow, int first, int last, int[] hops) {}

    private Detours(Forwarding tables, Demand demand, Topology cables, int[] there) {
        this.demand = demand;
        this.cables = cables;
        graph = cables.switches();
        paths = new int[demand.size()][];
        Map<Integer, int[]> hopsTo = new HashMap<>();
        for (int flow = 0; flow < demand.size(); flow++) {
            Route route = tables.between(tables.topology().target(demand.source(flow)), demand.destination(flow));
            int[] path = IntStream.concat(IntStream.of(demand.source(flow)), Arrays.stream(route.links()))
                    .map(link -> there[link])
                    .toArray();
            int first = path[0];
            int last = path[path.length - 1];
            boolean hasEnds = route.isDelivered() && first != Topology.ABSENT && last != Topology.ABSENT;
            boolean survives = hasEnds && Arrays.stream(path).noneMatch(link -> link == Topology.ABSENT);
            paths[flow] = survives ? path : new int[0];
            if (hasEnds && !survives) {
                int[] hops = hopsTo.computeIfAbsent(
                        graph.source(last), at -> graph.search(at).hops());
                if (hops[graph.target(first)] != SwitchGraph.UNREACHED) {
                    moved.add(new Moved(flow, first, last, hops));
                }
            }
        }
    }

    /** @param there each link of the tables' topology as a link of {@code cables}, or absent */
    static Score score(Forwarding tables, Demand demand, Topology cables, int[] there) {
        Detours detours = new Detours(tables, demand, cables, there);
        SplittableRandom random = new SplittableRandom(1);
        Map<String, Double> worst = new LinkedHashMap<>();
        Map<String, Double> best = new LinkedHashMap<>();
        double worstLoad = 0;
        for (int draw = 0; draw < (detours.moved.isEmpty() ? 1 : DRAWS); draw++) {
            Progress.stopIfInterrupted("forecasting");
            Score drawn = detours.draw(random);
            worstLoad = Math.max(worstLoad, drawn.worstLoad());
            drawn.speedByJob().forEach((job, speed) -> {
                worst.merge(job, speed, Math::min);
                best.merge(job, speed, Math::max);
            });
        }
        return Score.weighted(worstLoad, worst, demand).atBest(best);
    }

    private Score draw(SplittableRandom random) {
        int[] taken = new int[cables.linkCount()];
        moved.forEach(flow -> paths[flow.flow()] = detour(flow, taken, random));
        double[] load = new double[cables.linkCount()];
        for (int flow = 0; flow < paths.length; flow++) {
            for (int link : paths[flow]) {
                load[link] += cables.rate(link).isKnown() ? demand.gbps(flow) / cables.gbps(link) : 0;
            }
        }
        double[] speed = new double[demand.jobs().size()];
        Arrays.fill(speed, 1);
        for (int flow = 0; flow < paths.length; flow++) {
            double worst = paths[flow].length == 0 ? Double.POSITIVE_INFINITY : 1;
            for (int link : paths[flow]) {
                worst = Math.max(worst, load[link]);
            }
            speed[demand.job(flow)] = Math.min(speed[demand.job(flow)], 1 / worst);
        }
        return Score.of(cables, demand, load, speed);
    }

    /** At each switch, any one of the ports that lead nearer and have taken the fewest moved flows. */
    private int[] detour(Moved flow, int[] taken, SplittableRandom random) {
        int at = graph.target(flow.first());
        int[] path = new int[flow.hops()[at] + 2];
        path[0] = flow.first();
        path[path.length - 1] = flow.last();
        for (int hop = 1; hop < path.length - 1; hop++) {
            double least = Double.POSITIVE_INFINITY;
            for (int link : graph.links(at)) {
                double rank = taken[link] + random.nextDouble();
                if (flow.hops()[graph.target(link)] < flow.hops()[at] && rank < least) {
                    least = rank;
                    path[hop] = link;
                }
            }
            taken[path[hop]]++;
            at = graph.target(path[hop]);
        }
        return path;
    }
}
