package weir.advisor.balance;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import weir.fabric.demand.Demand;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * A demand as switches see it. They route by destination alone, so all that one switch's hosts send to one adapter
 * takes one path: a bundle.
 *
 * @param destinations the link that leaves each receiving adapter
 * @param gbps by destination and then by switch, as numbered by {@link SwitchGraph}
 * @param jobs for each destination, a job that sends to it
 * @param orders where some jobs' flows are in doubt, those that they may have; {@code gbps} holds their mean
 */
public record Bundles(SwitchGraph switches, int[] destinations, float[][] gbps, int[] jobs, List<Demand> orders) {
    public static Bundles of(Topology topology, Demand demand, List<Demand> orders) {
        SwitchGraph switches = topology.switches();
        int[] destinations = IntStream.range(0, demand.size())
                .map(demand::destination)
                .distinct()
                .sorted()
                .toArray();
        float[][] gbps = new float[destinations.length][switches.size()];
        int[] jobs = new int[destinations.length];
        double[] largest = new double[destinations.length];
        for (int flow = 0; flow < demand.size(); flow++) {
            int destination = Arrays.binarySearch(destinations, demand.destination(flow));
            gbps[destination][switches.target(demand.source(flow))] += (float) demand.gbps(flow);
            if (demand.gbps(flow) > largest[destination]) {
                largest[destination] = demand.gbps(flow);
                jobs[destination] = demand.job(flow);
            }
        }
        return new Bundles(switches, destinations, gbps, jobs, orders);
    }

    /** Without the single orders. */
    public Bundles mean() {
        return new Bundles(switches, destinations, gbps, jobs, List.of());
    }

    /** Every adapter sends to every other in proportion to their weights, the heaviest at its link's rate. */
    public static Bundles allToAll(Topology topology, double[] weightByLink) {
        SwitchGraph switches = topology.switches();
        int[] adapters = IntStream.range(0, weightByLink.length)
                .filter(link -> weightByLink[link] > 0
                        && topology.isHost(topology.source(link))
                        && topology.isSwitch(topology.target(link)))
                .toArray();
        double total =
                Arrays.stream(adapters).mapToDouble(link -> weightByLink[link]).sum();
        double gbpsPerWeight = Arrays.stream(adapters)
                .mapToDouble(link -> topology.gbps(link) / weightByLink[link])
                .filter(Double::isFinite)
                .min()
                .orElse(0);
        double[] weightOfSwitch = new double[switches.size()];
        Arrays.stream(adapters).forEach(link -> weightOfSwitch[switches.target(link)] += weightByLink[link]);
        float[][] gbps = new float[adapters.length][switches.size()];
        for (int destination = 0; destination < adapters.length; destination++) {
            for (int from = 0; from < weightOfSwitch.length; from++) {
                gbps[destination][from] =
                        (float) (gbpsPerWeight * weightOfSwitch[from] * weightByLink[adapters[destination]] / total);
            }
        }
        return new Bundles(switches, adapters, gbps, new int[adapters.length], List.of());
    }
}
