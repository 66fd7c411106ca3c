package weir.advisor.remedies;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weir.advisor.Progress;
import weir.advisor.Score;
import weir.fabric.demand.Demand;
import weir.fabric.routing.Forwarding;
import weir.fabric.topology.SwitchDistances;
import weir.fabric.topology.Topology;

/**
 * The {@link Score} of a demand that spreads over all shortest paths by their rates, as adaptive {@link Forwarding} have
 * it. That is the ideal which rerouting aims at.
 *
 * <p>Such a route crosses thousands of links in a large tree. So all flows to one switch are pushed through the fabric
 * together, and the cost is the number of receiving switches times the number of links, plus the number of flows.
 */
final class IdealSpread {
    /** The flows to one switch, each node's hops to it, and the links that lead nearer to it, the nearest first. */
    private record Funnel(int[] flows, int[] hops, int[] links) {}

    private final Topology topology;
    private final Demand demand;
    private final double[] load;

    private IdealSpread(Topology topology, Demand demand) {
        this.topology = topology;
        this.demand = demand;
        load = new double[topology.linkCount()];
    }

    static Score score(Topology topology, Demand demand) {
        return new IdealSpread(topology, demand).score();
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
        Map<String, Double> speeds = new LinkedHashMap<>();
        IntStream.range(0, speed.length).forEach(job -> speeds.put(demand.jobs().get(job), speed[job]));
        double worstLoad = IntStream.range(0, load.length)
                .filter(topology::isTrunk)
                .mapToDouble(link -> load[link])
                .max()
                .orElse(0);
        return weighted(worstLoad, speeds, demand);
    }

    /** A score of these jobs alone, each counting by its traffic in the demand. */
    static Score weighted(double worstLoad, Map<String, Double> speeds, Demand demand) {
        double total = 0;
        double reached = 0;
        for (int flow = 0; flow < demand.size(); flow++) {
            Double speed = speeds.get(demand.jobs().get(demand.job(flow)));
            if (speed != null) {
                total += demand.gbps(flow);
                reached += demand.gbps(flow) * speed;
            }
        }
        return new Score(worstLoad, total == 0 ? 1 : reached / total, speeds);
    }

    private Funnel funnel(int last, List<Integer> flows) {
        Progress.stopIfInterrupted("forecasting");
        int[] hops = new int[topology.nodeCount()];
        Arrays.fill(hops, SwitchDistances.UNREACHED);
        hops[last] = 0;
        int[] queue = new int[hops.length];
        int queued = 0;
        queue[queued++] = last;
        int[] links = new int[topology.linkCount() / 2];
        int found = 0;
        for (int head = 0; head < queued; head++) {
            int node = queue[head];
            for (int link = topology.firstLink(node); link < topology.endLink(node); link++) {
                int next = topology.target(link);
                if (topology.isSwitch(next) && hops[next] > hops[node]) {
                    if (hops[next] == SwitchDistances.UNREACHED) {
                        hops[next] = hops[node] + 1;
                        queue[queued++] = next;
                    }
                    links[found++] = topology.reverse(link);
                }
            }
        }
        return new Funnel(flows.stream().mapToInt(Integer::intValue).toArray(), hops, Arrays.copyOf(links, found));
    }

    private void pour(Funnel funnel) {
        double[] arriving = new double[topology.nodeCount()];
        for (int flow : funnel.flows()) {
            int first = topology.target(demand.source(flow));
            arriving[first] += demand.gbps(flow);
            load[demand.source(flow)] += demand.gbps(flow);
            if (funnel.hops()[first] != SwitchDistances.UNREACHED) {
                load[topology.reverse(demand.destination(flow))] += demand.gbps(flow);
            }
        }
        double[] total = new double[topology.nodeCount()];
        for (int link : funnel.links()) {
            total[topology.source(link)] += weight(link);
        }
        for (int index = funnel.links().length - 1; index >= 0; index--) {
            int link = funnel.links()[index];
            double gbps = arriving[topology.source(link)] * weight(link) / total[topology.source(link)];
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
            double speed = funnel.hops()[first] == SwitchDistances.UNREACHED
                    ? 0
                    : 1 / Math.max(1, Math.max(ends, worstAhead[first]));
            speeds[demand.job(flow)] = Math.min(speeds[demand.job(flow)], speed);
        }
    }

    private double weight(int link) {
        return Double.isNaN(topology.gbps(link)) ? 1 : topology.gbps(link);
    }
}
