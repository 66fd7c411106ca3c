package weir.advisor.remedies;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weir.advisor.Progress;
import weir.advisor.Score;
import weir.fabric.demand.Demand;
import weir.fabric.routing.Forwarding;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * The {@link Score} of a demand that spreads over all shortest paths, as a multipath {@link Forwarding} has it. Where
 * tables are followed, that is the ideal which rerouting aims at.
 *
 * <p>Such a route crosses thousands of links in a large tree. So all flows to one switch are pushed through the fabric
 * together, and the cost is the number of receiving switches times the number of links, plus the number of flows.
 */
final class IdealSpread {
    /** The flows to one node, and the links that lead nearer to it, the nearest first. */
    private record Funnel(List<Integer> flows, BitSet reached, int[] links) {}

    private final Topology topology;
    private final Demand demand;
    private final double[] weight;
    private final double[] load;

    private IdealSpread(Topology topology, Demand demand, Forwarding kind) {
        this.topology = topology;
        this.demand = demand;
        load = new double[topology.linkCount()];
        weight = new double[topology.linkCount()];
        Arrays.setAll(weight, link -> kind.weight(topology.gbps(link)));
    }

    /** @param kind says how a switch divides a flow, and may be of other cables */
    static Score score(Topology topology, Demand demand, Forwarding kind) {
        return new IdealSpread(topology, demand, kind).score();
    }

    private Score score() {
        List<Funnel> funnels = new ArrayList<>();
        IntStream.range(0, demand.size())
                .boxed()
                .collect(Collectors.groupingBy(flow -> topology.target(demand.destination(flow))))
                .forEach((last, flows) -> funnels.add(funnel(last, flows)));
        funnels.forEach(this::pour);
        Arrays.setAll(load, link -> topology.rate(link).isKnown() ? load[link] / topology.gbps(link) : 0);
        double[] speed = new double[demand.jobs().size()];
        Arrays.fill(speed, 1);
        funnels.forEach(funnel -> slow(funnel, speed));
        return Score.of(topology, demand, load, speed);
    }

    private Funnel funnel(int last, List<Integer> flows) {
        Progress.stopIfInterrupted("forecasting");
        SwitchGraph graph = topology.switches();
        SwitchGraph.Search search = topology.isSwitch(last) ? graph.search(graph.switchOf(last)) : graph.search();
        BitSet reached = new BitSet();
        reached.set(last);
        int[] links = new int[topology.linkCount() / 2];
        int found = 0;
        for (int at : search.order()) {
            reached.set(graph.node(at));
            for (int link : graph.links(at)) {
                if (search.hops()[graph.target(link)] < search.hops()[at]) {
                    links[found++] = link;
                }
            }
        }
        return new Funnel(flows, reached, Arrays.copyOf(links, found));
    }

    private void pour(Funnel funnel) {
        double[] arriving = new double[topology.nodeCount()];
        for (int flow : funnel.flows()) {
            int first = topology.target(demand.source(flow));
            arriving[first] += demand.gbps(flow);
            load[demand.source(flow)] += demand.gbps(flow);
            if (funnel.reached().get(first)) {
                load[topology.reverse(demand.destination(flow))] += demand.gbps(flow);
            }
        }
        double[] total = new double[topology.nodeCount()];
        for (int link : funnel.links()) {
            total[topology.source(link)] += weight[link];
        }
        for (int index = funnel.links().length - 1; index >= 0; index--) {
            int link = funnel.links()[index];
            double gbps = arriving[topology.source(link)] * weight[link] / total[topology.source(link)];
            load[link] += gbps;
            arriving[topology.target(link)] += gbps;
        }
    }

    private void slow(Funnel funnel, double[] speeds) {
        double[] worstAhead = new double[topology.nodeCount()];
        for (int link : funnel.links()) {
            double worst = Math.max(load[link], worstAhead[topology.target(link)]);
            worstAhead[topology.source(link)] = Math.max(worstAhead[topology.source(link)], worst);
        }
        for (int flow : funnel.flows()) {
            int first = topology.target(demand.source(flow));
            double ends = Math.max(load[demand.source(flow)], load[topology.reverse(demand.destination(flow))]);
            double speed = funnel.reached().get(first) ? 1 / Math.max(1, Math.max(ends, worstAhead[first])) : 0;
            speeds[demand.job(flow)] = Math.min(speeds[demand.job(flow)], speed);
        }
    }
}
